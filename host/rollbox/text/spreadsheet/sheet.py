"""A sheet as rows of text, whatever file it came from, and the limits on its size."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from rollbox.base.errors import RollboxError
from rollbox.text.cells import from_text
from rollbox_core.errors import Refused

MAX_ROWS = 200_000  # that hold something
MAX_CELLS = 1_500_000  # that hold something
MAX_AREA = 20_000_000  # cells, with the empty ones between them
UNCALCULATED = "\0"  # stands for a formula that was saved without its result

_MOST_NAMED = 5
_Value = TypeVar("_Value")


class Row(NamedTuple):
    number: int  # from 1, as a spreadsheet shows it
    cells: dict[int, str]  # those that are not empty, by column from 0
    width: int  # with the empty ones


@dataclass(frozen=True)
class Sheet:
    label: str
    rows: list[Row]  # without the blank ones
    split_at_commas: bool = False

    def read(self, row: Row, column: int, read: Callable[[str], _Value]) -> _Value:
        """What `read` makes of a cell. If it refuses, the message names the cell."""
        text = row.cells.get(column, "")
        if text == UNCALCULATED:
            problem = "this formula has no result: open the file in a spreadsheet, and save it"
            raise self.refusal(row, column, problem)
        try:
            return read(text)
        except (Refused, RollboxError) as error:
            raise self.refusal(row, column, error) from error

    def refusal(self, row: Row, column: int, problem: object) -> RollboxError:
        return RollboxError(f"{self.label}, cell {column_name(column)}{row.number}: {problem}")


class Allowance:
    """Counts what one file holds as it is read, so that too much is refused early."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._rows = self._cells = self._area = 0

    def rows(self, lines: Iterable[list[str]]) -> Iterator[Row]:
        for number, line in enumerate(lines, start=1):
            # A long sheet has the same few names, dates and scores over and over.
            cells = {at: sys.intern(from_text(c.strip())) for at, c in enumerate(line) if c.strip()}
            self._rows += bool(cells)
            self._cells += len(cells)
            self._area += max(len(line), 10)  # a blank row takes time too
            if self._rows > MAX_ROWS or self._cells > MAX_CELLS or self._area > MAX_AREA:
                raise RollboxError(
                    f"{self._label} is too large: the limit is {MAX_ROWS:,} rows and {MAX_CELLS:,}"
                    f" filled cells, among {MAX_AREA:,} in all. Split it into several files."
                )
            if cells:
                yield Row(number, cells, len(line))


def column_name(column: int) -> str:
    higher, letter = divmod(column, len(ascii_uppercase))
    return (column_name(higher - 1) if higher else "") + ascii_uppercase[letter]


def rows_named(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - _MOST_NAMED:,} more" * (len(numbers) > _MOST_NAMED)
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:_MOST_NAMED]))}{more}"
