"""What the app shows of each game. A game with no module of its own here gets the plain view."""

from importlib import import_module
from importlib.util import find_spec

from rollbox.app.games.view import Scoreboard
from rollbox_core.game import Game
from rollbox_core.kind import GameKind
from rollbox_core.moves import Faces


def view_of(kind: GameKind) -> type[Scoreboard]:
    name = f"{__name__}.{kind.package}"
    view: type[Scoreboard] = import_module(name).View if find_spec(name) else Scoreboard
    return view


def scoreboard_of(game: Game, keep: Faces = (), pad: int = 0) -> Scoreboard:
    return view_of(game.rules.kind)(game, keep, pad)
