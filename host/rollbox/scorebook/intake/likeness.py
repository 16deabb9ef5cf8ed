"""How alike two wordings of a paper game are."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise, takewhile

from rollbox.scorebook.dossier import Wording
from rollbox.scorebook.play import Play
from rollbox.text.names import folded
from rollbox_core.moves import points


def differences(old: Wording, new: Wording) -> int:
    """How many lines or cells were changed, added or removed."""
    were, are = old.play, new.play
    changed = (old.time != new.time) + (were.rules.values != are.rules.values)
    if were.of_results and are.of_results:
        one, other = (
            Counter(zip(map(folded, p.players), p.totals, strict=True)) for p in (were, are)
        )
        return changed + max((one - other).total(), (other - one).total())
    starters = ([folded(name) for name in p.players[: len(p.computers)]] for p in (were, are))
    if not were.finished and are.packed_moves.startswith(were.packed_moves):
        return changed + _edits(*starters) + (are.packed_moves != were.packed_moves)  # played on
    return changed + _edits(*starters) + _edits(_lines(were), _lines(are))


def evidence(old: Wording, new: Wording) -> int:
    """That they are one game: 1 for each score or move that both have, and 2 for their date."""
    if not (old.time and new.time):
        return _shared(old.play, new.play)
    return _shared(old.play, new.play) + (2 if old.time == new.time else -1)


def resemble(old: Wording, new: Wording) -> bool:
    """Whether they have most of their play in common, whatever their dates."""
    were, are = old.play, new.play
    if were.rules.game != are.rules.game or not _shared(were, are):
        return False
    people = _people(were), _people(are)
    if not (people[0] <= people[1] or people[1] <= people[0]):
        return were.signature == are.signature
    if were.of_results or are.of_results:
        return 2 * _in_common(were.totals, are.totals) >= min(map(len, people))
    one, other = (list(pairwise(each.moves())) for each in (were, are))  # single moves repeat
    return 2 * _in_common(one, other) >= max(len(one), len(other), 1)


def same_occasion(old: Wording, new: Wording) -> bool:
    one, other = ((w.time, w.play.rules.game, _people(w.play)) for w in (old, new))
    return one == other


def _people(play: Play) -> set[str]:
    return set(map(folded, play.players))


def _lines(play: Play) -> Sequence[Hashable]:
    return play.totals if play.of_results else play.moves()


def _shared(one: Play, other: Play) -> int:
    """A score of nothing is too common to tell."""
    if one.of_results or other.of_results:
        return len(set(one.totals) & set(other.totals) - {0})
    return len(set(one.moves()) & set(other.moves()) - {points(0)})


def _in_common(one: Sequence[Hashable], other: Sequence[Hashable]) -> int:
    return (Counter(one) & Counter(other)).total()


def _edits(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the stretch in which they differ."""

    def alike(*pair: Sequence[object]) -> int:
        return len(list(takewhile(lambda both: both[0] == both[1], zip(*pair, strict=False))))

    start = alike(one, other)
    return max(len(one), len(other)) - start - alike(one[start:][::-1], other[start:][::-1])
