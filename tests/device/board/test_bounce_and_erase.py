"""board/buttons.py on a pin alone, so that an erase can begin at each moment of a bounce."""

import operator
import sys
import time
from itertools import accumulate, product
from types import SimpleNamespace

import pytest

from rollbox_core.wiring import DEFAULT_PINS

ERASE_MS = 45
# For each way of bouncing, the milliseconds from the first edge to each.
BOUNCES = [
    [0, *accumulate(gaps)] for count in (0, 2, 4) for gaps in product((0.5, 3.5), repeat=count)
]


class Pin:
    IN = PULL_UP = IRQ_FALLING = IRQ_RISING = 0

    def __init__(self, *_):
        self.closed = False

    def irq(self, handler, *_, **__):
        self.interrupt = lambda: handler(self)

    def value(self):
        return not self.closed


@pytest.fixture
def changes_seen(monkeypatch, load_firmware):
    clock, writing = SimpleNamespace(ms=0), SimpleNamespace(now=False)
    monkeypatch.setitem(sys.modules, "machine", SimpleNamespace(Pin=Pin))
    monkeypatch.setattr(time, "ticks_ms", lambda: int(clock.ms), raising=False)
    monkeypatch.setattr(time, "ticks_diff", operator.sub, raising=False)
    module = load_firmware("board/buttons.py")

    def run(edges, erase_at, lead_ms):
        """The write begins `lead_ms` before its erase. The loop is away until it has ended."""
        clock.ms, seen, latched = 0, [], False
        buttons = module.Buttons(writing)
        buttons.attach(DEFAULT_PINS)
        pin = buttons._buttons["roll"].pin
        for half_ms in range(180, 800):
            clock.ms = half_ms / 2
            writing.now = -lead_ms <= clock.ms - erase_at < ERASE_MS + 2
            if clock.ms in edges:
                pin.closed, latched = not pin.closed, True
            if latched and not 0 <= clock.ms - erase_at < ERASE_MS:
                pin.interrupt()
                latched = False
            if not writing.now:
                seen += [down for _, down, _ in buttons.changes()]
        return seen

    return run


@pytest.mark.parametrize("lead_ms", [0, 2, 30])
@pytest.mark.parametrize("moves_at", [130, 280], ids=["press", "release"])
def test_one_press_is_one_wherever_in_its_bounce_an_erase_begins(changes_seen, moves_at, lead_ms):
    for bounce in BOUNCES:
        edges = [at + delay for at in (130, 280) for delay in bounce]
        for delay in [-ERASE_MS + 1, *bounce, bounce[-1] + 1]:
            assert changes_seen(edges, moves_at + delay, lead_ms) == [True, False], (bounce, delay)


def test_a_tap_inside_an_erase_and_the_press_after_it_both_count(changes_seen):
    assert changes_seen([110, 140, 200, 260], 100, 2) == [True, False] * 2
