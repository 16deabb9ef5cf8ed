"""Which of a computer's clock readings to believe, and so when a device's games were played.

Each sync and import leaves a visit, with what the clock said. If the clock steps back, either it
is slow now or it was fast before. A leap forward shows which. No reading ever changes the date of
a game that came at another time.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rollbox.scorebook.dating import CLOCK_SLACK, Dating, by_clock
from rollbox.scorebook.entries import Arrival, Entry

LEAST_STEP = 86_400  # seconds. A smaller step back is let pass.


class Visit(NamedTuple):
    stamp: str
    computer: str
    at: int
    device: str  # the one whose archive was read to its end, or "" for an import


class Clocks:
    def __init__(self, visits: Iterable[Entry]) -> None:
        self._readings: defaultdict[str, list[int]] = defaultdict(list)
        self._syncs: defaultdict[str, list[Visit]] = defaultdict(list)
        for entry in visits:
            visit = Visit(entry.stamp, **entry.details)
            self._readings[visit.computer].append(visit.at)
            self._syncs[visit.device].append(visit)
        # For each wrong reading, by computer and time, the next one that was right.
        self.wrong = {
            (computer, at): right
            for computer, readings in self._readings.items()
            for at, right in wrong_readings(readings)
        }

    def is_behind(self, computer: str, now: int) -> bool:
        """Whether this computer's clock has stepped back, and may be the slower for it."""
        readings = [*self._readings[computer], now]
        wrong = dict(wrong_readings(readings))
        return any(at > now + LEAST_STEP and at not in wrong for at in readings)

    def last_sync(self, device: str) -> Visit | None:
        return next(reversed(self._syncs[device]), None)

    def synced_at(self, arrival: Arrival) -> int:
        """A time by which the game had arrived."""
        return self.wrong.get((arrival.computer, arrival.at), arrival.at)

    def dating(self, arrival: Arrival) -> Dating:
        synced_at = self.synced_at(arrival)
        if arrival.dating:
            return (
                arrival.dating if arrival.dating.by else arrival.dating._replace(latest=synced_at)
            )
        if synced_at == arrival.at:
            found = by_clock(None if arrival.doubted else arrival.time, synced_at, arrival.age)
        else:  # its age and the doubt both came from the computer's clock
            found = by_clock(arrival.time, synced_at)
        since = self._sync_before(arrival, synced_at)
        if found.by and found.latest >= since - LEAST_STEP:
            return found
        return Dating(earliest=since, latest=synced_at)

    def _sync_before(self, arrival: Arrival, synced_at: int) -> int:
        """When the device last lacked the game."""
        syncs = [] if arrival.inherited else self._syncs[arrival.device]
        for index in reversed(range(bisect(syncs, (arrival.stamp,)))):
            sync = syncs[index]
            if (sync.computer, sync.at) not in self.wrong and sync.at <= synced_at + CLOCK_SLACK:
                return min(sync.at, synced_at)
        return 0


def wrong_readings(readings: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each wrong one, and the next that was right."""
    kept, low = list(readings), 1
    while low < len(kept):
        if wrong := _run_that_explains(kept, low):
            yield from ((kept[index], kept[wrong.stop]) for index in wrong)
            del kept[wrong.start : wrong.stop]
        low = max(wrong.start, 1) if wrong else low + 1


def _run_that_explains(readings: list[int], low: int) -> range | None:
    """If the clock steps back at `low`: the run on either side that it leapt into or out of."""
    step = readings[low - 1] - readings[low]
    if step <= LEAST_STEP:
        return None
    caught_up = next((n for n in range(low, len(readings)) if readings[n] >= readings[low - 1]), 0)
    rose = next((n for n in range(low - 1, 0, -1) if readings[n - 1] <= readings[low]), 0)
    runs = {caught_up: range(low, caught_up), rose: range(rose, low)}
    leapt = [run for n, run in runs.items() if n and readings[n] - readings[n - 1] >= step]
    # A clock that was fast from the start made no leap. The time that is kept longer stands.
    outlasted = readings[-1] - readings[low] > readings[low - 1] - readings[0]
    if outlasted and not leapt and readings[0] > readings[low]:
        return range(low)
    return min(leapt, key=len, default=None)
