"""The files that were last chosen for an import, kept while their owner looks at what they hold."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from threading import RLock

from werkzeug.datastructures import FileStorage

from rollbox.app import uploads
from rollbox.base.errors import RollboxError
from rollbox.scorebook.intake.files import Options, Source


class WaitingFiles:
    def __init__(self) -> None:
        self._lock, self._saved = RLock(), ExitStack()
        self._by_ticket: dict[str, tuple[list[Source], Options]] = {}

    def keep(self, sent: Sequence[FileStorage], options: Options) -> str:
        """They take the place of any that were waiting. Returns the ticket that fetches them."""
        with self._lock:
            self.close()
            sources = [
                Source(
                    self._saved.enter_context(uploads.saved(upload)),
                    f"'{upload.filename}'",
                    upload.filename or "",
                )
                for upload in sent
            ]
            ticket = secrets.token_hex(8)
            self._by_ticket[ticket] = sources, options
            return ticket

    @contextmanager
    def using(self, ticket: str) -> Iterator[tuple[list[Source], Options]]:
        with self._lock:
            if ticket not in self._by_ticket:
                raise RollboxError(
                    "that file is no longer waiting. If it has not been imported, choose it again."
                )
            yield self._by_ticket[ticket]

    def drop(self, ticket: str) -> None:
        with self._lock:
            if ticket in self._by_ticket:
                self.close()

    def close(self) -> None:
        with self._lock:
            self._by_ticket.clear()
            self._saved.close()
