"""Luck and decisions in one turn of 5000."""

from rollbox.analysis.review import Account, Mistake
from rollbox.analysis.solver.plans import Choice, Plan
from rollbox_core.advice import BANKED
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.moves import KIND_BANK, KIND_THROW, Move

MEASURE = (
    "Before the last round, measured in points per turn and summed. Par is what the expert\n"
    "would expect; luck is what the throws added to that, and decisions what the choices did."
)
HAS_DECISIONS = True


class TurnReview:
    """Follows one turn, and enters it in the player's account when it has ended."""

    def __init__(self, game: FiveThousand, account: Account) -> None:
        self._game, self._turn, self._account = game, game.turn, account
        self._plan = Plan(game)
        self._start = self._plan.best_start(game)
        self._best: Choice | None = self._start  # of the choice that the player now has
        self._held = 0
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
            self._held = turn.points
            self._best = None if turn.garbage else self._plan.best(self._game)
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
            account.chase.add_turn(self._worth(self._start), self._luck, self._decisions, overtook)
        else:
            par = self._worth(self._start)
            account.points.add_turn(par, self._luck, self._decisions, turn.banked())

    def _judge(self, throw: tuple[int, ...], chosen: Choice) -> None:
        assert self._best
        cost = self._worth(self._best) - self._worth(chosen)
        self._decisions -= cost
        if cost > 0:
            number, chasing = self._account.turns + 1, self._plan.chasing
            self._mistakes.append(
                Mistake(number, self._held, throw, chosen, self._best, cost, chasing)
            )

    def _worth(self, choice: Choice) -> float:
        return self._plan.worth(choice.total, choice.dice)
