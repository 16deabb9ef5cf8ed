"""`rollbox import`: telling what kind of file each is, and handing it to its reader."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from rollbox.base.errors import RollboxError
from rollbox.base.files import label_of, read_file
from rollbox.base.progress import note
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.intake.json_export import take_export
from rollbox.scorebook.intake.mended import Choice
from rollbox.scorebook.intake.paper import take_paper
from rollbox.scorebook.intake.sheets import sheet_games
from rollbox.scorebook.intake.union import take_entries
from rollbox.scorebook.store import Scorebook, other_book
from rollbox.text.spreadsheet import files as sheet_files
from rollbox.text.spreadsheet.sheet import Sheet
from rollbox.text.textfile import decode_text
from rollbox.text.transcript import Transcript, parse_games
from rollbox_core.rules import Rules

MAX_FILE_BYTES = 32 * 2**20  # of any but a scorebook
_MOST_LINES_NAMED = 5
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(\[\s*([\[\]{"\d]|$)|\{)')
_OUR_CSV = re.compile(r"\W?id\W+rules\W+finished\W+scores")  # however it was saved again
_WRITTEN_HEADING = re.compile(r"^[ \t]*(rules|players):?([ \t])", re.IGNORECASE | re.MULTILINE)


class Source(NamedTuple):
    path: Path
    label: str  # what messages call it
    name: str  # by which it is known when it comes again. A pipe has none.

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(path, label_of(path), path.name if os.path.isfile(path) else "")


@dataclass(frozen=True)
class Options:
    rules: Rules | None = None  # for a spreadsheet that names none
    salvage: bool = False
    choice: Choice | None = None


def take_files(book: Scorebook, sources: Sequence[Source], options: Options) -> Added:
    """Needs `book.changing()`."""
    names = {source.name for source in sources}
    return sum((_take(book, source, options, names) for source in sources), Added())


def _take(book: Scorebook, source: Source, options: Options, beside: set[str]) -> Added:
    path, label, name = source
    # Only a file can be a scorebook, and a pipe cannot be looked at twice.
    if os.path.isfile(path) and other_book.is_scorebook(path):
        return take_entries(book, other_book.read_entries(path, label, options.salvage))
    content = _content(source)
    if not isinstance(content, str):
        games = sheet_games(book, content, label, options.rules)
        del content  # so that the cells are freed as soon as they have been read
        return take_paper(book, games, name, label, options.choice, beside)
    if _JSON.match(content):
        return take_export(book, content, label)
    games = _written_games(book, content, label)
    return take_paper(book, games, name, label, options.choice, beside)


def _content(source: Source) -> str | list[Sheet]:
    data, label = read_file(source.path, MAX_FILE_BYTES), source.label
    if sheet_files.is_workbook(data):
        sheets = sheet_files.workbook_sheets(data, label)
        for row in (row for sheet in sheets for row in sheet.rows[:1]):
            _refuse_our_csv(",".join(row.cells.values()), label)
        return sheets
    if data.startswith((_ZIP, _OLD_OFFICE)):
        raise RollboxError(
            f"{label} cannot be read as it is. If it is a spreadsheet, save it as xlsx or CSV, with"
            " no password; if it is a document, save it as text; if it is a device's backup,"
            " restore it and then sync.",
            to_type="'rollbox restore' takes a backup.",
        )
    text = decode_text(data, label)
    _refuse_our_csv(text, label)
    named_as_a_sheet = source.name.lower().endswith((".csv", ".tsv"))
    if _JSON.match(text) or _is_written(text, named_as_a_sheet):
        return text
    separator = sheet_files.separator_of(text, label) or "," * named_as_a_sheet
    return [sheet_files.csv_sheet(text, label, separator)] if separator else text


def _refuse_our_csv(start: str, label: str) -> None:
    if _OUR_CSV.match(start):
        raise RollboxError(
            f"{label} is the CSV export for scripts: import a full copy.",
            to_type="Make it with --format copy, or --format json.",
        )


def _is_written(text: str, named_as_a_sheet: bool) -> bool:
    """A table's title or first heading may start with one of a written game's words too."""
    found = {(word.lower(), space) for word, space in _WRITTEN_HEADING.findall(text[: 2**16])}
    has_both = len({word for word, _ in found}) == 2
    return has_both or (not named_as_a_sheet and any(space == " " for _, space in found))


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
