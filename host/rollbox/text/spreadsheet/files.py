"""CSV, TSV and xlsx files, as sheets."""

import csv
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime, time
from itertools import islice
from typing import Any

from rollbox.base.errors import RollboxError
from rollbox.text.dates import format_date
from rollbox.text.spreadsheet.columns import SEARCHED_ROWS, find_headings, heading_rank
from rollbox.text.spreadsheet.sheet import UNCALCULATED, Allowance, Sheet
from rollbox.text.textfile import AtLine, plain_spaces

MAX_UNPACKED_BYTES = 48 * 2**20
MAX_STYLES_BYTES = 4 * 2**20  # the library reads these whole, into 30 times the room
_LONGEST_LINE = 2**16
_SEPARATORS = ",;\t|"
_EMPTY_RESULT = "\0\0"  # of a formula. No file can hold this text.
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def separator_of(text: str, label: str) -> str | None:
    """The one under which the text has the likeliest headings. None if it is no table."""
    ranks = {}
    for separator in _SEPARATORS:
        lines = csv.reader(_lines(text, label), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            rows = list(islice(Allowance(label).rows(lines), 2 * SEARCHED_ROWS))
            if headings := find_headings(rows):
                ranks[separator] = heading_rank(headings)
    return max(ranks, key=ranks.__getitem__, default=None)


def csv_sheet(text: str, label: str, separator: str) -> Sheet:
    rows = Allowance(label).rows(_csv_rows(text, label, separator))
    return Sheet(label, list(rows), split_at_commas=separator == ",")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK") and b"xl/workbook.xml" in data


def workbook_sheets(data: bytes, label: str) -> list[Sheet]:
    """Those of an xlsx file that are not hidden."""
    try:
        _check_unpacked_size(data, label)
        with warnings.catch_warnings(action="ignore"):  # of styles and charts that it passes over
            sheets = _sheets(data, label, calculated=False)
            if any(_has_formulas(sheet) for sheet in sheets):
                sheets = list(map(_calculated, sheets, _sheets(data, label, calculated=True)))
            return sheets
    except RollboxError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise RollboxError(f"{label} is damaged: open it, and save it again as xlsx") from error


def _lines(text: str, label: str) -> Iterator[str]:
    for number, found in enumerate(re.finditer(r".*\n|.+", text), start=1):
        if found.end() - found.start() > _LONGEST_LINE:
            raise AtLine(label, number, f"the limit for a line is {_LONGEST_LINE:,} characters")
        yield found[0]


def _csv_rows(text: str, label: str, separator: str) -> Iterator[list[str]]:
    """A quote that is never closed would swallow the games below it, so that is refused."""
    reader = csv.reader(_lines(text + "\nend", label), delimiter=separator, skipinitialspace=True)
    start, row = 1, next(reader)
    with suppress(csv.Error):
        next_start = reader.line_num + 1
        for following in reader:
            yield row
            start, next_start, row = next_start, reader.line_num + 1, following
    if row != ["end"]:
        raise AtLine(label, start, 'a quote (") is never closed: close it or take it out')


def _check_unpacked_size(data: bytes, label: str) -> None:
    """zipfile never unpacks more than an entry declares."""
    sizes = {part.filename: part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()}
    if sum(sizes.values()) > MAX_UNPACKED_BYTES or sizes.get("xl/styles.xml", 0) > MAX_STYLES_BYTES:
        raise RollboxError(
            f"{label} is too large: the limit is {MAX_UNPACKED_BYTES >> 20} MiB as it unpacks,"
            f" with {MAX_STYLES_BYTES >> 20} MiB of styles. Save the scores as CSV."
        )


def _sheets(data: bytes, label: str, calculated: bool) -> list[Sheet]:
    from openpyxl import load_workbook

    allowance, sheets = Allowance(label), []
    book: Any = load_workbook(io.BytesIO(data), True, data_only=calculated, keep_links=False)
    with closing(book):
        shown = [page for page in book.worksheets if page.sheet_state == "visible"]
        for page in shown:
            page.reset_dimensions()  # some programs state them wrongly
            lines = ([_text(c.value, c.data_type, calculated) for c in row] for row in page.rows)
            rows = allowance.rows(_unmerged(lines, page))
            name = f"{label}, sheet '{page.title}'" if len(shown) > 1 else label
            sheets.append(Sheet(name, list(rows)))
    return sheets


def _unmerged(lines: Iterable[list[str]], page: Any) -> Iterator[list[str]]:
    """A date or a word that is merged down a column is on each of its rows. A score counts once."""
    from openpyxl.utils import column_index_from_string

    merges: defaultdict[int, dict[int, int]] = defaultdict(dict)
    with page._get_source() as source:  # openpyxl gives merges only if it holds every cell
        for column, first, last in (found.groups() for found in _MERGE.finditer(source.read())):
            if int(last) > int(first):
                merges[int(first)][column_index_from_string(column.decode()) - 1] = int(last)
    above: dict[int, tuple[str, int]] = {}
    for number, line in enumerate(lines, start=1):
        if above and any(line):
            above = {at: (text, last) for at, (text, last) in above.items() if last >= number}
            line += [""] * (max(above, default=0) + 1 - len(line))
            for at, (text, _) in above.items():
                line[at] = text
        for at, last in merges.pop(number, {}).items():
            if at < len(line) and not line[at].isdecimal():
                above[at] = line[at], last
        yield line


def _text(value: object, kind: str, calculated: bool) -> str:
    if kind == "f":
        return UNCALCULATED
    if value is None:
        return _EMPTY_RESULT if calculated and kind == "str" else ""
    if isinstance(value, datetime):
        return format_date(value.date() if value.time() == time() else value)
    if isinstance(value, float):
        # Four decimals, so that 10.351 cannot pass for ten thousand and more.
        return f"{value:.4f}".removesuffix(".0000")
    return plain_spaces(str(value))


def _has_formulas(sheet: Sheet) -> bool:
    return any(UNCALCULATED in row.cells.values() for row in sheet.rows)


def _calculated(written: Sheet, results: Sheet) -> Sheet:
    """Each formula's saved result in its place. One with none must not pass for an empty cell."""
    saved = {row.number: row.cells for row in results.rows}
    rows = []
    for row in written.rows:
        cells = row.cells | saved.get(row.number, {})
        if cells := {at: text for at, text in cells.items() if text != _EMPTY_RESULT}:
            rows.append(row._replace(cells=cells))
    return Sheet(written.label, rows)
