"""Short ways to make games and put them in the scorebook. Most are from rig/."""

from rig.games import (
    DAY,
    DEVICE,
    EPOCH,
    HABITS,
    NEW_YEAR,
    evenings,
    played_out,
    record_of,
    store,
)
from rollbox.text import transcript

__all__ = [
    "DAY",
    "DEVICE",
    "EPOCH",
    "HABITS",
    "NEW_YEAR",
    "evenings",
    "played_out",
    "record_of",
    "store",
    "written",
]


def written(text, number=1, **details):
    """The record of a game in writing, where ';' may stand for a new line."""
    parsed = transcript.parse(text.replace(";", "\n"))
    return record_of(parsed.game.setup, parsed.moves, number, **details)


def all_about(game):
    """Every attribute of a game in play, in a form that can be compared."""
    return {
        name: vars(value) if hasattr(value, "__dict__") else value
        for name, value in vars(game).items()
    }
