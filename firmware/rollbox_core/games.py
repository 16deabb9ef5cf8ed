"""The registry of games. A new one is a module with a KIND and a class, and an entry here."""

from rollbox_core import drop_dead, five_thousand
from rollbox_core.errors import Refused
from rollbox_core.rules import Rules

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.game import Game, Setup
    from rollbox_core.kind import GameKind

# A new device starts on the first.
_REGISTRY: "list[tuple[GameKind, Callable[[Setup], Game]]]" = [
    (drop_dead.KIND, drop_dead.DropDead),
    (five_thousand.KIND, five_thousand.FiveThousand),
]
GAMES = [kind for kind, _ in _REGISTRY]


def kind_named(name: str) -> "GameKind":
    for kind in GAMES:
        if kind.name == name:
            return kind
    raise Refused(f"there is no game '{name}': use {' or '.join([kind.name for kind in GAMES])}")


def new_game(setup: "Setup") -> "Game":
    return dict(_REGISTRY)[setup.rules.kind](setup)


def preset_names() -> list[str]:
    """Of every game."""
    return [name for kind in GAMES for _, name, _ in kind.presets]


def preset(name: str) -> Rules:
    for kind in GAMES:
        for _, known, values in kind.presets:
            if known == name:
                return Rules(kind, name, values)
    raise Refused(f"there is no preset '{name}': use one of {', '.join(preset_names())}")
