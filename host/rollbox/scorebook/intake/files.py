"""`rollbox import`: written games, a JSON export, or another scorebook."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import label_of, read_file
from rollbox.base.progress import note
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.json_export import take_export
from rollbox.scorebook.intake.mended import Choice
from rollbox.scorebook.intake.paper import take_paper
from rollbox.scorebook.intake.union import take_entries
from rollbox.scorebook.store import Scorebook, other_book
from rollbox.text.textfile import decode_text
from rollbox.text.transcript import Transcript, parse_games

MAX_TEXT_BYTES = 32 * 2**20
_MOST_LINES_NAMED = 5
_ZIP = b"PK\x03\x04"


def import_files(
    book: Scorebook,
    paths: Sequence[Path],
    labels: Sequence[str] | None = None,
    salvage: bool = False,
    choice: Choice | None = None,
) -> Added:
    """All of the files, or nothing. `labels` are what messages call them."""
    added = Added()
    with book.changing():
        for path, label in zip(paths, labels or map(label_of, paths), strict=True):
            # Only a file can be a scorebook, and a pipe cannot be looked at twice.
            if os.path.isfile(path) and other_book.is_scorebook(path):
                added += take_entries(book, other_book.read_entries(path, label, salvage))
            else:
                added += _take_text(book, path, label, choice)
    return added


def _take_text(book: Scorebook, path: Path, label: str, choice: Choice | None) -> Added:
    data = read_file(path, MAX_TEXT_BYTES)
    if data.startswith(_ZIP):
        raise RollboxError(
            f"{label} is not plain text. If it is a device's backup, restore it and then sync;"
            " if it is a document, save it as text.",
            to_type="'rollbox restore' takes a backup.",
        )
    text = decode_text(data, label)
    start = text[:1000].lstrip()
    if start.startswith(("[", "{")):
        return take_export(book, text, label)
    if start.startswith(("id,rules,", "game,date,")):
        raise RollboxError(
            f"{label} is a CSV export: import a full copy.",
            to_type="Make it with --format copy, or --format json.",
        )
    name = path.name if os.path.isfile(path) else ""
    return take_paper(book, _written_games(book, text, label), name, label, choice)


def _written_games(book: Scorebook, text: str, label: str) -> Iterator[Transcript]:
    unfinished = []
    for written in parse_games(text, label, book.named_sets):
        yield written
        if not written.game.over:
            unfinished.append(written.line)
    if unfinished:
        lines = ", ".join(map(str, unfinished[:_MOST_LINES_NAMED]))
        more = ", ..." * (len(unfinished) > _MOST_LINES_NAMED)
        note(f"{label}: games that stop before their end count as abandoned: line {lines}{more}.")
