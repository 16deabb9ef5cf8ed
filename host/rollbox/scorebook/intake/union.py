"""Joining another scorebook to this one: the union of their entries."""

from collections.abc import Iterable
from dataclasses import replace

from rollbox.scorebook.entries import ARRIVAL, Entry
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.same_play import join_copies
from rollbox.scorebook.selection import DELETED
from rollbox.scorebook.store import Scorebook


def take_entries(book: Scorebook, entries: Iterable[Entry]) -> Added:
    """Needs `book.changing()`."""
    filed_under = set()
    for entry in entries:
        book.log.join(entry)
        if entry.kind == ARRIVAL:
            filed_under.add(entry.game)
    return account_for(book, filed_under)


def account_for(book: Scorebook, filed_under: set[str]) -> Added:
    """Settle what has come with ids of its own, and say what became of the games under those."""
    changes, filing = book.settle(), book.filing()
    theirs = book.filed_under(set(map(filing.home_of, filed_under)))
    added = Added.of(changes, join_copies(book, changes, set(theirs)))
    deleted = book.count(DELETED.among(theirs.values()))
    known = max(0, len(theirs) - deleted - added.new - added.revised)
    return replace(added, known=known, deleted=deleted)
