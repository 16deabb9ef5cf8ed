"""A game is its setup and its moves: all else comes from replaying them."""

from rollbox_core.errors import IllegalMove, Refused
from rollbox_core.game import Game, Setup
from rollbox_core.games import new_game
from rollbox_core.moves import BUST

if False:  # types only
    from collections.abc import Iterable, Iterator

    from rollbox_core.moves import Move


def replay(setup: Setup, moves: "Iterable[Move]") -> Game:
    game = new_game(setup)
    for move in moves:
        game.play(move)
    return game


def moves_under(changed: Setup, setup: Setup, moves: "Iterable[Move]") -> "Iterator[Move]":
    """A game's moves, as if it had begun with the `changed` setup.

    Refused unless every turn stands as it was played: legal, the same player's, and worth the same.
    """
    was, game = new_game(setup), new_game(changed)
    for move in moves:
        turn, name = was.turn, was.players[was.seat]
        if game.over:
            raise Refused("the game would have ended already, and play has gone on since")
        if game.seat != was.seat:
            raise Refused(f"{name} has had a turn that would be {game.players[game.seat]}'s")
        was.play(move)
        if turn.overshot and not turn.throws:  # an entry that was too much is still garbage
            move = BUST
        try:
            game.play(move)
        except IllegalMove as refusal:
            raise Refused(
                "an earlier move would not be allowed, since " + str(refusal).split(":")[0]
            )
        if game.totals != was.totals or game.turn.points != was.turn.points:
            raise Refused(f"a turn of {name}'s would have ended differently")
        yield move
