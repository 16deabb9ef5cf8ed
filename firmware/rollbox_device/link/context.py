"""All that a USB handler is given, and its ways to read a request.

A handler takes (context, request) and returns the reply, or raises Refused. One that needs more
than a few milliseconds is a generator: it yields between slices (WAITING if it only waits for time
to pass) and returns the reply.
"""

from rollbox_core.errors import Refused

if False:  # types only
    from collections.abc import Callable, Generator
    from typing import Any

    from rollbox_core.wire import Message
    from rollbox_device.board import Board
    from rollbox_device.storage import Store
    from rollbox_device.ui.shell import Shell

    Job = Generator[bool | None, None, Message]
    Handler = Callable[["LinkContext", Message], Message | Job]

WAITING = True


class LinkContext:
    def __init__(self, board: "Board", shell: "Shell", free_heap: "Callable[[], None]") -> None:
        self.board = board
        self.ui = shell.context  # what a screen is given
        self.free_heap = free_heap  # of the code that earlier jobs borrowed
        self.press = shell.on_button
        # What a group keeps between requests, by group name. When its host has gone, each is
        # closed with its close() and dropped.
        self.sessions: dict[str, Any] = {}
        self._shell = shell

    @property
    def store(self) -> "Store":
        return self.ui.store

    def end_session(self, group: str) -> None:
        """Test mode takes the others with it, and goes last: letting go of an injected press must
        never agree to a real erase."""
        if group == "test":
            for other in [other for other in self.sessions if other != group]:
                self.end_session(other)
        if group in self.sessions:
            self.sessions.pop(group).close()

    def store_changed(self) -> None:
        """Have the board and the screens catch up with what the host has changed."""
        ui = self.ui
        ui.apply_settings()
        if ui.game is ui.store.game:
            for screen in ui.screens:
                screen.host_changed_store()
            ui.refresh()
        else:
            ui.show_game()

    def wait(self, ms: int) -> "Generator[bool, None, None]":
        start = self.board.clock.ms()
        while self.board.clock.since(start) < ms:
            yield WAITING

    def describe(self) -> list[str]:
        from rollbox_device.ui.readout import read_out

        return read_out(self._shell)


def test_session(context: LinkContext) -> "Any":
    """Refused outside test mode."""
    if "test" not in context.sessions:
        raise Refused("the device is not in test mode")
    return context.sessions["test"]


def argument(request: "Message", name: str, kind: type) -> "Any":
    """A field of a request, which must be there and of exactly this type."""
    value = request.get(name)
    if type(value) is not kind:
        raise Refused(f"the request needs '{name}' as {kind.__name__}")
    return value


def number(request: "Message", name: str, least: int = 0, most: int = 0xFFFFFFFF) -> int:
    value: int = argument(request, name, int)
    if not least <= value <= most:
        raise Refused(f"'{name}' must be from {least} to {most}")
    return value
