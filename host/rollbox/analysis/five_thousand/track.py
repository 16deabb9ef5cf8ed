"""How one player's total grows, turn after turn, whatever the others do.

A *level* is a place on the way to the target, which is at level TARGET. Levels are a step of 50
apart, unless the way is so long that they must be more.
"""

from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from rollbox.analysis.five_thousand.pace import NEXT_TO_NOTHING, Pace, Position
from rollbox.analysis.solver.throws import Values

# These bound every table, and so the time that an answer takes.
TARGET = 320
LEADERS_WAY = 220  # the most levels that a leader lacks: the rest are for those who trail
MOST_OVER = 100  # levels from the target up
MOST_TURNS = 160  # a player's turns that are looked ahead
OVER_BANKS = 6  # leads are told apart up to so many usual banks past the target
NEGLIGIBLE = 1e-5  # a race is followed until it is this unlikely to be still going on
USUAL_DICE_LEFT = {1: 0.3, 2: 0.4, 3: 0.2, -1: 0.1}  # how often a bank leaves so many, -1 for all
LEAVES_AS_LIKELY = 0.7  # how often a turn near its end leaves one die fewer than it now throws


class Start(NamedTuple):
    """Where a player stands, and how their next turn begins."""

    level: int
    on_board: bool
    held: int
    dice: int
    busts: int = 0  # in a row
    floor: int = 0  # the level of a total of 0, which is as far as penalties go


class Outlook(NamedTuple):
    """A row for each turn to come, of a player who has not reached the target before it.

    The columns are levels. Unless the rounds are limited, `ends` and `passes` have only those from
    just short of the target.
    """

    begins: Values  # the chance of beginning the turn on that level
    ends: Values  # that of ending it there, when playing for points
    passes: Values  # the best chance of ending it any higher, when nothing else counts


def spacing_for(pace: Pace, lacking: int) -> int:
    """The steps between levels, for a leader who lacks so many steps."""
    over = 0 if pace.ends_at_once else OVER_BANKS * pace.usual_bank
    return ceil(max(lacking / LEADERS_WAY, over / MOST_OVER, 1))


class Track:
    """The levels, and the chances of getting from one to another. `penalty` is in steps."""

    def __init__(self, pace: Pace, spacing: int, penalty: int, rounds: int) -> None:
        self._pace, self._spacing = pace, spacing
        self._penalty, self._rounds = round(penalty / spacing), rounds
        over = 1 if pace.ends_at_once else ceil(OVER_BANKS * pace.usual_bank / spacing)
        self.size = TARGET + over  # the last level stands for any higher
        turns = [self._turn(Start(level, True, 0, pace.solution.dice)) for level in range(TARGET)]
        self._banks, self._passes = map(np.array, zip(*turns, strict=True))
        self.outlook = lru_cache(maxsize=128)(self._outlook)
        self._catches_up = cache(self._catching_up)

        # By [level that had to be passed, level banked]. A margin is as likely as a bank that big.
        margins = self._banks[0, :0:-1].cumsum()[::-1] + NEXT_TO_NOTHING
        gaps = np.arange(self.size) - np.arange(self.size)[:, None]
        self.overtaking: Values = np.append(0, margins / margins.sum())[gaps.clip(0)]
        self.overtaking[:, -1] += 1 - self.overtaking.sum(axis=1)

    def rides(self, bankers: Values, riders: Values, lead: int, dice_left: int = 0) -> Values:
        """By row, the chance that a piggyback passes a player who has just passed `lead`.

        The size of the bank is no matter, as both get it. `dice_left` is what it likely leaves.
        """
        passed_from = bankers * self._passes[:, lead] + NEXT_TO_NOTHING
        passed_from /= passed_from.sum(axis=1, keepdims=True)
        return np.asarray((passed_from @ self._catches_up(dice_left) * riders).sum(axis=1))

    def _catching_up(self, dice_left: int) -> Values:
        """By [banker's level, rider's level]."""
        lacking = (np.arange(TARGET)[:, None] - np.arange(TARGET)).clip(0) * self._spacing + 1
        by_dice = self._pace.solution.chances(int(lacking.max()) + 1)
        chances = sum(share * by_dice[:, dice] for dice, share in USUAL_DICE_LEFT.items())
        if dice_left:
            chances += LEAVES_AS_LIKELY * (by_dice[:, dice_left] - chances)
        return np.asarray(np.take(chances, lacking))

    def _outlook(self, start: Start) -> Outlook:
        first_banks, first_passes = self._turn(start)
        afresh = start._replace(held=0, dice=self._pace.solution.dice)
        later_banks, later_passes = self._turn(afresh)
        ends = self._walk(start, first_banks, later_banks)
        begins = np.vstack([np.eye(1, TARGET, start.level), ends[:-1, :TARGET]])
        begins /= begins.sum(axis=1, keepdims=True) + NEXT_TO_NOTHING
        lowest = 0 if self._rounds else TARGET - 1
        passes = begins @ self._passes[:, lowest:]
        # Whoever is still at the start may have an opening to make.
        passes += begins[:, [start.level]] * (later_passes - self._passes[start.level])[lowest:]
        passes[0] = first_passes[lowest:]
        return Outlook(begins, ends[:, lowest:].copy(), passes)

    def _walk(self, start: Start, banks: Values, opening: Values) -> Values:
        """By [turn, level]: the chance of ending it there.

        `banks` are those of the first turn, and `opening` of a later one from the same level.
        """
        low = start.floor if self._penalty else start.level
        onward, home = self._banks[low:, low:].copy(), start.level - low
        garbage, short = 1 - onward.sum(axis=1), TARGET - low
        penalised = (np.arange(short) - self._penalty).clip(0)
        ends = np.zeros((self._rounds + 1 if self._rounds else MOST_TURNS, self.size))
        # `at` is by [garbage turns in a row, level]. One who is not on the board is `waiting`.
        at, waiting, going_on = np.zeros((3, short)), 1.0, 1.0
        for turn, row in enumerate(ends[:, low:]):
            row += at.sum(axis=0) @ onward + waiting * banks[low:]
            lost, waiting, banks = at * garbage, waiting * (1 - banks.sum()), opening
            if start.on_board and not turn:
                lost[start.busts, home], waiting = waiting, 0
            at[0], at[1:] = row[:short] + np.bincount(penalised, lost[2], short), lost[:2]
            row[:short] = at.sum(axis=0)
            row[home] += waiting
            still_short = row[:short].sum() + NEXT_TO_NOTHING
            at, waiting, going_on = at / still_short, waiting / still_short, going_on * still_short
            if going_on < NEGLIGIBLE and turn > 1:
                break
        return ends[: turn + 1]

    def _turn(self, start: Start) -> tuple[Values, Values]:
        """By level: the chance of a bank to there when playing for points, and of passing it."""
        level, spacing = start.level, self._spacing
        position = Position((TARGET - level) * spacing, start.on_board, start.held, start.dice)
        banks = self._pace.banks(position)
        # Each bank is split between the two levels that it lies between, which keeps the mean.
        steps = np.arange(len(banks))
        highest = np.where(steps < position.lacking, TARGET, self.size) - 1
        below, upper = level + steps // spacing, banks * (steps % spacing) / spacing
        ends = np.zeros(self.size)
        np.add.at(ends, np.minimum([below, below + 1], highest), [banks - upper, upper])
        goals = np.arange(self.size - level) * spacing + ceil(spacing / 2)
        return ends, np.append(np.ones(level), self._pace.makes(position, goals))


track_of = lru_cache(maxsize=4)(Track)
