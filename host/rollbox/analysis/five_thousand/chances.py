"""Each player's chance to win 5000, from any position and after any choice."""

from copy import copy
from functools import lru_cache

from rollbox.analysis.five_thousand.field import Field
from rollbox.analysis.five_thousand.pace import pace_of
from rollbox.analysis.five_thousand.race import chances_in
from rollbox.analysis.games import final_shares
from rollbox.analysis.solver.plans import Choice, choices_of
from rollbox.analysis.solver.tables import build_table
from rollbox.analysis.solver.turn import Solution, solve
from rollbox_core import moves
from rollbox_core.advice import BANKED, Advisor
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.kind import POINT_STEP
from rollbox_core.rules import Rules


def win_chances(game: FiveThousand) -> list[float]:
    # The coach has no word on a keep that is already made, so there the best sequel is taken.
    choices = choices_of(game) if game.turn.last_keep else [coached(game)]
    return max((chances_after(game, each) for each in choices), key=lambda each: each[game.seat])


def chances_after(game: FiveThousand, choice: Choice) -> list[float]:
    if choice.keep:
        game = copy_of(game)
        turn = game.turn
        if game.offer:
            game.play(moves.keep(choice.keep))
        if choice.dice == BANKED:
            game.play(moves.BANK)
        if game.turn is not turn:
            return final_shares(game) or win_chances(game)
    return list(map(float, chances_in(Field(game, choice.total, choice.dice))))


def coached(game: FiveThousand) -> Choice:
    """What the device's coach would show, for the throw on offer or at the start of a turn."""
    advisor, choices = _advisor(solve(game.rules)), choices_of(game)
    if not game.offer:
        return choices[-1] if advisor.takes_piggyback(game) else choices[0]
    keep, banks = advisor.choose(game, "expert")
    return next(each for each in choices if (each.keep, each.dice == BANKED) == (keep, banks))


@lru_cache(maxsize=16)
def _advisor(solution: Solution) -> Advisor:
    return Advisor(build_table(solution.rules))


def mean_turn(rules: Rules) -> float:
    return pace_of(rules).mean_turn * POINT_STEP


def copy_of(game: FiveThousand) -> FiveThousand:
    """One that can be played on apart. A deep copy would be most of a review's time."""
    twin = copy(game)
    twin.turn = copy(game.turn)
    for part in map(vars, (twin, twin.turn)):
        part.update({name: list(value) for name, value in part.items() if isinstance(value, list)})
    return twin
