"""Every throw of 5000, grouped by the options that it offers, and induction over them."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollbox.analysis.dice import sorted_throws
from rollbox_core.advice import BANKED, throw_on_options
from rollbox_core.rules import Rules
from rollbox_core.scoring import Scorer

Values = NDArray[np.float64]
"""What positions are worth, by [steps of 50 gathered, dice to throw or BANKED]."""


class Option(NamedTuple):
    steps: int  # the keep's points, in steps of 50
    dice: int  # left to throw, or BANKED


class Offer(NamedTuple):
    """Throws that differ in nothing that matters."""

    thrown: int
    chance: float
    options: tuple[Option, ...]  # a bank first, where the throw allows one; then by points


class Throws:
    def __init__(self, rules: Rules, every_keep: bool = False) -> None:
        """Fewer points for the same dice are never wanted, and are left out unless `every_keep`."""
        self.dice = rules["dice"]
        self.garbage: dict[int, float] = {}
        self.offers: list[Offer] = []
        # What each sorted throw can keep. A review looks these up far faster than it could score.
        self.keeps: dict[tuple[int, ...], list[tuple[int, tuple[int, ...]]]] = {}
        scorer = Scorer(rules)
        for thrown in range(1, self.dice + 1):
            ways: Counter[tuple[Option, ...]] = Counter()
            for faces, orders in sorted_throws(thrown):
                keeps = self.keeps[faces] = scorer.keeps(faces)
                groups = [[keep] for keep in keeps] if every_keep else [keeps]
                options = [
                    Option(steps, dice)
                    for group in groups
                    for steps, dice, _ in throw_on_options(group, thrown, self.dice)
                ]
                if not (rules["must_roll_hot_dice"] and scorer.points(faces)):
                    banked = options if every_keep else options[:1]
                    options = [Option(steps, BANKED) for steps, _ in banked] + options
                ways[tuple(dict.fromkeys(options))] += orders
            self.garbage[thrown] = ways.pop((), 0) / 6**thrown
            self.offers += [Offer(thrown, n / 6**thrown, options) for options, n in ways.items()]
        self.most_steps = max(offer.options[0].steps for offer in self.offers)

        # One column an offer. _leads_to says how far on in a flattened Values each option lands;
        # an offer with fewer options than others repeats them.
        width = self.dice + 1
        most_options = max(len(offer.options) for offer in self.offers)
        self._leads_to = np.empty((most_options, len(self.offers)), dtype=np.intp)
        self._chances = np.zeros((self.dice, len(self.offers)))
        for column, offer in enumerate(self.offers):
            places = [steps * width + dice for steps, dice in offer.options]
            self._leads_to[:, column] = np.resize(places, most_options)
            self._chances[offer.thrown - 1, column] = offer.chance

    def work_back(self, values: Values, top: int, merits: Values | None = None) -> None:
        """Fill in the worth of throwing for every total under `top`, from the totals above it.

        Each keep adds points, so one pass downwards is exact. The player takes the option of the
        highest worth, or of the highest merit if `merits` is given. `values` must be complete for
        `most_steps` rows from `top`, and hold the worth of a bank in every row.
        """
        columns = np.arange(len(self.offers))
        for total in reversed(range(top)):
            worths = values[total:].ravel().take(self._leads_to)
            if merits is None:
                taken = worths.max(axis=0)
            else:
                taken = worths[merits[total:].ravel().take(self._leads_to).argmax(axis=0), columns]
            values[total, 1:] = self._chances @ taken

    def follow(self, merits: Values, top: int, dice: int) -> Values:
        """Where a turn that now throws `dice` from row 0 gets to, taking the best of `merits`.

        It gives the chance of passing through each position, up to `most_steps` rows from `top`.
        No throw is followed from `top` on.
        """
        reached = np.zeros((top + self.most_steps, self.dice + 1))
        reached[0, dice] = 1
        columns = np.arange(len(self.offers))
        for total in range(top):
            if reached[total, 1:].any():
                best = merits[total:].ravel().take(self._leads_to).argmax(axis=0)
                shares = reached[total, 1:] @ self._chances
                np.add.at(reached[total:].ravel(), self._leads_to[best, columns], shares)
        return reached
