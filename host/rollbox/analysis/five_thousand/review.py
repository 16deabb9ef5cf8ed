"""Luck and decisions in one turn of 5000."""

from math import inf
from typing import NamedTuple

from rollbox.analysis.five_thousand.chances import chances_after, coached, copy_of
from rollbox.analysis.five_thousand.pace import pace_of
from rollbox.analysis.games import HOPELESS
from rollbox.analysis.review import Account, Mistake
from rollbox.analysis.solver.plans import Choice, Plan, choices_of
from rollbox_core.advice import BANKED
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.kind import POINT_STEP
from rollbox_core.moves import KIND_BANK, KIND_THROW, Move

MEASURE = (
    "Before the last round, measured in points per turn and summed. Par is what the expert\n"
    "would expect; luck is what the throws added to that, and decisions what the choices did."
)
HAS_DECISIONS = True

# The chance to win is an estimate, so a choice must lose more of it than this to be a mistake:
# so much outright, or such a share of what was left to win or to lose.
CLEAR_LOSS, CLEAR_SHARE = 0.01, 0.1
LEAST_SHOWN = 0.0005  # a choice that loses less is told of by its points, if it loses any
NEAR_BANKS = 3  # the end of the game begins so many usual banks from the target


class _Verdict(NamedTuple):
    is_called_for: bool = False  # whatever it gives up in this turn, it does so to win the game
    better: Choice | None = None  # one that clearly wins more often
    win_cost: float | None = None


class TurnReview:
    """Follows one turn, and enters it in the player's account when it has ended."""

    def __init__(self, game: FiveThousand, account: Account, judge_the_end: bool) -> None:
        self._game, self._turn, self._account = game, game.turn, account
        self._judge_the_end, self._to_the_end = judge_the_end, _points_to_the_end(game)
        self._plan = Plan(game)
        self._offer(self._plan.best_start(game))
        self._par = self._worth(self._best)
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
        verdict = _Verdict()
        if game := self._at_the_end:
            verdict = self._by_the_chance(game, chosen) if self._judge_the_end else _Verdict(True)
        if verdict.is_called_for and cost > 0:
            self._par, cost = self._par - cost, 0.0
        self._decisions -= cost
        if cost > 0 or verdict.better:
            made = self._account.turns + 1, self._held, throw, chosen, verdict.better or self._best
            self._mistakes.append(
                Mistake(*made, max(cost, 0.0), self._plan.chasing, verdict.win_cost)
            )

    def _by_the_chance(self, game: FiveThousand, chosen: Choice) -> _Verdict:
        choices, coach = choices_of(game), coached(game)
        if chosen == coach or choices == [chosen]:
            return _Verdict(is_called_for=True)
        throw_on = max((each for each in choices if each.dice != BANKED), key=self._plan.merit)
        tried = dict.fromkeys([coach, choices[0], throw_on, self._best, chosen])
        wins = {choice: chances_after(game, choice)[game.seat] for choice in tried}
        better = max(wins, key=wins.__getitem__)
        best, loss = wins[better], wins[better] - wins[chosen]
        clearly = max(min(CLEAR_LOSS, CLEAR_SHARE * min(best, 1 - best)), HOPELESS)
        # To throw on, where points would bank, has the benefit of the doubt.
        is_gamble = self._best.dice == BANKED != chosen.dice
        is_called_for = wins[chosen] - wins[self._best] > (-clearly if is_gamble else clearly)
        if loss > max(clearly, LEAST_SHOWN):
            return _Verdict(is_called_for, better, loss)
        return _Verdict(is_called_for, win_cost=loss if self._plan.chasing else None)

    def _worth(self, choice: Choice) -> float:
        return self._plan.worth(choice.total, choice.dice)


def _points_to_the_end(game: FiveThousand) -> float:
    """With this much in hand, the present player is near enough the end to play differently."""
    if game.is_last_turn():
        return 0 if len(game.players) > 1 else inf
    if game.left.count(False) < 2:
        return inf
    near = game.rules["target"] - NEAR_BANKS * pace_of(game.rules).usual_bank * POINT_STEP
    return 0 if max(game.totals) >= near else near - game.totals[game.seat]
