"""Virtual time, interrupts, and the pipe to the bench.

The firmware's own computing takes no time. Time passes only when it sleeps, reads a clock or
uses a bus, and whenever it reaches the end of a run this process blocks until the bench starts
the next. The pipe carries JSON: a length and a message in, a line of events out.
"""

import json
import sys

if False:  # types only
    from collections.abc import Callable
    from typing import Any, NoReturn

_EVENTS_A_LINE = 64


class World:
    def __init__(self) -> None:
        self.now = 0
        self.until = 0
        self.grounded: list[int] = []
        # The fields of engine.I2cBus and engine.Supply.
        self.sda = self.scl = self.panel_status = self.vsys_mv = 0
        self.panel: int | None = None
        self.clock: int | None = None
        self.cut_after: int | None = None
        self.jam: str | None = None
        self.vbus = True
        self.usb_suspended = False
        self.host_reading = True
        self.flash_corrupts = False
        self.noise_version = 0
        self.stop_on_usb = False
        self.usb_arrivals = b""

        self.on_inputs: list[Callable[[], None]] = []
        """Hardware that reacts to the outside world even with interrupts off."""
        self.on_interrupt: list[Callable[[], None]] = []
        self.interrupts_on = True
        self.in_handler = False
        self.ctrl_c = False
        self.waiting_for_bench = False
        self.halt: Callable[[], NoReturn] = sys.exit

        self._interrupt_due = False
        self._events: list[tuple[object, ...]] = []
        self._in, self._out = sys.stdin.buffer, sys.stdout.buffer

    def spend(self, us: int) -> None:
        """Let time pass. This is the hot path of every wait, so the usual case comes first."""
        if self.in_handler:
            return
        if self.now + us <= self.until and not self.ctrl_c:
            self.now += us
        else:
            self.wait(us, None)

    def wait(self, us: int, done: "Callable[[], object] | None") -> None:
        """Let time pass, but return as soon as `done()` is true."""
        end = self.now + us
        while True:
            if self.ctrl_c and self.interrupts_on:
                self.ctrl_c = False
                raise KeyboardInterrupt
            if done and done():
                return
            if end <= self.until:
                self.now = end
                return
            self.now = self.until
            self.next_run()

    def set_interrupts(self, on: bool) -> bool:
        """Returns how they were. What was latched while they were off fires now."""
        before, self.interrupts_on = self.interrupts_on, on
        if on and self._interrupt_due and not self.in_handler:
            self._interrupt_due = False
            for interrupt in self.on_interrupt:
                interrupt()
        return before

    def next_run(self) -> None:
        (
            self.until,
            self.stop_on_usb,
            usb,
            self.grounded,
            i2c,
            (self.vbus, self.vsys_mv),
            self.usb_suspended,
            self.host_reading,
            self.flash_corrupts,
            self.noise_version,
        ) = self.ask("pause")
        self.sda, self.scl, self.panel, self.panel_status, self.clock = i2c[:5]
        self.cut_after, self.jam = i2c[5:]
        self.usb_arrivals += bytes.fromhex(usb)
        for react in self.on_inputs:
            react()
        self._interrupt_due = True
        self.set_interrupts(self.interrupts_on)

    def emit(self, kind: str, *details: object) -> None:
        self._events.append((kind, self.now) + details)
        if len(self._events) >= _EVENTS_A_LINE:
            self._flush()

    def ask(self, question: str, *details: object) -> "Any":
        self.waiting_for_bench = True
        self.emit(question, *details)
        self._flush()
        length = self._in.read(8)
        if not length:  # The bench has gone, and with it the power.
            self.halt()
        answer = json.loads(self._in.read(int(length)))
        self.waiting_for_bench = False
        return answer

    def fail(self, reason: str) -> "NoReturn":
        sys.stderr.write(reason + "\n")
        self.halt()

    def _flush(self) -> None:
        line, self._events = json.dumps(self._events), []
        try:
            self._out.write(line.encode() + b"\n")
            if sys.implementation.name != "micropython":  # which does not buffer
                self._out.flush()
        except OSError:
            self.halt()


world = World()
