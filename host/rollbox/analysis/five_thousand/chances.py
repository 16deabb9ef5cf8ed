"""Each player's chance to win 5000, and what each choice in the turn under way does to it."""

from copy import copy
from math import ceil, inf

import numpy as np

from rollbox.analysis.five_thousand.pace import Chances, pace_of
from rollbox.analysis.five_thousand.race import chances_between_turns as chances_between_turns
from rollbox.analysis.five_thousand.race import instant_win_chance
from rollbox.analysis.solver.plans import Choice, choices_of
from rollbox.analysis.solver.turn import FORBIDDEN, solve
from rollbox_core import moves
from rollbox_core.advice import BANKED
from rollbox_core.five_thousand import RACE, FiveThousand
from rollbox_core.game import Turn
from rollbox_core.kind import POINT_STEP
from rollbox_core.rules import Rules

NEAR_BANKS = 3  # the end of the game begins so many usual banks from the target
MOST_STEPS = 400  # how much further a turn is followed

Outcomes = dict[tuple[int, ...], Chances]


def win_chances(game: FiveThousand) -> Chances:
    if game.turn.begun() or game.piggyback_offer or not points_to_the_end(game):
        stakes = Stakes(game, choices_of(game), {})
        return stakes.chances(stakes.best)
    return chances_between_turns(game)


def mean_turn(rules: Rules) -> float:
    return pace_of(rules).mean_turn


def points_to_the_end(game: FiveThousand) -> float:
    """With this much in hand, the present player is near enough the end to play differently."""
    if game.is_last_turn():
        return 0 if len(game.players) > 1 else inf
    if game.left.count(False) < 2:
        return inf
    near = game.rules["target"] - NEAR_BANKS * pace_of(game.rules).usual_bank
    return 0 if max(game.totals) >= near else near - game.totals[game.seat]


def copy_of(game: FiveThousand) -> FiveThousand:
    """One that can be played on apart. A deep copy would be most of a review's time."""
    twin = copy(game)
    twin.turn = copy(game.turn)
    for part in map(vars, (twin, twin.turn)):
        part.update({name: list(value) for name, value in part.items() if isinstance(value, list)})
    return twin


class Stakes:
    """What each of the choices at hand is worth, if the turn is then played to win the game.

    The game is played on from garbage and from a few banks. Other banks lie on the lines between.
    `known` keeps those outcomes for the rest of the turn. Rows count steps of 50 from the least of
    the choices.
    """

    def __init__(self, game: FiveThousand, choices: list[Choice], known: Outcomes) -> None:
        solution, most = solve(game.rules), game.most_bank()
        self._seat, self._dice, self._instant = game.seat, game.dice, instant_win_chance(game)
        self._throws = solution.every_keep if most else solution.throws
        held = [choice.total // POINT_STEP for choice in choices]
        self._first = min(held)
        tried = _banks_to_try(game, min(held), max(held))
        last = min(tried[-1], max(held) + MOST_STEPS)
        self._top = max(last - self._first, 0)  # no throw is followed from this row on
        banks = np.arange(self._first, max(last, *held) + self._throws.most_steps + 1)

        self._garbage = _chances_after(game, 0, known)
        after = [_chances_after(game, bank * POINT_STEP, known) for bank in tried]
        gains = np.transpose(after - self._garbage)
        # By [row, seat]: what that bank adds to the chance that garbage would leave
        self._gains = np.transpose([np.interp(banks, tried, gain, left=0) for gain in gains])
        # By [row, dice]: the chance of living to bank, for the rows that are not followed
        self._lives = np.tile(solution.survival, (len(banks), 1))
        self._exact_total = most
        if most:
            self._lives[banks * POINT_STEP > most] = 0
            self._lives[banks * POINT_STEP == most] = 1
        self._values = self._gains[:, [self._seat]] * self._lives
        self._values[banks * POINT_STEP < game.least_bank(), BANKED] = 2 * FORBIDDEN
        self._throws.work_back(self._values, self._top)
        self.best = max(choices, key=self.worth)

    def worth(self, choice: Choice) -> float:
        """The player's chance to win after this choice, an instant win aside."""
        gain = self._values[choice.total // POINT_STEP - self._first, choice.dice]
        spoils_a_landing = choice.total == self._exact_total and choice.dice != BANKED
        return float(self._garbage[self._seat] + (0 if spoils_a_landing else gain))

    def chances(self, choice: Choice) -> Chances:
        """Everyone's, after this choice."""
        row = choice.total // POINT_STEP - self._first
        followed = max(self._top - row, 0)
        reached = self._throws.follow(self._values[row:], followed, choice.dice)
        stops = reached * self._lives[row:][: len(reached)]
        stops[:followed, 1:] = 0
        chances: Chances = self._garbage + stops.sum(axis=1) @ self._gains[row:][: len(reached)]
        instant = self._instant * reached[:, self._dice].sum()
        chances *= 1 - instant
        chances[self._seat] += instant
        return chances.clip(0, 1)


def _banks_to_try(game: FiveThousand, low: int, high: int) -> list[int]:
    """For a turn that holds from `low` to `high` steps. They crowd where the chance leaps."""
    usual = pace_of(game.rules).usual_bank // POINT_STEP
    # These fall on round amounts, so that the next choice of the turn wants most of them again.
    low, high = low // usual * usual, ceil(high / usual) * usual
    least = max(low, game.least_bank() // POINT_STEP, 1)
    banks = {least, least + usual, *(max(high, least) + more * usual for more in (3, 8))}
    to_target = (game.rules["target"] - game.totals[game.seat]) // POINT_STEP
    leaps = [to_target] if game.stage == RACE and to_target <= max(banks) else []
    if game.is_last_turn():
        leaps.append(game.needed_to_lead() // POINT_STEP)
    for leap in leaps:
        banks = {bank for bank in banks if not leap < bank < leap + 12 * usual or bank == least}
        banks |= {leap - usual // 2, leap - 1}
        banks |= {max(leap, least) + round(usual * more) for more in (0, 0.4, 1, 2, 3, 5, 8)}
    most = max(to_target, least) if game.ending in ("first", "exact") else max(banks)
    return sorted({min(bank, most) for bank in banks if bank >= least})


def _chances_after(game: FiveThousand, bank: int, known: Outcomes) -> Chances:
    """As if the turn under way had ended with this bank, or with garbage for 0."""
    key = bank, *game.totals, *game.left  # others may come and go in the middle of a turn
    if key not in known:
        after = copy_of(game)
        after.turn = Turn(game.seat, game.dice)
        after.play((moves.KIND_POINTS, bank) if bank else moves.BUST)
        known[key] = chances_between_turns(after)
    return known[key]
