"""Telling the user, on stderr, how a long job is going."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rollbox.base.printable import printable

Advance = Callable[[int, int], None]
"""Reports progress as (done, total)."""

_tell: ContextVar[Callable[[str], object] | None] = ContextVar("tell", default=None)
_advance: ContextVar[Advance | None] = ContextVar("advance", default=None)


@contextmanager
def listening(
    tell: Callable[[str], object], advance: Advance = lambda done, total: None
) -> Iterator[None]:
    """Send this thread's notes and progress to a front end other than the terminal."""
    told_before, advanced_before = _tell.set(tell), _advance.set(advance)
    try:
        yield
    finally:
        _tell.reset(told_before)
        _advance.reset(advanced_before)


def note(message: str, end: str = "\n") -> None:
    """Every message and error leaves by this door, so that none can carry an escape code."""
    if tell := _tell.get():
        tell(printable(message))
    else:
        print(printable(message), end=end, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str) -> Iterator[Advance]:
    """A progress bar on stderr, drawn only when that is a terminal."""
    if advance := _advance.get():
        yield advance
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
