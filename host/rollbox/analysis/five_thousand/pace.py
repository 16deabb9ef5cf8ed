"""How one player's total grows, turn after turn, whatever the others do.

Amounts here are in cells. A cell is 50 points, unless the game is so long that it must be more.
"""

from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rollbox.analysis.solver.turn import Solution, solve
from rollbox_core.kind import POINT_STEP
from rollbox_core.rules import Rules

Chances = NDArray[np.float64]

# These three bound every table, and so the time that an answer takes.
MOST_CELLS = 700  # short of the target
MOST_CELLS_OVER = 120  # and past it
MOST_TURNS = 192  # a player's turns that are looked ahead
FAR_TURNS = 72  # so many mean turns are more than the longest limit on rounds can bring
JUST_SHORT = 150  # with no last round, the expert seldom banks this near to the target
# An exact target that is over a usual bank away is approached, not aimed at. The expert then
# lands on it about this share as often as it could.
LANDS_UNAIMED = 0.4
_NEXT_TO_NOTHING = 1e-9  # stands in for the mean turn where hardly any can be banked


class LastTurn(NamedTuple):
    """A player's last turn, against each total of a range, which is the last axis."""

    reaches: Chances  # the chance of ending on that total or more, when playing for points
    beats: Chances  # the best chance of passing it, when nothing else counts


def pace_of(rules: Rules) -> "Pace":
    return _pace(solve(rules), rules["target"], rules["opening"], str(rules.value("ending")))


class Pace:
    def __init__(self, solution: Solution, target: int, opening: int, ending: str) -> None:
        self._solution, self._exact = solution, ending == "exact"
        self.ends_at_once = ending in ("first", "exact")
        target, opening = target // POINT_STEP, opening // POINT_STEP
        most = max(target, MOST_CELLS)
        banks = solution.banks(0, most), solution.banks(opening, most)
        banked = banks[0][1:].cumsum()
        usual = int(np.searchsorted(banked, banked[-1] / 2)) + 1
        mean = max(float(banks[0] @ np.arange(len(banks[0]))), _NEXT_TO_NOTHING)
        far, over = max(FAR_TURNS * mean, 4 * usual), 8 * usual
        span = min(target, 1.5 * far)
        self._cell = ceil(max(span / MOST_CELLS, over / MOST_CELLS_OVER))

        self.usual_bank = usual * POINT_STEP  # the median. This and the next are in points.
        self.mean_turn = mean * POINT_STEP
        self.far = ceil(far / self._cell)  # a leader who lacks more is off the tables
        self.span = ceil(span / self._cell)  # the most that anyone on the tables lacks
        self.over = ceil(over / self._cell)  # how many totals from the target up are told apart
        self.star_chance = solution.throws.garbage[solution.dice]

        # These three are by whether the player is on the board, and then by cells to gain.
        self._banks = [self._in_cells(banks[1]), self._in_cells(banks[0])]
        self._reaches = [np.append(each[::-1].cumsum()[::-1], 0) for each in self._banks]
        self._beats = [self._best_chances(opening), self._best_chances(0)]
        # By how much a turn passes a total that it only just had to pass
        passing = self._reaches[True][1:]
        self._margins = np.append(0, passing / passing.sum())

    def cells(self, points: int) -> int:
        return ceil(points / (POINT_STEP * self._cell))

    def last_turn(self, gains: Chances, behind: int, width: int, on_board: bool) -> LastTurn:
        """Against `width` totals, of which the player is now `behind` the first.

        `gains` has the chance of each gain that comes before that turn, by its last axis.
        """
        lacking = behind + np.arange(width) - np.arange(gains.shape[-1])[:, None]
        reaches = self._reaches[True].take(lacking, mode="clip")
        beats = self._beats[True].take(lacking + 1, mode="clip")
        reaches[0] = self._reaches[on_board].take(lacking[0], mode="clip")
        beats[0] = self._beats[on_board].take(lacking[0] + 1, mode="clip")
        return LastTurn(gains @ reaches, gains @ beats)

    def gains(self, turns: int, lacking: int, on_board: bool) -> Chances:
        """By [turns played, gain]: the chances for a player who is still short of the target."""
        gains = self._gains[on_board][:turns, :lacking].copy()
        if self.ends_at_once:  # those who would have passed it may yet be trying to
            gains[:, -1] += np.maximum(1 - gains.sum(axis=1), 0)
        return shares(gains, gains.sum(axis=1, keepdims=True))

    def still_short(self, lacking: int, on_board: bool) -> Chances:
        """By turns played, the chance that the player has not yet reached the target."""
        if self.ends_at_once:
            return np.append(1, 1 - self._finishes[on_board][:-1, lacking].cumsum()).clip(0)
        return np.asarray(self._gains[on_board][:, :lacking].sum(axis=1))

    def finishing(self, lacking: int, on_board: bool) -> Chances:
        """Where the target ends the game: by turn, the chance of winning in it, if not before."""
        finishes = self._finishes[on_board][:, lacking]
        return shares(finishes, self.still_short(lacking, on_board)).clip(max=1)

    def all_out(self, lacking: int, on_board: bool) -> float:
        """Where the target ends the game: the best chance of winning in one turn."""
        return float(self._all_out[on_board][lacking])

    def overtaking(self, width: int) -> Chances:
        """By [total that had to be passed, total banked]. The last stands for any more."""
        return self._overtaking[-width:, -width:]

    @cached_property
    def _overtaking(self) -> Chances:
        spread = _shifts(self._margins, self.span + self.over)
        spread[:, -1] += 1 - spread.sum(axis=1)
        return spread

    @cached_property
    def _gains(self) -> list[Chances]:
        """By whether on the board, [turns played, gain]: the chances with no target in the way."""
        tables = []
        for first in self._banks:
            turn = _shifts(self._banks[True], self.span)
            turn[0] = _shifts(first, self.span)[0]
            gains = np.zeros((MOST_TURNS, self.span))
            gains[0, 0] = 1
            for played in range(1, MOST_TURNS):
                gains[played] = gains[played - 1] @ turn
            tables.append(gains)
        return tables

    @cached_property
    def _all_out(self) -> list[Chances]:
        size = self.span + 1
        if not self._exact:
            return [beats[:size] for beats in self._beats]
        landings = np.append(self._solution.landings(min(size * self._cell, MOST_CELLS)), 0)
        return [landings.take(np.arange(size) * self._cell, mode="clip")] * 2

    @cached_property
    def _finishes(self) -> list[Chances]:
        """By whether on the board, [turn, lacking]: the chance of ending the game in that turn."""
        size, near = self.span + 1, self.cells(JUST_SHORT)
        lacking = np.arange(size)
        in_reach = lacking <= (self.cells(self.usual_bank) if self._exact else size)
        tables = np.zeros((2, MOST_TURNS, size))
        for on_board in (1, 0):
            # A turn that would end just short of the target, or past it, goes for it instead.
            tries = self._reaches[on_board].take(np.maximum(lacking - near, 0), mode="clip")
            wins = np.minimum(self._all_out[on_board], tries)
            tables[on_board, 0] = wins = np.where(in_reach, wins, wins * LANDS_UNAIMED)
            # By [lacking after the turn, lacking before it]
            onward = _shifts(np.append(0, self._banks[on_board][1:]), size)
            onward[0] = onward[: near + 1, in_reach] = 0
            stays = 1 - wins - onward.sum(axis=0)
            for turn in range(1, MOST_TURNS):
                before = tables[:, turn - 1]
                tables[on_board, turn] = stays * before[on_board] + before[1] @ onward
        return list(tables)

    def _in_cells(self, banks: Chances) -> Chances:
        """Each bank is split between the two cells that it lies between, which keeps the mean."""
        cells, parts = np.divmod(np.arange(len(banks)), self._cell)
        upper = banks * parts / self._cell
        return summed_by(np.append(cells, cells + 1), np.append(banks - upper, upper))

    def _best_chances(self, opening: int) -> Chances:
        least = max(opening, self._solution.minimum_bank)
        steps = np.maximum(np.arange(self.span + self.over) * self._cell + 1, least)
        chances = self._solution.chances(int(steps[-1]) + 1)[steps, -1]
        return np.concatenate([[1], chances, [0]])


_pace = lru_cache(maxsize=16)(Pace)


def _shifts(gains: Chances, size: int) -> Chances:
    """By [from, to]: the chance of that gain."""
    padded = np.concatenate([[0], gains, [0]])
    return padded.take(1 + np.arange(size) - np.arange(size)[:, None], mode="clip")


def summed_by(indexes: ArrayLike, chances: Chances, size: int = 0) -> Chances:
    return np.bincount(np.ravel(indexes), chances.ravel(), size).astype(float)


def shares(parts: Chances, whole: Chances) -> Chances:
    """A share of nothing is 0."""
    divided: Chances = np.divide(parts, whole, out=np.zeros_like(parts), where=whole > 0)
    return divided
