"""Syncing without being asked: when a device appears, and when a game ends."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from rollbox.app.live import News
from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.device.transport import LinkLost
from rollbox.scorebook.figures.tidings import tidings
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.store import Scorebook
from rollbox.sync import sync

RETRY_SECONDS = 30.0  # after a failure, such as a database that an import has locked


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

    def make_due(self) -> None:
        self._due_at = 0

    def notice(self, unsynced: int) -> None:
        """Hear how many games the device has to sync."""
        if unsynced > self._unsynced:
            self._due_at = 0
        self._unsynced = unsynced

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
        if added.new_rows:
            told = tidings(book, added)
            latest = book.game(added.new_rows[-1]), told.broken_records()
            self._news.publish("latest", latest)
            if told.undated_evenings:
                self._news.publish("undated", told.undated_evenings)
