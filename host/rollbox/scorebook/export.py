"""Games as JSON or CSV, written one at a time so that any number fit in memory."""

import codecs
import csv
import json
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from rollbox.scorebook.rule_sets import rules_label
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame
from rollbox.text.cells import as_json, as_text, as_written_game

# Promised to scripts.
CSV_COLUMNS = (
    *("id", "rules", "finished", "scores", "winners", "transcript"),
    *("played_at", "synced_at", "device", "real_dice", "computers", "problem"),
)
SCORES_COLUMNS = ("game", "date", "rules", "player", "score", "place", "won")


def write(book: Scorebook, selection: Selection, form: str, file: BinaryIO) -> None:
    """`form` is "json", "csv", "scores", or "copy", which has everything."""
    if form == "copy":
        book.write_copy(file)
        return
    games = book.games(selection)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    out = codecs.getwriter("utf-8-sig" if form == "scores" else "utf-8")(file)
    if form == "json":
        out.write("[")
        filing = book.filing()
        for number, game in enumerate(games):
            entry = game.in_full() | {"edits": book.dossier(game.key, filing).stamps}
            out.write(("," if number else "") + "\n" + json.dumps(entry))
        out.write("\n]\n")
    elif form == "csv":
        csv.writer(out, lineterminator="\n").writerows(_game_rows(games))
    else:
        csv.writer(out).writerows(_score_rows(games))


def _game_rows(games: Iterable[StoredGame]) -> Iterator[Iterable[object]]:
    yield CSV_COLUMNS
    for game in games:
        values = game.in_full()
        yield [_cell(column, values[column]) for column in CSV_COLUMNS]


def _cell(column: str, value: object) -> str:
    if isinstance(value, str):
        return as_written_game(value) if column == "transcript" else as_text(value)
    return "" if value is None else as_json(value)


def _score_rows(games: Iterable[StoredGame]) -> Iterator[Iterable[object]]:
    """Only a game that someone won is won or lost."""
    yield SCORES_COLUMNS
    for game in games:
        date = game.when() if game.dating.by else ""
        rules, decided = as_text(rules_label(game.play.rules)), any(s.won for s in game.seats)
        for seat in game.seats:
            won = int(seat.won) if decided else ""
            yield game.id, date, rules, as_text(seat.name), seat.total, seat.place, won
