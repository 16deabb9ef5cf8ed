"""Joining another scorebook to this one: the union of their entries."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from rollbox.scorebook.entries import ARRIVAL, PAPER, Entry, Key
from rollbox.scorebook.intake import corrections
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.mended import mended_apart
from rollbox.scorebook.intake.same_play import SamePlay, join_copies, link, original_first
from rollbox.scorebook.selection import DELETED, DELETED_OR_NOT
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
    theirs = book.rows_under(set(map(filing.home_of, filed_under)))
    copies = join_copies(book, changes, set(theirs))
    new = {c.key: c.row for c in changes if c.is_new and c.row not in copies}
    mended = _join_mended(book, new, theirs)
    added = Added.of(changes, copies | mended) + Added(revised=len(mended))
    deleted = book.count(DELETED.among(theirs.values()))
    known = max(0, len(theirs) - deleted - added.new - added.revised)
    return replace(added, known=known, deleted=deleted)


def _join_mended(book: Scorebook, new: dict[Key, int], theirs: Collection[Key]) -> set[int]:
    """Two computers may have read a file before and after it was mended: the later reading stands.

    Returns the rows of the new games that proved to be here.
    """
    if book.count(DELETED_OR_NOT) == len(theirs):
        return set()
    same_play, joined = SamePlay(book, set()), set()
    files = {same_play.dossier(key).wordings[-1].file for key in new if key.number == PAPER}
    for file in sorted(files - {""}):
        keys = [key for key in book.games_that_had("file", file) if key.number == PAPER]
        ours = [same_play.dossier(k) for k in keys if k not in theirs and k not in same_play.taken]
        came = [same_play.dossier(k) for k in keys if k in new and k not in same_play.taken]
        for pair in mended_apart(ours, came):
            original, copy = original_first(*pair)
            changes = corrections.needed(original, copy.wordings[-1], same_play, True, False)
            corrections.correct(book, original, copy.wordings[-1], changes)
            link(book, original, copy)
            same_play.taken.update(each.key for each in pair)
            joined.add(new[pair[1].key])
    book.settle()
    return joined
