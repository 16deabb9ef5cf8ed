"""The self-test's games of Drop Dead."""

from random import Random

from rollbox.selftest.games import Trials
from rollbox.selftest.play import Script, Throw
from rollbox_core import moves
from rollbox_core.drop_dead import KIND, DropDead
from rollbox_core.game import Setup
from rollbox_core.rules import presets_of

(_RULES,) = presets_of(KIND)

_SOLO = Script(
    Setup(_RULES, ["Ann"]),
    (
        Throw("23561", ("2 3 5 6 1", "0")),
        Throw("141", ("2 1 5 4 1", "6")),
        Throw("246", ("2 2 5 4 6", "6")),
        Throw("13", ("2 2 5 1 3", "10")),
        Throw("25", ("2 2 5 2 5", "10")),
    ),
    totals=[10],
    winners=[0],
)


def _random_move(game: DropDead, random: Random) -> moves.Move:
    if not game.turn.begun() and random.random() < 0.2:
        return moves.points(random.randrange(40))
    return moves.throw(random.choices(range(1, 7), k=game.turn.dice))


TRIALS = Trials([_SOLO], [_RULES.changed({"rounds": 3})], _random_move)
