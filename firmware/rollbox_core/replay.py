"""A game is its setup and its moves: all else comes from replaying them."""

from rollbox_core.game import Game, Setup
from rollbox_core.games import new_game

if False:  # types only
    from collections.abc import Iterable

    from rollbox_core.moves import Move


def replay(setup: Setup, moves: "Iterable[Move]") -> Game:
    game = new_game(setup)
    for move in moves:
        game.play(move)
    return game
