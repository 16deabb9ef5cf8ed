"""One turn of 5000 under best play: its mean points, and its chance of reaching a total.

Totals here are in steps of 50, unless a name says points.
"""

from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from rollbox.analysis.solver.throws import Throws, Values
from rollbox_core.advice import BANKED
from rollbox_core.five_thousand_keys import KEYS
from rollbox_core.games import kind_named
from rollbox_core.kind import POINT_STEP
from rollbox_core.rules import Rules

FORBIDDEN = -1.0  # the worth of a bank that is not allowed: less than any throw's
WINS = 1e12  # a merit above any mean
_OVERSHOOTS = -2.0  # and one below any chance, and below FORBIDDEN
_MOST_FOLLOWED = 300  # a turn that has gained so much more is taken to bank as soon as it can
_SCORING = {key.name for key in KEYS if key.scoring}


def solve(rules: Rules) -> "Solution":
    """The solution, shared by all rules that score alike."""
    return _solve(rules.game, tuple(item for item in rules.values.items() if item[0] in _SCORING))


@lru_cache(maxsize=16)
def _solve(game: str, scoring: tuple[tuple[str, int | str], ...]) -> "Solution":
    return Solution(Rules(kind_named(game), "", dict(scoring)))


class Solution:
    def __init__(self, rules: Rules) -> None:
        self.throws = Throws(rules)
        self.dice = self.throws.dice
        self.minimum_bank = rules["minimum_bank"] // POINT_STEP
        self.rules = rules  # with only the keys that bear on one turn
        self.survival, self._intercepts = self._lines_for_large_totals()
        self.horizon = self._horizon()
        self._chances: Values = np.empty((0, self.dice + 1))

    @property
    def expected_points(self) -> float:
        """The mean turn of a player who is on the board."""
        return self.mean(0, self.dice) * POINT_STEP

    @cached_property
    def every_keep(self) -> Throws:
        return Throws(self.rules, every_keep=True)

    def bank_from_points(self, dice: int) -> int | None:
        """The least turn total at which a bank is as good as throwing `dice`. None for never."""
        forced = dice == self.dice and self.rules["must_roll_hot_dice"]
        if forced or not self.throws.garbage[dice]:
            return None
        means = self._means
        return int(np.argmax(means[:, BANKED] >= means[:, dice])) * POINT_STEP

    def chance_of_points(self, points: int) -> float:
        """The best chance that a turn banks at least `points`."""
        return self.chance(max(ceil(points / POINT_STEP), self.minimum_bank), self.dice)

    def mean(self, total: int, dice: int) -> float:
        """The mean bank of a turn that has gathered `total` and now throws `dice`."""
        if total < len(self._means):
            return float(self._means[total, dice])
        return float(self.survival[dice] * total + self._intercepts[dice])

    def chance(self, lacking: int, dice: int) -> float:
        """The best chance of gathering `lacking` more and banking it, now throwing `dice`."""
        lacking = max(lacking, 0)
        return float(self.chances(lacking + 1)[lacking, dice])

    def means(self, rows: int) -> Values:
        """A new array of `mean` for the totals under `rows`."""
        means = self._on_the_lines(rows)
        known = self._means[:rows]
        means[: len(known)] = known
        return means

    def chances(self, rows: int) -> Values:
        """`chance` for each amount lacking under `rows`."""
        if len(self._chances) < rows:
            goal = 2 * rows  # to spare, as the next call may ask for a little more
            chances = np.empty((goal + self.throws.most_steps, self.dice + 1))
            # With a step or less to go, any keep will do: all that counts is living to bank it.
            chances[goal - 1 :] = self.survival
            chances[:goal, BANKED] = FORBIDDEN
            self.throws.work_back(chances, goal - 1)
            self._chances = chances[goal::-1]
        return self._chances[:rows]

    def landings(self, rows: int) -> Values:
        """Like `chances`, for making just that much. Keeps are chosen as if more would do too."""
        throws = self.every_keep
        landings = np.zeros((rows + throws.most_steps, self.dice + 1))
        landings[rows - 1] = 1
        throws.work_back(landings, rows - 1, self.merits(len(landings), rows - 1, rows - 1, True))
        return landings[rows - 1 :: -1]

    def merits(self, rows: int, opening: int, winning: int = 0, exact: bool = False) -> Values:
        """Ranks the positions under `rows`: first to reach `opening`, and then for points.

        Above all is a bank of `winning`, if that is given, or of more unless it must be `exact`.
        """
        merits = self.means(rows) + 1  # above every chance
        merits[:opening] = self.chances(opening + 1)[:0:-1][:rows]
        if winning and exact:
            merits[winning:] = _OVERSHOOTS
            merits[winning : winning + 1] = WINS
        elif winning:
            merits[winning:, BANKED] = WINS
        return merits

    def banks(self, held: int, dice: int, opening: int, winning: int, exact: bool) -> Values:
        """The chance of each bank, from a turn that throws `dice` now and follows those merits."""
        throws = self.every_keep if exact else self.throws
        least = max(opening, self.minimum_bank)
        top = winning or max(least, self.horizon) + throws.most_steps
        followed = min(max(top - held, 1), _MOST_FOLLOWED)
        opening *= opening > self.minimum_bank
        merits = self.merits(held + followed + throws.most_steps, opening, winning, exact)
        reached = throws.follow(merits[held:], followed, dice)
        last = reached[followed:] @ self.survival
        banks = np.concatenate([np.zeros(held), reached[:followed, BANKED], last])
        banks[:least] = 0
        if exact and held < winning < len(banks):
            banks[winning] = reached[winning - held].sum()
        return banks[: winning + 1] if exact else banks

    @cached_property
    def _means(self) -> Values:
        means = self._on_the_lines(self.horizon + self.throws.most_steps)
        means[: self.minimum_bank, BANKED] = FORBIDDEN
        self.throws.work_back(means, self.horizon)
        return means

    def _on_the_lines(self, rows: int) -> Values:
        return np.outer(np.arange(rows), self.survival) + self._intercepts

    def _lines_for_large_totals(self) -> tuple[Values, Values]:
        """By dice, the slope and intercept of `mean` once there is too much at stake to gamble.

        Best play then banks when it can, and when it cannot, keeps everything to throw all the
        dice. So the slope is the chance of living to bank.
        """
        if not self.throws.garbage[self.dice]:
            return self._lines_with_a_free_throw()
        banks, banked, forced, forced_gain = np.zeros((4, self.dice + 1))
        for thrown, chance, options in self.throws.offers:
            if options[0].dice == BANKED:
                banks[thrown] += chance
                banked[thrown] += chance * options[0].steps
            else:
                forced[thrown] += chance
                forced_gain[thrown] += chance * next(s for s, dice in options if dice == self.dice)
        banks[BANKED] = 1
        slope = banks[-1] / (1 - forced[-1])
        intercept = (banked[-1] + slope * forced_gain[-1]) / (1 - forced[-1])
        return banks + forced * slope, banked + forced_gain * slope + forced * intercept

    def _lines_with_a_free_throw(self) -> tuple[Values, Values]:
        """Under `no_counters` hot dice are as safe as a bank, and are taken where they gain more.

        What they gain depends on itself. Few throws give hot dice, so repeating soon settles it.
        """
        intercepts = np.zeros(self.dice + 1)
        while True:
            better = np.zeros(self.dice + 1)
            for thrown, chance, options in self.throws.offers:
                safe = [s + intercepts[dice] for s, dice in options if dice in (BANKED, self.dice)]
                better[thrown] += chance * max(safe)
            if better[-1] <= intercepts[-1]:
                return 1 - np.array([0.0, *self.throws.garbage.values()]), better
            intercepts = better

    def _horizon(self) -> int:
        """A total from which no other play beats the play that those lines assume."""
        slopes, intercepts = self.survival, self._intercepts
        risky = slopes < 1
        crossings = [self.minimum_bank, *(intercepts[risky] / (1 - slopes[risky]))]
        for offer in self.throws.offers:
            if offer.options[0].dice != BANKED:
                starts = {dice: slopes[dice] * s + intercepts[dice] for s, dice in offer.options}
                whole = starts.pop(self.dice)
                crossings += [(at - whole) / (slopes[-1] - slopes[n]) for n, at in starts.items()]
        return int(max(crossings)) + 1
