"""What `rollbox selftest` asks about the board. The host judges; this only obeys."""

import gc

from micropython import const

from rollbox_core.wiring import BUTTONS
from rollbox_device.link.context import WAITING, argument, number, test_session
from rollbox_device.ui.canvas import CENTRE, HEIGHT, LINE, MIDDLE, WIDTH
from rollbox_device.ui.screen import Screen

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas

_WATCH_MS = const(1000)
_LONGEST_WAIT_MS = const(5000)


class TestCard(Screen):
    """A border on the outermost pixels: with the wrong driver, one side is missing."""

    has_footer = False

    def __init__(self, context: "Context", lines: list[str]) -> None:
        super().__init__(context)
        self._lines = lines

    def accepts_press(self) -> bool:
        return False

    def draw(self, canvas: "Canvas") -> None:
        canvas.box(0, 0, WIDTH, HEIGHT)
        canvas.box(1, 1, WIDTH - 2, HEIGHT - 2, False)
        top = (HEIGHT - LINE * len(self._lines)) // 2 + 1
        for line, text in enumerate(self._lines):
            canvas.text(text, MIDDLE, top + LINE * line, align=CENTRE, room=WIDTH - 6)


def on_panel(context: "LinkContext", request: "Message") -> "Message":
    found, upsets = context.board.panel, context.board.bus.upsets
    return {
        "present": found.present,
        "model": found.model,
        "address": found.address,
        "upsets": upsets,
    }


def on_clock(context: "LinkContext", request: "Message") -> "Job":
    from rollbox_device.board import ds3231

    board = context.board
    yield from context.wait(number(request, "after_ms", most=_LONGEST_WAIT_MS))
    on_module = ds3231.read(board.bus)
    return {"module": board.clock.module, "now": board.clock.now(), "on_module": on_module}


def on_supply(context: "LinkContext", request: "Message") -> "Message":
    battery = context.board.battery
    return {"vsys_mv": battery.vsys_mv(), "cells_mv": battery.cells_mv}


def on_buttons(context: "LinkContext", request: "Message") -> "Job":
    """Watch for a second: which buttons were ever down, and which were never up."""
    board = context.board
    pressed: set[str] = set()
    released: set[str] = set()
    for _ in context.wait(_WATCH_MS):
        for name in BUTTONS:
            (pressed if board.buttons.is_down(name) else released).add(name)
        yield WAITING
    return {"pressed": sorted(pressed), "held": sorted(pressed - released)}


def on_card(context: "LinkContext", request: "Message") -> "Message":
    lines = [str(line) for line in argument(request, "lines", list)]
    test_session(context)
    context.end_session("selftest")
    card = context.sessions["selftest"] = TestCard(context.ui, lines)
    context.ui.wake()
    context.ui.open(card)
    return {}


def on_sound(context: "LinkContext", request: "Message") -> "Message":
    test_session(context)
    context.ui.sound.play("win")  # even if the device is muted
    return {}


def on_heap(context: "LinkContext", request: "Message") -> "Message":
    """Free bytes can be too scattered to use, so this also tries for one large piece."""
    gc.collect()
    reply: Message = {"free": gc.mem_free(), "used": gc.mem_alloc(), "in_one_piece": True}
    try:
        bytearray(request.get("piece", 0))
    except MemoryError:
        reply["in_one_piece"] = False
    return reply
