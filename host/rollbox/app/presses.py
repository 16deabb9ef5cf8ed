"""Presses on a page, played to the virtual device with the times that the page measured.

On a busy computer the news of a release can come long after that of its press. If the device ran
on meanwhile, it would take a tap for a hold. So while a button is down, its clock goes only as far
as the page has said that the button was still down.
"""

import time
from collections import deque
from dataclasses import dataclass

from rollbox.virtual.bench import TAP_MS, Bench

_SURELY_A_TAP_MS = 300  # the device may run so far into a press with no word from the page
_LONGEST_GAP_MS = 1000  # between presses: no screen tells a longer one from this
_LONGEST_LEAP_MS = 3000  # for which one report can keep the computer busy
SILENCE_SECONDS = 3.0  # a page that has died must not hold the device's clock for ever


@dataclass(frozen=True)
class Report:
    down: frozenset[str] | None
    """The buttons that are down now. None if they are as they were."""
    after_ms: int
    """Since the page's last report of a change."""


class Presses:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._reports: deque[Report] = deque()
        self._down: frozenset[str] = frozenset()
        self._changed_at = bench.now
        self._heard_at = 0.0

    def report(self, report: Report) -> None:
        """From any thread."""
        self._heard_at = time.monotonic()
        self._reports.append(report)

    def pass_time(self, ms: float) -> None:
        """In place of `Bench.wait`, for a bench that keeps pace with the wall clock."""
        while self._reports:
            self._catch_up(self._reports.popleft())
        if not self._down:
            self._bench.wait(ms)
        elif time.monotonic() - self._heard_at > SILENCE_SECONDS:
            self._move(frozenset())
        else:
            self._wait_until(_SURELY_A_TAP_MS, ms)

    def _catch_up(self, report: Report) -> None:
        after_ms = report.after_ms if self._down else min(report.after_ms, _LONGEST_GAP_MS)
        self._wait_until(max(after_ms, TAP_MS), _LONGEST_LEAP_MS)
        if report.down is not None:
            self._move(report.down)

    def _wait_until(self, after_ms: int, most_ms: float) -> None:
        self._bench.wait(min(self._changed_at + after_ms - self._bench.now, most_ms))

    def _move(self, down: frozenset[str]) -> None:
        for button in sorted(down ^ self._down):
            (self._bench.press if button in down else self._bench.release)(button)
        self._down, self._changed_at = down, self._bench.now
