"""What the self-test knows of each game: a module here, named by the game's `package`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from rollbox.device.diagnostics import Diagnostics
from rollbox.selftest.play import Script
from rollbox_core import moves
from rollbox_core.games import GAMES
from rollbox_core.rules import Rules


@dataclass(frozen=True)
class Trials:
    """A game's module has one of these, as TRIALS."""

    scripts: Sequence[Script]
    rule_sets: Sequence[Rules]
    """For short games. Between them they change every key."""
    random_move: Callable[[Any, Random], moves.Move]
    """A legal move for whoever is up in this game."""
    compare_scoring: Callable[[Diagnostics, Rules], None] | None = None


def trials_by_game() -> dict[str, Trials]:
    modules = {kind.name: f"{__name__}.{kind.package}" for kind in GAMES}
    return {name: import_module(path).TRIALS for name, path in modules.items() if find_spec(path)}
