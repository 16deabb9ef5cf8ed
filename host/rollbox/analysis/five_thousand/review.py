"""Luck and decisions in one turn of 5000."""

from functools import lru_cache
from typing import NamedTuple

from rollbox.analysis.five_thousand.chances import Outcomes, Stakes, copy_of, points_to_the_end
from rollbox.analysis.games import HOPELESS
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


class _Verdict(NamedTuple):
    better: Choice
    is_mistake: bool
    is_called_for: bool = False  # whatever it gives up in this turn, it does so to win the game
    win_cost: float | None = None


_SOUND = _Verdict(Choice((), 0, BANKED), is_mistake=False, is_called_for=True)


class TurnReview:
    """Follows one turn, and enters it in the player's account when it has ended."""

    def __init__(self, game: FiveThousand, account: Account, judge_the_end: bool) -> None:
        self._game, self._turn, self._account = game, game.turn, account
        self._judge_the_end, self._to_the_end = judge_the_end, points_to_the_end(game)
        self._outcomes: Outcomes = {}
        self._plan = Plan(game)
        self._start = self._plan.best_start(game)
        self._offer(self._start)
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
            self._luck -= self._worth(chosen)
            if self._game.offer:
                self._offer(self._plan.best(self._game))
                self._luck += self._worth(self._best)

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

    def _offer(self, best: Choice) -> None:
        """Note the choice that the player now has, of which `best` is best for this turn alone."""
        game = self._game
        self._best, self._held = best, game.turn.points
        is_the_end = max(choice.total for choice in choices_of(game)) >= self._to_the_end
        self._at_the_end = copy_of(game) if is_the_end else None

    def _judge(self, throw: tuple[int, ...], chosen: Choice) -> None:
        cost = self._worth(self._best) - self._worth(chosen)
        verdict = _Verdict(self._best, is_mistake=cost > 0)
        if game := self._at_the_end:
            verdict = self._by_the_chance(game, chosen) if self._judge_the_end else _SOUND
        if verdict.is_called_for and cost > 0:
            self._par, cost = self._par - cost, 0.0
        self._decisions -= cost
        if verdict.is_mistake:
            made = self._account.turns + 1, self._held, throw, chosen, verdict.better
            self._mistakes.append(
                Mistake(*made, max(cost, 0.0), self._plan.chasing, verdict.win_cost)
            )

    def _by_the_chance(self, game: FiveThousand, chosen: Choice) -> _Verdict:
        choices = choices_of(game)
        if choices == [chosen] or chosen == _coached(game, choices):
            return _SOUND
        stakes = Stakes(game, [*choices, chosen], self._outcomes)
        best, worth = stakes.worth(stakes.best), stakes.worth(chosen)
        clear_loss = max(min(CLEAR_LOSS, CLEAR_SHARE * min(best, 1 - best)), HOPELESS)
        is_called_for = worth > stakes.worth(self._best)
        return _Verdict(stakes.best, best - worth > clear_loss, is_called_for, best - worth)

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
