"""Syncing without being asked: when a device appears, and when a game ends or is reopened."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from rollbox.app.live import News
from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.device.mirror import Mirror
from rollbox.device.transport import LinkLost
from rollbox.scorebook.figures.tidings import tidings
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame
from rollbox.scorebook.tally import REOPENED
from rollbox.sync import sync

RETRY_SECONDS = 30.0  # after a failure, such as a scorebook that an import has locked


@dataclass(frozen=True)
class Synced:
    edition: int = 0
    """Rises whenever the scorebook has changed."""
    warnings: tuple[str, ...] = ()


class Syncer:
    def __init__(self, news: News, afterwards: Callable[[], None] = lambda: None) -> None:
        self._news, self._afterwards = news, afterwards
        self._due_at = math.inf
        self._edition = 0
        self._unsynced = 0
        self._reopened: object = None
        self._announced: StoredGame | None = None

    def make_due(self) -> None:
        self._due_at = 0

    def notice(self, client: Client, mirror: Mirror) -> None:
        """Call at each change of the game on the device."""
        if mirror.unsynced > self._unsynced:
            self.make_due()
        self._unsynced = mirror.unsynced
        if mirror.rewritten:
            before, self._reopened = self._reopened, client.archive_summary().reopened
            if before not in (None, self._reopened):
                self.make_due()

    def withdraw_old_news(self) -> None:
        """The announced game may since have been reopened, renamed or deleted."""
        if told := self._announced:
            with suppress(RollboxError), Scorebook.open(snapshot=True) as book:
                if told.result() in [g.result() for g in book.games(EVERYTHING.among([told.row]))]:
                    return
            self._announced = None
            self._news.publish("latest", None)

    def sync_if_due(self, client: Client) -> None:
        if time.monotonic() < self._due_at:
            return
        try:
            with Scorebook.open() as book:
                report = sync(client, book, lambda done, total: None)
                self._tell_of(report.added, book)
        except LinkLost:
            raise
        except (RollboxError, OSError) as error:
            self._due_at = time.monotonic() + RETRY_SECONDS
            warnings = [f"the games are safe on the Rollbox, but could not be copied: {error}"]
        else:
            self._due_at, self._unsynced, warnings = math.inf, 0, report.warnings()
            self._edition += bool(report.added.new or report.added.revised)
            self._afterwards()
        self._news.publish("synced", Synced(self._edition, tuple(warnings)))

    def _tell_of(self, added: Added, book: Scorebook) -> None:
        self.withdraw_old_news()
        games = map(book.game, added.new_rows[-1:] or added.revised_rows[::-1])
        if game := next((game for game in games if game.status != REOPENED), None):
            told = tidings(book, replace(added, new_rows=added.new_rows or (game.row,)))
            self._announced = game
            self._news.publish("latest", (game, told.broken_records()))
            if told.undated_evenings and added.new_rows:
                self._news.publish("undated", told.undated_evenings)
