"""Joining another scorebook to this one: the union of their entries."""

from dataclasses import replace

from rollbox.scorebook.entries import ARRIVAL, Entry
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.same_play import join_copies
from rollbox.scorebook.selection import DELETED
from rollbox.scorebook.store import Scorebook


def take_entries(book: Scorebook, entries: list[Entry]) -> Added:
    """Needs `book.changing()`."""
    book.log.join(entries)
    return account_for(book, {entry.game for entry in entries if entry.kind == ARRIVAL})


def account_for(book: Scorebook, filed_under: set[str]) -> Added:
    """Settle what has come with ids of its own, and say what became of the games under those."""
    changes, filing = book.settle(), book.filing()
    theirs = book.filed_under(set(map(filing.home_of, filed_under)))
    added = Added.of(changes, join_copies(book, changes, set(theirs)))
    deleted = book.count(DELETED.among(theirs.values()))
    known = max(0, len(theirs) - deleted - added.new - added.revised)
    return replace(added, known=known, deleted=deleted)
