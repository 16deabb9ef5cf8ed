"""When a game was played, and how that is known."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from rollbox.text.dates import When

UNDATED, BY_CLOCK, BY_HAND, DAY_ALONE = "", "clock", "hand", "day"
# A device's clock and the computer's may differ by this many seconds, and both be believed.
CLOCK_SLACK = 900
NOON = time(12)


class Dating(NamedTuple):
    """The game was played from `earliest` to `latest`, in Unix seconds.

    A time of day makes the two equal. An undated game lies between two syncs, or anywhere before
    its first. A day alone is `day` in every time zone, and its two ends only put games in order.
    """

    by: str = UNDATED
    earliest: int = 0
    latest: int = 0
    day: str = ""

    @property
    def when(self) -> When:
        """The day, or the local time. For an undated game, the latest that it can have been."""
        return date.fromisoformat(self.day) if self.day else datetime.fromtimestamp(self.latest)

    @property
    def days(self) -> tuple[date | None, date]:
        """The first and last that an undated game can have been played on."""
        first = date.fromtimestamp(self.earliest) if self.earliest else None
        return first, date.fromtimestamp(self.latest)


def by_hand(when: When) -> Dating:
    if isinstance(when, datetime):
        return Dating(BY_HAND, moment_of(when), moment_of(when))
    return Dating(DAY_ALONE, moment_of(when), moment_of(when + timedelta(1)) - 1, when.isoformat())


def by_clock(recorded: int | None, synced_at: int, age: int | None = None) -> Dating:
    """From the time in a record, and the seconds from the game's end to the sync, if known."""
    if age is not None and (recorded is None or abs(synced_at - age - recorded) > CLOCK_SLACK):
        recorded = synced_at - age
    if recorded is None or not 0 < recorded <= synced_at + CLOCK_SLACK:
        return Dating(latest=synced_at)  # a clock that ran far ahead tells nothing
    return Dating(BY_CLOCK, min(recorded, synced_at), min(recorded, synced_at))


def from_moment(by: str, moment: int, synced_at: int) -> Dating:
    """From an export or an earlier schema, which give a day alone as its noon in some zone."""
    if by != DAY_ALONE:
        return Dating(by, moment, moment)
    local = datetime.fromtimestamp(moment)
    from_this_zone = local.time() == NOON or moment == synced_at  # it was never after the sync
    return by_hand((local if from_this_zone else datetime.fromtimestamp(moment, UTC)).date())


def moment_of(when: When) -> int:
    """A local time, or the start of a local day, in Unix seconds."""
    start = when if isinstance(when, datetime) else datetime.combine(when, time())
    return int(start.timestamp())
