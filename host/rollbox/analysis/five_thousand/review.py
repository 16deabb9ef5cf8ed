"""Luck and decisions in one turn of 5000."""

from functools import lru_cache

from rollbox.analysis.five_thousand.chances import Stakes, copy_of, is_the_end
from rollbox.analysis.review import Account, Mistake
from rollbox.analysis.solver.plans import Choice, Plan, choices_of
from rollbox.analysis.solver.tables import build_table
from rollbox.analysis.solver.turn import Solution, solve
from rollbox_core.advice import BANKED, Advisor
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.moves import KIND_BANK, KIND_THROW, Move

MEASURE = (
    "Before the last round, measured in points per turn and summed. Par is what the expert\n"
    "would expect; luck is what the throws added to that, and decisions what the choices did."
)
HAS_DECISIONS = True

# The chance to win is an estimate, so a choice must lose more of it than this to be a mistake:
# so much outright, or such a share of what was left to win or to lose.
CLEAR_LOSS, CLEAR_SHARE = 0.005, 0.1


class TurnReview:
    """Follows one turn, and enters it in the player's account when it has ended."""

    def __init__(self, game: FiveThousand, account: Account) -> None:
        self._game, self._turn, self._account = game, game.turn, account
        self._plan = Plan(game)
        self._start = self._plan.best_start(game)
        self._best: Choice | None = self._start  # of the choice that the player now has
        self._choosing = copy_of(game)  # as it stood when that choice arose
        self._par = self._worth(self._start)
        self._luck = self._decisions = 0.0
        self._mistakes: list[Mistake] = []

    def play(self, move: Move) -> None:
        turn, kind = self._turn, move[0]
        # Only the move after a keep tells whether it was kept to bank or to throw on.
        chosen = Choice(turn.last_keep, turn.points, BANKED if kind == KIND_BANK else turn.dice)
        throw = turn.throws[-1] if turn.throws else ()
        self._game.play(move)
        if kind in (KIND_THROW, KIND_BANK):
            self._judge(throw, chosen)
        elif turn.overshot and turn.throws:
            self._judge(throw, Choice(turn.last_keep, turn.points, turn.dice))
        if kind == KIND_THROW:
            self._choosing = copy_of(self._game)
            self._best = self._plan.best(self._game) if self._game.offer else None
            self._luck += (self._worth(self._best) if self._best else 0.0) - self._worth(chosen)

    def enter(self) -> None:
        turn, account, plan = self._turn, self._account, self._plan
        account.mistakes += self._mistakes
        if not turn.throws:
            account.real_dice.turns += 1
            account.real_dice.par += plan.mean_points(0, self._game.dice)
            account.real_dice.result += turn.banked()
        elif plan.chasing:
            account.chase_points += turn.banked()
            overtook = plan.worth(turn.banked(), BANKED)
            account.chase.add_turn(self._par, self._luck, self._decisions, overtook)
        else:
            account.points.add_turn(self._par, self._luck, self._decisions, turn.banked())

    def _judge(self, throw: tuple[int, ...], chosen: Choice) -> None:
        game, better = self._choosing, self._best
        assert better
        cost, win_cost = self._worth(better) - self._worth(chosen), None
        is_mistake, is_called_for = cost > 0, False
        choices = choices_of(game)
        if is_the_end(game, max(choice.total for choice in choices)):
            is_mistake, is_called_for = False, True
            if choices != [chosen] and chosen != _coached(game, choices):
                stakes = Stakes(game, [*choices, chosen])
                is_called_for = stakes.worth(chosen) > stakes.worth(better)
                better, best = stakes.best, stakes.worth(stakes.best)
                win_cost = best - stakes.worth(chosen)
                is_mistake = win_cost > min(CLEAR_LOSS, CLEAR_SHARE * min(best, 1 - best)) + 1e-9
        if is_called_for and cost > 0:  # the expert would give that up too, to play for the win
            self._par -= cost
            cost = 0.0
        self._decisions -= cost
        if is_mistake:
            number, held, chasing = self._account.turns + 1, game.turn.points, self._plan.chasing
            self._mistakes.append(
                Mistake(number, held, throw, chosen, better, max(cost, 0.0), chasing, win_cost)
            )

    def _worth(self, choice: Choice) -> float:
        return self._plan.worth(choice.total, choice.dice)


def _coached(game: FiveThousand, choices: list[Choice]) -> Choice:
    """The one of these that the device's coach would show."""
    advisor = _advisor(solve(game.rules))
    if not game.offer:
        return choices[-1] if advisor.takes_piggyback(game) else choices[0]
    keep, banks = advisor.choose(game, "expert")
    return next(each for each in choices if (each.keep, each.dice == BANKED) == (keep, banks))


@lru_cache(maxsize=16)
def _advisor(solution: Solution) -> Advisor:
    return Advisor(build_table(solution.rules))
