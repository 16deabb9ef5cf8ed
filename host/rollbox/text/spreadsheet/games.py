"""The games in a spreadsheet, which has a row for each game or for each player of each game."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TypeVar

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.text.dates import When, read_written_date, reader_of_dates
from rollbox.text.names import folded, name_meant, read_name
from rollbox.text.results import read_note, results_game
from rollbox.text.rules_file import NamedSets, rules_labelled
from rollbox.text.spreadsheet.columns import (
    HOW_TO_LAY_OUT,
    find_headings,
    is_no_score,
    read_columns,
    role_of,
)
from rollbox.text.spreadsheet.grouping import OUR_ID, rows_of_each_game
from rollbox.text.spreadsheet.scores import ScoreRows
from rollbox.text.spreadsheet.sheet import Row, Sheet, rows_named
from rollbox.text.transcript import Transcript
from rollbox_core.errors import Refused
from rollbox_core.names import MAX_PLAYERS
from rollbox_core.rules import Rules

StoredRules = Callable[[str], Rules | None]
"""The rules of the game with this id, if the scorebook has it."""

_Value = TypeVar("_Value")
_YES = re.compile(r"1|x|y|yes|true|w|won|win|winner|\*|\u2713|\u2714", re.IGNORECASE)
_NO = re.compile(r"0|n|no|false|l|lost|-", re.IGNORECASE)
_TIE = re.compile(r"tied?|drawn?|shared|both|all", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"\s*[,;&/+]\s*|\s+and\s+")


def games_in(
    sheets: Sequence[Sheet],
    label: str,
    rules: Rules,
    named: NamedSets | None = None,
    stored: StoredRules = lambda game_id: None,
) -> Iterator[Transcript]:
    """Games of results, under `rules` unless a cell names others."""
    rules_of = cache(lambda text: rules_labelled(text, rules, named) if text else rules)
    count = 0
    for sheet, headings in _tables(sheets, label):
        for game in _Table(sheet, headings, rules_of).games(stored):
            count += 1
            yield game
    if not count:
        raise RollboxError(f"{label} has headings, but no final scores beneath them")


def _tables(sheets: Sequence[Sheet], label: str) -> list[tuple[Sheet, Row]]:
    """Beside a sheet with dates, one with none is a summary, whose figures are not games."""
    tables = [(sheet, row) for sheet in sheets if (row := find_headings(sheet.rows))]
    if not tables:
        raise RollboxError(f"{label} has no table of scores: {HOW_TO_LAY_OUT}")
    dated = [table for table in tables if "date" in map(role_of, table[1].cells.values())]
    taken = {sheet.label for sheet, _ in dated or tables}
    for sheet in sheets:
        if sheet.rows and sheet.label not in taken:
            note(f"{sheet.label} is left out: it has no table of games with a Date column.")
    return dated or tables


class _Table:
    def __init__(self, sheet: Sheet, headings: Row, rules_of: Callable[[str], Rules]) -> None:
        self._sheet, self._rules_of = sheet, rules_of
        # Headings come again at the top of a printed page, or where two files were joined.
        rows = [r for r in sheet.rows if r.number > headings.number and r.cells != headings.cells]
        self._columns = read_columns(sheet, headings, rows, self._names_rules)
        self._spellings: dict[str, str] = {}
        self._scores = ScoreRows(sheet, headings, rows, self._columns)
        self._date_of = reader_of_dates(
            self._columns.cell(row, "date") for row in self._scores.rows
        )

    def games(self, stored: StoredRules) -> Iterator[Transcript]:
        unfinished, undated, any_dated = 0, [], False
        for rows in rows_of_each_game(self._sheet, self._columns, self._scores.rows, self._when):
            scores = self._scores_of(rows)
            game_id = self._columns.cell(rows[0], "game")
            game_id = game_id if OUR_ID.fullmatch(game_id) else ""
            if not is_no_score(self._columns.cell(rows[0], "date")):
                any_dated = True
            elif any_dated and not game_id:
                undated.append(rows[0].number)
            if game_id and (rules := stored(game_id)):  # the scorebook knows how it ended
                yield self._game(rows, scores, game_id, rules)
            elif game_id and "place" in self._columns.roles and not self._with(rows, "place"):
                unfinished += 1
            else:
                self._check_winners(rows, scores)
                yield self._game(rows, scores, game_id)
        if undated:
            note(
                f"{self._sheet.label} has no date in {rows_named(undated)}. If the date above is"
                " meant, write it there too."
            )
        if unfinished:
            note(f"{self._sheet.label}: unfinished games are left out: {unfinished:,}.")

    def _game(
        self, rows: list[Row], scores: dict[str, int], game_id: str, rules: Rules | None = None
    ) -> Transcript:
        """A stored game keeps its `rules` under their name, whatever that now means."""
        name = self._columns.cell(rows[0], "rules").partition(" (")[0]
        if not rules or name not in ("", rules.name):
            rules = self._read(rows[0], "rules", self._rules_of)
        game = results_game(rules, scores)
        return Transcript(
            [], game, [], rows[0].number, self._when(rows[0]), self._note(rows), game_id
        )

    def _note(self, rows: list[Row]) -> str:
        """A game's rows may each have the same note, or one of their own."""
        noted = self._with(rows, "note")
        joined = "; ".join(dict.fromkeys(self._read(row, "note", read_note) for row in noted))
        return self._read(noted[-1], "note", lambda _: read_note(joined)) if noted else ""

    def _scores_of(self, rows: list[Row]) -> dict[str, int]:
        scores = {}
        for row in rows:
            for at in self._columns.scores:
                if not is_no_score(row.cells.get(at, "")):
                    name = self._columns.players.get(at) or self._player(row)
                    scores[name] = self._scores.score(row, at)
                    if len(scores) > MAX_PLAYERS:
                        problem = f"this game has too many players: the limit is {MAX_PLAYERS}"
                        raise self._sheet.refusal(row, at, problem)
        return scores

    def _player(self, row: Row) -> str:
        """As the sheet first spells them, whatever the letter case further down."""
        name = self._read(row, "player", read_name)
        return self._spellings.setdefault(folded(name), name)

    def _when(self, row: Row) -> When | None:
        if is_no_score(self._columns.cell(row, "date")):
            return None
        when = self._read(row, "date", self._date_of)
        if self._columns.cell(row, "time"):
            return self._read(row, "time", lambda time: read_written_date(f"{when} {time}"))
        return when

    def _check_winners(self, rows: list[Row], scores: dict[str, int]) -> None:
        best = [name for name, score in scores.items() if score == max(scores.values())]
        for row in self._with(rows, "winner"):
            self._read(row, "winner", partial(self._check_winner, row, scores, best))

    def _check_winner(self, row: Row, scores: dict[str, int], best: list[str], text: str) -> None:
        if not text or _NO.fullmatch(text) or (_TIE.fullmatch(text) and len(best) > 1):
            return
        if not self._columns.players and _YES.fullmatch(text):
            text = self._player(row)
        names = [text] if name_meant(text, scores) else _BETWEEN_NAMES.split(text[:500])
        if not (self._columns.players or any(name_meant(name, scores) for name in names)):
            return  # true or false, in some other language
        if not all(name_meant(name, best) for name in names):
            raise RollboxError(
                f"the winner is given as {text[:40]!r}, but {best[0]} has the highest score:"
                " put a score right, or empty this cell"
            )

    def _with(self, rows: list[Row], role: str) -> list[Row]:
        at = self._columns.roles.get(role)
        return [row for row in rows if at in row.cells]

    def _names_rules(self, text: str) -> bool:
        try:
            self._rules_of(text)
        except (Refused, RollboxError):
            return False
        return True

    def _read(self, row: Row, role: str, read: Callable[[str], _Value]) -> _Value:
        return self._sheet.read(row, self._columns.roles.get(role, -1), read)
