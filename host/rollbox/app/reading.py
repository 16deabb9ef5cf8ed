"""Reading the scorebook. What takes longer the more games there are is kept until they change."""

from contextlib import suppress
from threading import Lock, Thread

from rollbox.base.errors import RollboxError
from rollbox.report.summary import Summary
from rollbox.scorebook.selection import EVERYTHING, Selection
from rollbox.scorebook.store import Scorebook


class Summaries:
    def __init__(self) -> None:
        self._kept: tuple[object, Summary] | None = None
        self._working = Lock()

    def of(self, book: Scorebook, selection: Selection = EVERYTHING) -> Summary:
        """`book` must be a snapshot."""
        if selection != EVERYTHING:
            return Summary(book, selection)
        with self._working:  # a page that comes meanwhile waits, and does not start again
            if not self._kept or self._kept[0] != book.edition():
                self._kept = book.edition(), Summary(book, selection)
            return self._kept[1]

    def prepare(self) -> None:
        """Do the slow part now, before anyone asks."""
        Thread(target=self._prepare, daemon=True).start()

    def _prepare(self) -> None:
        with suppress(RollboxError), Scorebook.open(snapshot=True) as book:  # a page will say why
            summary = self.of(book)
            for table in summary.figures.tables:
                summary.highlights(book, table)
