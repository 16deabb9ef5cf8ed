"""What a sitting, which is one power-up, can tell about time when there may be no clock."""

from rollbox_core import const
from rollbox_core.packing import pack
from rollbox_core.totals import NO_WINS
from rollbox_device.storage.log import NEW_EVENING, Log

if False:  # types only
    from collections.abc import Callable

    from rollbox_device.storage.state import State

EVENING_GAP = 6 * 3600  # seconds without a win, after which an evening is over
_MAX_GAPS_BYTES = const(2048)  # a byte for a game of under two minutes, and else two


class Sitting:
    def __init__(self, now: "Callable[[], int | None]", uptime_ms: "Callable[[], int]") -> None:
        self._now = now
        self._uptime_ms = uptime_ms
        self.epoch = -1  # and the number of this sitting's first game, once anything is played:
        self.first = 0
        self.gaps = bytearray()  # the seconds before each game's end, from the end of the last
        self._ended = 0  # how many games those are
        self._ended_at = 0
        self._games = 0  # the count of records when the change in hand began
        self.evening_seen_at: int | None = None  # the uptime of its last win, or of a yes

    def time(self) -> "int | None":
        time = self._now()
        return time if time is not None and 0 <= time < 1 << 32 else None

    def uptime(self) -> int:
        return self._uptime_ms() // 1000

    def begin(self, state: "State") -> None:
        """At the first change to a game, and again in each new epoch."""
        self.epoch, self.first = state.epoch, state.last_number + 1
        self.gaps, self._ended, self._ended_at = bytearray(), 0, 0

    def before_play(self, log: Log) -> "int | None":
        """Call before any change to a game. Returns the time that a game which ends is given."""
        state = log.state
        if state.totals.tonight != NO_WINS and self.evening_is_over(state):
            log.record(NEW_EVENING, b"")
        self._games = state.archive.games
        return self.time()

    def after_play(self, state: "State") -> None:
        if state.archive.games == self._games:
            return
        uptime = self.uptime()
        if state.game.finished and len(state.game.players) > 1:
            self.evening_seen_at = uptime
        if state.last_number == self.first + self._ended and len(self.gaps) < _MAX_GAPS_BYTES:
            self.gaps.extend(pack(uptime - self._ended_at))
            self._ended, self._ended_at = self._ended + 1, uptime

    def since_last_win(self, state: "State") -> "int | None":
        """In seconds. None if the power has been off since, for a time that no clock can tell."""
        if self.evening_seen_at is not None:
            return self.uptime() - self.evening_seen_at
        time = self.time()
        return None if time is None or state.won_at is None else abs(time - state.won_at)

    def evening_is_over(self, state: "State") -> bool:
        since = self.since_last_win(state)
        return (self.uptime() if since is None else since) > EVENING_GAP
