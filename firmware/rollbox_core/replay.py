"""A game is its setup and its moves: all else comes from replaying them."""

from rollbox_core.errors import IllegalMove, Refused
from rollbox_core.game import Game, Setup
from rollbox_core.games import new_game

if False:  # types only
    from collections.abc import Iterable

    from rollbox_core.moves import Move
    from rollbox_core.rules import Rules


def replay(setup: Setup, moves: "Iterable[Move]") -> Game:
    game = new_game(setup)
    for move in moves:
        game.play(move)
    return game


def replay_under(rules: "Rules", setup: Setup, moves: "Iterable[Move]") -> Game:
    """The game as if it had begun under other rules. Every move must still be legal, and be made
    by the same player."""
    was = new_game(setup)
    game = new_game(Setup(rules, setup.players, setup.computers, setup.real_dice))
    for move in moves:
        name = was.players[was.seat]
        if game.over:
            raise Refused("the game would have ended already, and play has gone on since")
        if game.seat != was.seat:
            raise Refused(f"{name} has had a turn that would be {game.players[game.seat]}'s")
        was.play(move)
        try:
            game.play(move)
        except IllegalMove as refusal:
            raise Refused(
                "an earlier move would not be allowed, since " + str(refusal).split(":")[0]
            )
    return game
