"""The present game as it stood at the last checkpoint, which spares start-up a replay.

The moves are the truth, and the file `position` is only a shortcut. It is ignored unless this
firmware wrote it for this checkpoint, so it needs no draft, no second copy and no migration.
"""

import json

from rollbox_core import __version__
from rollbox_core.game import Game, Turn
from rollbox_core.packing import Reader, checksum, pack, pack_move, unpack_moves
from rollbox_device.storage.files import Folder, writing

if False:  # types only
    from typing import Any

    from rollbox_device.storage.log import Log

_FILE = "position"


def save(log: "Log") -> None:
    """Straight after a checkpoint, of a game that has had a move."""
    log.position_due = False  # a failure is not worth a second try
    state, game = log.state, log.state.game
    assert game.last_move
    fields = _fields(game)
    values = [getattr(game, field) for field in fields]
    text = json.dumps([each.__dict__ if isinstance(each, Turn) else each for each in values])
    # Names stay out of the JSON: MicroPython misreads CPython's way of writing an emoji.
    latecomers = game.players[len(game.setup.players) :]
    content = pack(state.move_count, text, pack_move(game.last_move), *latecomers)
    with writing, open(log.folder.path(_FILE), "wb") as file:
        file.write(_seal((state.epoch, log.journal), fields, content))
        file.write(content)


def restore(folder: Folder, checkpoint: tuple[int, int], game: Game) -> int:
    """Bring a new game to the position of this (epoch, journal). Returns how many moves, or 0."""
    data, fields = folder.read(_FILE, 0, -1), _fields(game)
    if data[:4] != _seal(checkpoint, fields, data[4:]):
        return 0
    reader = Reader(data, 4)
    move_count = reader.number()
    for field, value in zip(fields, json.loads(reader.blob())):
        setattr(game, field, _turn(value) if isinstance(value, dict) else value)
    game.last_move = next(unpack_moves(reader.blob()))
    game.players += reader.texts()
    return move_count


def _fields(game: Game) -> list[str]:
    apart = game.FROM_SETUP + ("last_move", "players")
    return sorted([field for field in game.__dict__ if field not in apart])


def _seal(checkpoint: tuple[int, int], fields: list[str], content: bytes) -> bytes:
    return checksum(pack(__version__, " ".join(fields), *checkpoint), content)


def _turn(fields: "dict[str, Any]") -> Turn:
    """JSON has made lists of the faces."""
    turn = Turn(0, 0)
    for field, value in fields.items():
        setattr(turn, field, tuple(value) if isinstance(value, list) else value)
    turn.throws = [tuple(faces) for faces in turn.throws]
    return turn
