"""What the dice are worth in 5000.

Scores come from face counts and one small table. Searching for a throw's best split instead
would take half a second on the chip.
"""

from rollbox_core.five_thousand_keys import RUN_KEYS

if False:  # types only
    from rollbox_core.moves import Faces
    from rollbox_core.rules import Rules

_LOW_STRAIGHT = (1, 2, 3, 4, 5)
_HIGH_STRAIGHT = (2, 3, 4, 5, 6)
_SINGLES = {1: 100, 5: 50}
# Six-dice combinations, by their sorted face counts.
_SHAPES = {
    (1, 1, 1, 1, 1, 1): "full_straight",
    (2, 2, 2): "three_pairs",
    (2, 4): "four_and_pair",
    (3, 3): "two_triplets",
}


def alike_points(rules: "Rules", face: int, count: int) -> int:
    """The value of `count` dice of one face as a single combination; 0 if there is none."""
    if count < 3:
        return _SINGLES.get(face, 0) if count == 1 else 0
    own = rules.values.get(RUN_KEYS[4 * face + count - 7].name)
    if own is not None:
        return int(own)
    if count == 3:
        return rules["three_ones"] if face == 1 else 100 * face
    if count == 5 and face == 1 and rules["five_ones"]:
        return rules["five_ones"]
    if count == 6 and rules["six_alike"]:
        return rules["six_alike"]
    triple, extra = alike_points(rules, face, 3), count - 3
    return {
        "none": 0,
        "plus-1000": triple + 1000 * extra,
        "multiply": triple * (extra + 1),
        "double": triple << extra,
        "flat": 1000 * extra,
    }[str(rules.value("extra_alike"))]


class Scorer:
    """Scores keeps under one set of rules. A keep is a sorted tuple of faces."""

    def __init__(self, rules: "Rules") -> None:
        self._rules = rules
        self._alike: dict[int, list[int]] = {}
        for face in range(1, 7):
            self._alike[face] = self._best_splits(face)
        self._straights: list[tuple[Faces, int]] = [
            (faces, rules[key])
            for faces, key in ((_LOW_STRAIGHT, "low_straight"), (_HIGH_STRAIGHT, "high_straight"))
            if rules[key]
        ]
        self._house, self._house_bonus = rules["full_house"], rules["full_house_bonus"]
        self._no_counters = rules["no_counters"]

    def points(self, keep: "Faces") -> int:
        """The best split of the keep into combinations; 0 if any die would be left over."""
        if len(keep) == 1:  # the commonest by far, and a set is slow to make on the chip
            return self._alike[keep[0]][1]
        best = 0
        for face in set(keep):
            value = self._alike[face][keep.count(face)]
            if not value:
                best = 0
                break
            best += value
        if len(keep) < 5:
            return best
        best = max(best, self._mixed_points(keep))
        return self._no_counters if not best and self.is_no_counters(keep) else best

    def keeps(self, faces: "Faces") -> "list[tuple[int, Faces]]":
        """Every legal keep as (points, keep): the most points first, then the fewest dice."""
        found: list[Faces] = [()]
        for face in range(1, 7):
            table = self._alike[face]
            runs = [(face,) * count for count in range(1, faces.count(face) + 1) if table[count]]
            if runs:
                found += [keep + run for keep in found for run in runs]
        for keep in [five for five, _ in self._fives(faces)] + [tuple(sorted(faces))]:
            if keep not in found:
                found.append(keep)
        ranked = sorted((-self.points(keep), len(keep), keep) for keep in found)
        return [(-negated, keep) for negated, _, keep in ranked if negated]

    def is_garbage(self, faces: "Faces") -> bool:
        if 1 in faces or 5 in faces:
            return False
        return not (self._has_combination(faces) or (len(faces) == 6 and self._no_counters))

    def is_no_counters(self, faces: "Faces") -> bool:
        """Whether these dice score only by the key `no_counters`."""
        if len(faces) != 6 or not self._no_counters or 1 in faces or 5 in faces:
            return False
        return not self._has_combination(faces)

    def is_hot_roll(self, faces: "Faces") -> bool:
        return faces.count(1) >= 3 and alike_points(self._rules, 1, 3) > 0

    def is_big_one(self, faces: "Faces") -> bool:
        return _holds(faces, _LOW_STRAIGHT) and self._rules["low_straight"] > 0

    def _has_combination(self, faces: "Faces") -> bool:
        for face in faces:
            count = faces.count(face)
            if count >= 3 and any(self._alike[face][: count + 1]):
                return True
        return len(faces) >= 5 and bool(self._fives(faces) or self._mixed_points(faces))

    def _best_splits(self, face: int) -> list[int]:
        """By count, the best split of that many dice of one face; 0 where there is none."""
        best = [0]
        for count in range(1, 7):
            value = alike_points(self._rules, face, count)
            for part in range(1, count // 2 + 1):
                if best[part] and best[count - part]:
                    value = max(value, best[part] + best[count - part])
            best.append(value)
        return best

    def _mixed_points(self, keep: "Faces") -> int:
        """The best split of five or six dice that uses a combination of several faces."""
        shape = _SHAPES.get(tuple(sorted(keep.count(face) for face in set(keep))))
        best = self._rules[shape] if shape else 0
        for five, value in self._fives(keep):
            spare = sum(keep) - sum(five)  # the sixth die's face, or 0 with five dice
            if not spare or spare in _SINGLES:
                best = max(best, value + _SINGLES.get(spare, 0))
        return best

    def _fives(self, faces: "Faces") -> "list[tuple[Faces, int]]":
        """The five-dice combinations among these dice, with their values."""
        found = [entry for entry in self._straights if _holds(faces, entry[0])]
        if self._house or self._house_bonus:
            several = [face for face in set(faces) if faces.count(face) >= 2]
            for three in several:
                for two in several:
                    if two != three and faces.count(three) >= 3:
                        five = tuple(sorted((three,) * 3 + (two,) * 2))
                        found.append((five, self._house_points(three)))
        return found

    def _house_points(self, triple_face: int) -> int:
        bonus = self._house_bonus
        return max(self._house, bonus and bonus + alike_points(self._rules, triple_face, 3))


def _holds(faces: "Faces", straight: "Faces") -> bool:
    return len(faces) >= 5 and set(straight) <= set(faces)
