"""The same rules give the same answers on MicroPython as here."""

from random import Random

from rollbox.device.diagnostics import Diagnostics, Standing
from rollbox.device.transport import DeviceError
from rollbox.selftest.check import REINSTALL, Failed
from rollbox.selftest.games import Trials, trials_by_game
from rollbox.selftest.target import Target
from rollbox_core import moves
from rollbox_core.game import Game, Setup
from rollbox_core.games import new_game
from rollbox_core.rules import Rules

_MOST_MOVES = (200, 200, 200, 200, 30)  # by seed. Then the table ends the game.
_PLAYERS = ["Ann", "Bob"]
# The table changes before these moves, if the game still allows it.
_CHANGES = {
    0: moves.join("Zoë"),
    1: moves.total(2, 100),
    2: moves.adjust(2, -50),
    6: moves.leave(1),
    14: moves.rejoin(1),
}


def rules(target: Target) -> str:
    count = 0
    for trials in trials_by_game().values():
        for rule_set in trials.rule_sets:
            if trials.compare_scoring:
                trials.compare_scoring(target.device, rule_set)
            compare_game(target.device, trials, rule_set, seed=count)
            count += 1
    return f"the scoring and a game of each of {count} sets of rules match the host"


def compare_game(device: Diagnostics, trials: Trials, rules: Rules, seed: int) -> None:
    game, played = random_game(trials, rules, seed)
    differs = f"the device plays a game of {rules.name} differently"
    try:
        if device.replay(game.setup, played) != Standing.of(game):
            raise Failed(f"{differs}. {REINSTALL}")
    except DeviceError as error:
        raise Failed(f"{differs} ({error}). {REINSTALL}") from error


def random_game(trials: Trials, rules: Rules, seed: int) -> tuple[Game, list[moves.Move]]:
    game, random = new_game(Setup(rules, _PLAYERS)), Random(seed)
    played: list[moves.Move] = []
    while not game.over:
        if len(played) == _MOST_MOVES[seed % len(_MOST_MOVES)]:
            move = moves.END
        elif len(played) in _CHANGES and game.takes_newcomers:
            move = _CHANGES[len(played)]
        else:
            move = trials.random_move(game, random)
        game.play(move)
        played.append(move)
    return game, played
