"""The self-test's trials of the flash and the games. The host judges; this only obeys."""

import os
from hashlib import sha256

from micropython import const

from rollbox_core import wire
from rollbox_core.errors import Refused
from rollbox_core.games import new_game
from rollbox_core.packing import Reader, read_rules, unpack_moves, unpack_setup
from rollbox_core.scoring import Scorer
from rollbox_device.link.context import argument, number, test_session
from rollbox_device.ui import BUSY

if False:  # types only
    from collections.abc import Iterator

    from rollbox_core.game import Game
    from rollbox_core.moves import Move
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext

_USERS_FOLDER = const("data")
_DIRECTORY = const(0x4000)
_PROBE = const("scratch/probe")
_LARGEST_PROBE = const(8192)


def on_fingerprint(context: "LinkContext", request: "Message") -> "Job":
    """A hash of the user's files, names included."""
    while context.store.step():  # tidying that was due anyway must not pass for a change
        yield None
    digest = sha256()
    folders = [_USERS_FOLDER] if _USERS_FOLDER in os.listdir() else []
    while folders:
        folder = folders.pop()
        for entry in sorted(os.ilistdir(folder)):
            path = f"{folder}/{entry[0]}"
            digest.update(path.encode() + b"\n")
            if entry[1] == _DIRECTORY:
                folders.append(path)
                continue
            with open(path, "rb") as file:
                while piece := file.read(512):
                    digest.update(piece)
                    yield None
    return {"data": digest.digest()}


def on_write(context: "LinkContext", request: "Message") -> "Message":
    test_session(context)
    data = argument(request, "data", bytes)
    with open(_PROBE, "ab") as file:
        if file.seek(0, 2) + len(data) > _LARGEST_PROBE:
            raise Refused(f"the probe file holds at most {_LARGEST_PROBE} bytes")
        file.write(data)
    return {}


def on_read(context: "LinkContext", request: "Message") -> "Message":
    test_session(context)
    offset = number(request, "offset", most=_LARGEST_PROBE)
    try:
        with open(_PROBE, "rb") as file:
            file.seek(offset)
            return {"data": file.read(wire.REPLY_DATA)}
    except OSError:
        raise Refused("the probe file cannot be read")


def on_keeps(context: "LinkContext", request: "Message") -> "Job":
    """The legal keeps of each throw in `data`."""
    rules, throws = _heading_and_moves(request)
    scorer = Scorer(read_rules(Reader(rules)))
    answers = []
    for _, faces in throws:
        answers.append(scorer.keeps(faces))
        yield None
    return {"keeps": answers}


def on_replay(context: "LinkContext", request: "Message") -> "Job":
    setup, moves = _heading_and_moves(request)
    game = new_game(unpack_setup(setup))
    for move in moves:
        game.play(move)
        yield None
    return _standing(game)


def on_start(context: "LinkContext", request: "Message") -> "Job":
    test_session(context)
    setup, moves = _heading_and_moves(request)
    context.ui.wanted = BUSY
    try:
        yield None
        context.store.start(unpack_setup(setup))
        context.store.play(*moves)
    finally:
        context.ui.show_game()
    return {}


def on_game(context: "LinkContext", request: "Message") -> "Message":
    test_session(context)
    return _standing(context.store.game)


def _heading_and_moves(request: "Message") -> "tuple[bytes, Iterator[Move]]":
    """Rules and moves come packed as they are in flash, so their unpacking is tested too."""
    reader = Reader(argument(request, "data", bytes))
    return reader.blob(), unpack_moves(reader.rest())


def _standing(game: "Game") -> "Message":
    return {"players": game.players, "totals": game.totals, "winners": game.winners()}
