"""Telling the user, on stderr, how a long job is going."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from rollbox.base.printable import printable

Advance = Callable[[int, int], None]
"""Reports progress as (done, total)."""


class Listener(Protocol):
    def note(self, message: str) -> None: ...
    def advance(self, done: int, total: int) -> None: ...


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send this thread's notes and progress to a front end other than the terminal."""
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


def note(message: str, end: str = "\n") -> None:
    """Every message and error leaves by this door, so that none can carry an escape code."""
    if listener := _listener.get():
        listener.note(printable(message))
    else:
        print(printable(message), end=end, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str) -> Iterator[Advance]:
    """A progress bar on stderr, drawn only when that is a terminal."""
    if listener := _listener.get():
        yield listener.advance
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(escape(printable(label)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
