"""Which rows of a table make one game."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from rollbox.text.dates import When
from rollbox.text.names import folded, read_name
from rollbox.text.spreadsheet.columns import Columns
from rollbox.text.spreadsheet.sheet import Row, Sheet

OUR_ID = re.compile(r"[0-9a-f]{8}-\d{1,9}(\.\d{1,4})?")  # in the Game column of our own export


def rows_of_each_game(
    sheet: Sheet, columns: Columns, rows: list[Row], when: Callable[[Row], When | None]
) -> Iterator[list[Row]]:
    """With a row for each player, those that have the same date, rules and game number."""
    if columns.players:
        yield from ([row] for row in rows)
        return
    groups = defaultdict(list)
    for row in _filled_down(columns, rows):
        groups[when(row), columns.cell(row, "rules").lower(), columns.cell(row, "game")].append(row)
    dated = any(day for day, _, _ in groups)
    for (day, _, game), group in groups.items():
        for of_one_game in _split(sheet, columns, group):
            if dated and not day and len(of_one_game) == 1 and not OUR_ID.fullmatch(game):
                problem = "this score belongs to no game: give it its game's date"
                raise sheet.refusal(of_one_game[0], columns.roles["date"], problem)
            yield of_one_game


def _filled_down(columns: Columns, rows: list[Row]) -> list[Row]:
    """People write a date on its first row alone, or merge its cells. So with rules and numbers."""
    if rows and OUR_ID.fullmatch(columns.cell(rows[0], "game")):
        return rows
    roles = [role for role in ("date", "time", "game", "rules") if role in columns.roles]
    written_once = [role for role in roles if not _repeats(rows, columns.roles[role])]
    filled = rows[:1]
    for row in rows[1:]:
        above = filled[-1]
        same_game = all(
            columns.cell(row, role) in ("", columns.cell(above, role)) for role in roles
        )
        kept = (columns.roles[role] for role in written_once if same_game or role == "date")
        inherited = {at: above.cells[at] for at in kept if at in above.cells}
        filled.append(row._replace(cells=inherited | row.cells) if inherited else row)
    return filled


def _repeats(rows: list[Row], at: int) -> bool:
    return any(
        at in row.cells and row.cells[at] == below.cells.get(at) for row, below in pairwise(rows)
    )


def _split(sheet: Sheet, columns: Columns, rows: list[Row]) -> Iterator[list[Row]]:
    """An evening's games can be told apart if they follow each other, with the same players."""
    at = columns.roles["player"]
    names = [folded(sheet.read(row, at, read_name)) for row in rows]
    size = len(set(names))
    for start in range(0, len(rows), size):
        if len(set(names[start : start + size])) < size:
            again = next(row for place, row in enumerate(rows) if names[place] in names[:place])
            problem = (
                f"{again.cells[at]} has two scores in what looks like one game:"
                " add a column Game, with a number for each game"
            )
            raise sheet.refusal(again, at, problem)
        yield rows[start : start + size]
