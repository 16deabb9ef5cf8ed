import csv
import io
import json

import pytest

from rollbox.base.errors import RollboxError
from rollbox.text import cells
from rollbox.text.json_list import MAX_ITEM, items
from rollbox.text.results import results_game
from rollbox.text.transcript import format_game, parse, parse_games
from rollbox_core.games import preset

HEAD = "rules classic\nplayers Ann, Bob\n"
LONG = "Great-Grandmother Josephine of Aberdeen!"


def test_the_highest_result_wins_and_equal_ones_share():
    text = "rules classic\nplayers Ann, Bob, Cy\nresult cy 0\nresult Bob 10,351\nresult Ann 10351"
    written = parse(text)
    assert (written.of_results, written.moves, written.game.finished) == (True, [], True)
    assert (written.game.totals, written.game.winners()) == ([10351, 10351, 0], [0, 1])


@pytest.mark.parametrize("note", ["at the lake", "game #3", "# 3 # 4 #", r"\u{41}", "é" * 200])
def test_results_and_a_note_are_read_as_they_were_written(note):
    game = results_game(preset("drop-dead"), {LONG: 23, "Player 2": 9})
    read = parse(format_game(game.setup, [], None, note, game.totals))
    assert (read.note, read.game.players, read.game.totals) == (note, [LONG, "Player 2"], [23, 9])


def test_a_game_of_moves_takes_a_note_and_long_names():
    written = parse(f"rules classic\nnote: wet  day # aside\nplayers Ann\njoin {LONG}\npoints 600")
    assert (written.note, written.of_results) == ("wet day", False)
    assert written.game.players == ["Ann", LONG]


def test_a_date_below_results_is_the_next_games():
    game = HEAD + "result Ann 1\nresult Bob 2\n"
    games = parse_games(f"{game}date 2025-03-08\n{game}", "paper")
    assert [str(written.when) for written in games] == ["None", "2025-03-08"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("result Ann 1", "line 1: Bob has no result"),
        ("result Ann 1\nresult ann 2", "line 4: Ann has a result already"),
        ("result Ann -50", "line 3: a final score cannot be -50"),
        ("result Ann", "line 3: 'result' takes a name and a number"),
        ("result Cy 5", "line 3: unknown player 'Cy'"),
        ("bust\nresult Ann 1", "line 4: a game has results or moves"),
        ("result Ann 1\nbust", "line 4: a game has results or moves"),
        ("bust\nnote late", "line 4: 'note' is out of place"),
        ("note one\nnote two", "line 4: 'note' is out of place"),
        ("note " + "x" * 201, "line 3: this note is too long"),
        ("note \x1b[2J", "line 3: this note holds a control character"),
        (f"join {LONG}!", "line 3: .* 40 characters at most"),
        ("date yesterday", "line 3: 'yesterday' will be another day"),
        ("bust\n" * 8001 + "nonsense", "line 1: this game is too long"),
        ("throw " + "1 " * 5000, "line 3: this line is too long"),
    ],
    ids=lambda value: value[:24],
)
def test_a_wrong_line_is_named(lines, message):
    with pytest.raises(RollboxError, match=message):
        parse(HEAD + lines)


def test_json_entries_of_any_size_up_to_the_limit_are_read():
    values = [{"a": "é" * size, "b": [False] * size} for size in (0, 340, 682, 70_000)]
    text = "[\n" + ",\n".join(map(json.dumps, values)) + "\n]"
    assert list(items(text, "x")) == list(enumerate(values, start=2))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{},\n{"id":[' + "{}," * MAX_ITEM + "{}]}]", "line 2: this is too large for a game"),
        ('["' + "x" * MAX_ITEM + '"]', "line 1: this is too large for a game"),
        ('[{},\n{"id":\n?' + " " * MAX_ITEM, "line 3: this is not whole JSON"),
        ('[{"id": "cut', "line 1: this is not whole JSON"),
        ("[{}\n{}]", "line 2: this is not whole JSON"),
        ("[" * 9999, "line 1: this is not whole JSON"),
    ],
    ids=lambda value: value[:24],
)
def test_json_that_is_too_large_or_not_whole_is_refused(text, message):
    with pytest.raises(RollboxError, match=message):
        list(items(text, "x"))


@pytest.mark.parametrize("name", ["=1+1", "a;=1+1;", 'a; "@b', "a;\uff1d1", "'-1", "a;b"])
@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_and_each_reads_back(name, separator):
    game = results_game(preset("classic"), {name: 1})
    written = format_game(game.setup, [], None, name, game.totals)
    row = [cells.as_text(name), cells.as_json([name]), cells.as_written_game(written)]
    file = io.StringIO()
    csv.writer(file).writerow(["id", *row])
    file.seek(0)
    starts = {
        cell.lstrip(' "')[:1] for line in csv.reader(file, delimiter=separator) for cell in line
    }
    assert not starts & set("=+-@\uff1d")
    read = parse(row[2])
    assert [cells.from_text(row[0]), *json.loads(row[1]), read.note, *read.game.players] == [
        name
    ] * 4
