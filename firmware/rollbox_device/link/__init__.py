"""Answers the host's requests, one at a time and a slice at a time.

The command "group.verb" is the function on_<verb> of rollbox_device.link.<group>. Two groups have a
second module, so that less of them is in the heap at a time.
"""

import sys

from rollbox_core import __version__, const, wire
from rollbox_core.errors import Refused
from rollbox_device.link.context import WAITING, LinkContext

if False:  # types only
    from collections.abc import Callable, Generator

    from rollbox_core.wire import Message
    from rollbox_device.board import Board
    from rollbox_device.link.context import Handler
    from rollbox_device.ui.shell import Shell

    Answer = Generator[bool | None, None, bytes]

GROUPS = (
    "archive", "audit", "backup", "config", "crashes", "game", "players", "replace", "rules",
    "selftest", "test",
)  # fmt: skip
_TRIALS = ("fingerprint", "game", "keeps", "read", "replay", "start", "write")
_UPLOADS = ("advise", "save", "table")
QUIET_MS = 30_000
_PAUSE_MS = const(1000)  # after which the latest group's code is let go

_PACKAGE = "rollbox_device.link."
_NO_MEMORY = "the device is short of memory: unplug it, plug it in and try again"


class Link:
    def __init__(
        self,
        board: "Board",
        shell: "Shell",
        free_heap: "Callable[[], None]",
        make_room: "Callable[[], None]",
    ) -> None:
        self._context, self._make_room = LinkContext(board, shell, free_heap), make_room
        self._group = ""  # of the latest request
        self._group_used_at = 0
        self._usb = board.usb
        self._clock = board.clock
        self._reader = wire.Reader(wire.REQUEST, wire.MAX_REQUEST)
        self._heard_at = 0
        # A session lasts while requests attend to it, so that another host's polls cannot hold it.
        self._attending: tuple[str, ...] = ()
        self._attended_at: dict[str, int] = {}
        self._tester = b""  # how the ids start, of the host that last sent a test request
        self._request = b""
        self._job: Answer | None = None
        self._reply = b""

    @property
    def groups(self) -> list[str]:
        """Those whose code is in use."""
        return list(self._context.sessions) + ([self._group] if self._group else [])

    def step(self) -> bool:
        """Do a slice of work. True when there may be more to do at once."""
        busy = self._receive()
        if self._job:
            try:
                busy = next(self._job) is not WAITING or busy
            except StopIteration as finished:
                self._job = None
                self._reply = finished.value
                self._usb.send(self._reply)
                if self._context.ui.wanted:  # to make room for the screens that are about to load
                    self._group = ""
            self._note_attention()
        elif self._request and self._clock.since(self._heard_at) > QUIET_MS:
            self._request = self._reply = b""
            self._usb.send(b"")
        elif self._group and self._clock.since(self._group_used_at) > _PAUSE_MS:
            self._group = ""
        for group in list(self._context.sessions):
            if self._clock.since(self._attended_at[group]) > QUIET_MS:
                self._context.end_session(group)
        return self._usb.flush(wire.PIECE) or busy

    def _note_attention(self) -> None:
        self._heard_at = self._clock.ms()
        for group in self._attending:
            self._attended_at[group] = self._heard_at

    def _receive(self) -> bool:
        """Apart from `step`, so that a request's line is garbage by the time it is answered."""
        chunk = self._usb.read()
        try:
            for frame in self._reader.feed(chunk) if chunk else ():
                self._accept(frame)
        except MemoryError:  # the host will try again; the game must not pay for it
            self._reader.partial = b""
            self._group = ""
        return bool(chunk)

    def _accept(self, frame: bytes) -> None:
        signature = frame[:10] + frame[-8:]  # the id and the checksum
        if signature == self._request:
            # A retry. It gets the same reply, so that nothing is ever done twice.
            self._note_attention()
            if not self._job and not self._usb.sending:
                self._usb.send(self._reply)
            return
        decoded = wire.decode(frame)
        if decoded:
            # The host has given up on whatever went before.
            if self._job:
                self._job.close()
            self._usb.send(b"")
            self._request, self._reply = signature, b""
            self._job = self._answer(*decoded)

    def _answer(self, request_id: bytes, request: "Message") -> "Answer":
        command = str(request.get("command"))
        group, host = _group_of(command), request_id[:4]
        if group == "test":
            self._tester = host
        # In test mode any request is part of the test, if it comes from the tester.
        self._attending = (group, "test", "selftest") if host == self._tester else (group,)
        try:
            handler = yield from self._find_handler(group, command)
            if handler is None:
                reply = {"error": "unknown", "message": "the device does not know that request"}
            else:
                result = handler(self._context, request)
                reply = result if isinstance(result, dict) else (yield from result)
                if group:
                    self._group_used_at = self._clock.ms()
            line = wire.encode(wire.REPLY, request_id, reply)
            if len(line) > wire.MAX_REPLY:
                raise Refused("that is too much for one reply: ask for less at a time")
            return line
        except Refused as refusal:
            reply = {"error": "refused", "message": str(refusal)[:400]}
        except MemoryError:
            reply = {"error": "refused", "message": _NO_MEMORY}
        except Exception as error:
            # Restarting the app would only invite the host to send the same request again.
            reply = {"error": "failed", "message": f"{command} failed: {error!r}"[:400]}
            from rollbox_device.storage import crashes

            crashes.log(self._context.store.folder, reply["message"])
        return wire.encode(wire.REPLY, request_id, reply)

    def _find_handler(self, group: str, command: str) -> "Generator[None, None, Handler | None]":
        """Making room and loading code take tens of milliseconds each, so presses come between."""
        if not group:
            return {"hello": _hello, "screen": _screen}.get(command)
        name = _PACKAGE + group
        if name not in sys.modules:
            self._group = ""  # so that the last group's code can make room
            self._make_room()
            yield None
            __import__(name)
        # Not getattr, which would keep the name of every unknown verb in the heap for good.
        handler: Handler | None = sys.modules[name].__dict__.get("on_" + command.partition(".")[2])
        if group != self._group:
            self._group = group
            self._context.free_heap()  # which credits the group with its own code, and no job's
            yield None
        return handler


def _group_of(command: str) -> str:
    """The module that answers it, if one does."""
    group, _, verb = command.partition(".")
    if group == "selftest" and verb in _TRIALS:
        return "trials"
    if group == "rules" and verb in _UPLOADS:
        return "uploads"
    return group if group in GROUPS else ""


def _hello(context: "LinkContext", request: "Message") -> "Message":
    board = context.board
    return {
        "api": wire.API_LEVEL,
        "version": __version__,
        "id": board.unique_id,
        "machine": board.machine,
        "micropython": board.micropython,
        "testing": "test" in context.sessions,
    }


def _screen(context: "LinkContext", request: "Message") -> "Message":
    return {"lines": context.describe()}
