"""Each player's chance to win a match of Drop Dead. With no choices to make, it is exact."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from rollbox.analysis.drop_dead.turn import distribution, mean
from rollbox_core.drop_dead import DICE
from rollbox_core.game import Game
from rollbox_core.names import MAX_PLAYERS
from rollbox_core.rules import Rules

# Lots that are drawn to settle a tie, and their weights. So many integrate any tie exactly.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(MAX_PLAYERS // 2)
_LOTS, _LOT_CHANCES = (_NODES + 1) / 2, _WEIGHTS / 2


def win_chances(game: Game) -> list[float]:
    totals = list(game.totals)
    totals[game.seat] += game.turn.points
    gains = [_still_to_score(game, seat) for seat in range(len(totals))]
    # By [seat, final total from the leader's present one]. Nobody wins with less.
    level = np.zeros((len(totals), max(map(len, gains))))
    for seat, gain in enumerate(gains):
        enough = gain[max(totals) - totals[seat] :]
        level[seat, : len(enough)] = enough
    below = np.maximum(1 - level[:, ::-1].cumsum(axis=1)[:, ::-1], 0)
    beaten = below[..., None] + level[..., None] * _LOTS
    return [
        float(level[seat] @ np.delete(beaten, seat, axis=0).prod(axis=0) @ _LOT_CHANCES)
        for seat in range(len(totals))
    ]


def mean_turn(rules: Rules) -> float:
    return float(mean())


def _still_to_score(game: Game, seat: int) -> NDArray[np.float64]:
    if game.left[seat]:
        return _gains(0, 0)
    later_rounds = game.rounds - game.round
    if seat == game.seat:
        return _gains(game.turn.dice, later_rounds)
    return _gains(DICE if seat > game.seat else 0, later_rounds)


@cache
def _gains(dice: int, turns: int) -> NDArray[np.float64]:
    """The chance of each score from `dice` live dice, and then so many whole turns."""
    if not turns:
        return np.array(distribution(dice))
    return np.convolve(_gains(dice, turns - 1), distribution())
