"""A turn of Drop Dead against the mean."""

from rollbox.analysis.drop_dead.turn import mean
from rollbox.analysis.review import Account
from rollbox_core.game import Game
from rollbox_core.moves import Move

MEASURE = "Drop Dead has no decisions: par is the mean for that many turns, the rest is luck."
HAS_DECISIONS = False


class TurnReview:
    def __init__(self, game: Game, account: Account, judge_the_end: bool) -> None:
        self._game, self._turn, self._account = game, game.turn, account

    def play(self, move: Move) -> None:
        self._game.play(move)

    def enter(self) -> None:
        par, points = float(mean()), self._turn.points
        self._account.points.add_turn(par, points - par, 0.0, points)
