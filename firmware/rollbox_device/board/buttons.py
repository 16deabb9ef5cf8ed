"""Buttons to ground, read by interrupt so that no press is lost while the loop is busy.

The interrupt only files each burst of edges with the level that it ended on. The loop turns
bursts into presses, and ignores the contacts for a moment after each change. A press counts once
its burst is over, since an open line can pick up a spike. A grounded one cannot, so a release,
which is what acts, counts from its first edge.
"""

import io
from time import ticks_diff, ticks_ms

from machine import Pin
from micropython import const

from rollbox_core.wiring import BUTTONS

if False:  # types only
    from rollbox_device.storage.files import Writing

    Change = tuple[str, bool, int]  # the button, whether it went down, and how many ms ago

_BURST_MS = const(2)  # a burst is over when the line has been quiet for longer than this
_LOCKOUT_MS = const(20)  # longer than any bounce, shorter than any press
_LATE_BOUNCE_MS = const(80)  # a bounce that an erase has held back: too soon for a whole press
_SLOTS = const(8)
_POLL = const(3)  # the request with which select.poll asks a stream whether it is ready


class Buttons(io.IOBase):
    """To select.poll this is a stream that is ready after an edge, so a press ends a sleep."""

    def __init__(self, writing: "Writing") -> None:
        self.writing = writing
        self.edge_waiting = False
        self.unsettled = False  # a change may still follow without another edge
        self._buttons: dict[str, _Button] = {}

    def attach(self, pins: dict[str, int]) -> None:
        self._buttons = {name: _Button(self, name, pins[name]) for name in BUTTONS}

    def detach(self) -> None:
        for button in self._buttons.values():
            button.pin.irq(None)
        self._buttons = {}

    def is_down(self, name: str) -> bool:
        return self._buttons[name].down

    def ioctl(self, request: int, events: int) -> int:
        return events if request == _POLL and self.edge_waiting else 0

    def changes(self) -> "list[Change]":
        """Each press and release since the last call."""
        found: list[Change] = []
        now = ticks_ms()
        if self.edge_waiting or self.unsettled:
            self.edge_waiting = self.unsettled = False
            for name in BUTTONS:
                if self._buttons[name].collect(now, found):
                    self.unsettled = True
        if len(found) > 1:  # the loop was away: keep the order in which the fingers moved
            order = sorted([(-change[2], index) for index, change in enumerate(found)])
            found = [found[index] for _, index in order]
        return found


class _Button:
    def __init__(self, owner: Buttons, name: str, gpio: int) -> None:
        self._owner = owner
        self._name = name
        # A ring of bursts. The interrupt may not allocate, so it is all made here.
        self._ended_at = [ticks_ms()] * _SLOTS
        self._ended_down = [False] * _SLOTS
        self._in_a_write = [False] * _SLOTS
        self._newest = self._collected = 0
        self._changed_at = self._now = ticks_ms()
        self._locked = False
        self.pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
        self.pin.irq(self._on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
        # A button that is held at power-up starts out down, so it is never reported as pressed.
        self.down = self._contact = not self.pin.value()

    def collect(self, now: int, found: "list[Change]") -> bool:
        """Add this button's changes to `found`. True while more may follow without a new edge."""
        self._now = now
        while self._collected != self._newest:
            slot = (self._collected + 1) % _SLOTS
            at = self._ended_at[slot]
            letting_go = self.down and not self._ended_down[slot]
            if ticks_diff(now, at) <= _BURST_MS and not letting_go:
                return True
            self._collected = slot  # first, so that a further edge starts a burst of its own
            if self._ends_a_bounce(slot):
                self._contact = self.down
            self._follow_contact(at, found)
            if self._hides_a_change(slot):
                self._contact = not self.down
                self._follow_contact(at, found)
            self._contact = self._ended_down[slot]
            self._follow_contact(at, found)
        self._follow_contact(now, found)
        return self._locked

    def _hides_a_change(self, slot: int) -> bool:
        """Flash erases run with interrupts off, so two edges can show as one late one. At any other
        time, a burst that changes nothing is a spike."""
        idle = self._in_a_write[slot] and self._ended_down[slot] == self.down
        return idle and not (self._ends_a_bounce(slot) or self._begins_a_bounce(slot))

    def _ends_a_bounce(self, slot: int) -> bool:
        """Of the latest change, which an erase has cut in two."""
        if self._ended_down[slot] != self.down:
            return False
        return self._may_be_held_back(slot, self._changed_at)

    def _begins_a_bounce(self, slot: int) -> bool:
        """Of the next change, likewise."""
        following = (slot + 1) % _SLOTS
        return slot != self._newest and self._may_be_held_back(following, self._ended_at[slot])

    def _may_be_held_back(self, slot: int, since: int) -> bool:
        delay = ticks_diff(self._ended_at[slot], since)
        return self._in_a_write[slot] and 0 <= delay < _LATE_BOUNCE_MS

    def _follow_contact(self, at: int, found: "list[Change]") -> None:
        if self._locked and ticks_diff(at, self._changed_at) >= _LOCKOUT_MS:
            self._locked = False
        if self._contact != self.down and not self._locked:
            self.down = self._contact
            self._locked, self._changed_at = True, at
            found.append((self._name, self.down, ticks_diff(self._now, at)))

    def _on_edge(self, pin: Pin) -> None:
        now = ticks_ms()
        slot = self._newest
        following = (slot + 1) % _SLOTS
        is_new = slot == self._collected or ticks_diff(now, self._ended_at[slot]) > _BURST_MS
        if is_new and following != self._collected:
            slot = self._newest = following
            self._in_a_write[slot] = self._owner.writing.now
        self._ended_at[slot] = now
        self._ended_down[slot] = not pin.value()
        self._owner.edge_waiting = True
