"""What one turn of 5000 comes to, so far from the target. Amounts are in steps of 50."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollbox.analysis.solver.throws import Values
from rollbox.analysis.solver.turn import Solution, solve
from rollbox_core.kind import POINT_STEP
from rollbox_core.rules import Rules

IN_SIGHT = 60  # from so near, a target that ends the game changes how a turn is played
NEXT_TO_NOTHING = 1e-30  # keeps a division from being by 0


class Position(NamedTuple):
    """A turn that is about to throw."""

    lacking: int  # from the player's total to the target
    on_board: bool
    held: int
    dice: int


class Pace:
    def __init__(self, solution: Solution, opening: int, ending: str) -> None:
        self.solution, self._opening = solution, opening
        self._exact, self.ends_at_once = ending == "exact", ending in ("first", "exact")
        self._banks = lru_cache(maxsize=512)(solution.banks)
        self._landings = solution.landings(2 * IN_SIGHT) if self._exact else np.empty(0)
        banks = self._banks(0, solution.dice, 0, 0, False)
        self.mean_turn = float(banks @ np.arange(len(banks))) + NEXT_TO_NOTHING
        self.usual_bank = max(int(np.searchsorted(banks.cumsum(), banks.sum() / 2)), 1)  # median

    def banks(self, position: Position) -> Values:
        """The chance of each bank, when playing for points."""
        lacking, on_board, held, dice = position
        opening = 0 if on_board else self._opening
        if self.ends_at_once and lacking - held <= IN_SIGHT:
            winning = lacking if self._exact else max(lacking, self._least_bank(on_board))
            return self._banks(held, dice, opening, winning, self._exact)
        banks = self._banks(held, dice, opening, 0, False)
        return banks[: lacking + 1] if self._exact else banks

    def makes(self, position: Position, goals: NDArray[np.int_]) -> Values:
        """For each goal, the best chance of banking that much, when nothing else counts."""
        lacking, on_board, held, dice = position
        wanted = (np.maximum(goals, self._least_bank(on_board)) - held).clip(0)
        chances: Values = self.solution.chances(int(wanted.max()) + 1)[wanted, dice]
        if self._exact:  # of the turns that would reach the target, only some land on it
            chances = (chances - self.solution.chance(lacking - held, dice)).clip(0)
            if 0 < lacking - held < len(self._landings):
                chances += self._landings[lacking - held, dice]
        return chances * (goals <= lacking) if self.ends_at_once else chances

    def _least_bank(self, on_board: bool) -> int:
        return max(0 if on_board else self._opening, self.solution.minimum_bank)


def pace_of(rules: Rules) -> Pace:
    return _pace(solve(rules), rules["opening"] // POINT_STEP, str(rules.value("ending")))


_pace = lru_cache(maxsize=8)(Pace)
