"""What lives for as long as the app does, and is shared by all of its pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from flask import current_app

from rollbox.app.connection import Connection
from rollbox.app.jobs import Jobs
from rollbox.app.live import News
from rollbox.app.reading import Summaries
from rollbox.app.syncing import Syncer
from rollbox.app.virtual import VirtualDevice
from rollbox.app.waiting_files import WaitingFiles
from rollbox.virtual import sim


class Parts:
    def __init__(self, port: str | None) -> None:
        sim.plug_in()
        self.news = News()
        self.virtual = VirtualDevice(self.news)
        self.summaries = Summaries()
        syncer = Syncer(self.news, self.summaries.prepare)
        self.connection = Connection(port, self.virtual, self.news, syncer)
        self.jobs = Jobs(self.news)
        self.waiting_files = WaitingFiles()

    @classmethod
    @contextmanager
    def running(cls, port: str | None) -> Iterator[Self]:
        parts = cls(port)
        parts.connection.start()
        try:
            yield parts
        finally:
            parts.connection.stop()
            parts.waiting_files.close()


def parts() -> Parts:
    """Those of the app that is answering this request."""
    found: Parts = current_app.extensions["rollbox"]
    return found
