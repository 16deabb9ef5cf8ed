"""Paper games the second time: mended in their file, put right in the scorebook, or exported."""

import json
import time

import pytest

from rollbox.base.errors import RollboxError
from rollbox.scorebook import mending
from rollbox.scorebook.store import Scorebook
from tests.support.games import DAY, NEW_YEAR, store, written

MOVES = (
    "rules classic; date 2022-03-01; players Ann, Bob; points 600; bust; points 4500; points 800"
)
RESULTS = "rules classic; date 2022-03-08; players Ann, Bob; result Ann 10350; result Bob 8200"
SHORT = "rules drop-dead; players Ann, Bob; points 23; points 9"


@pytest.fixture
def games(rollbox):
    keys = ("id", "rules", "scores", "day", "note")
    return lambda: [[game[key] for key in keys] for game in rollbox("export").json]


@pytest.fixture
def scores(rollbox):
    return lambda: [list(game["scores"].values()) for game in rollbox("export").json]


@pytest.mark.parametrize("name", ["games.txt", "games (1).txt"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("points 800", "points 850"),
        ("Bob 8200", "Bob 11000"),
        ("2022-03-01", "2022-03-02"),
        ("2022-03-08", "2022-03-09"),
        ("Bob; points 600", "Rob; points 600"),
        ("Bob; result Ann 10350; result Bob", "Rob; result Ann 10350; result Rob"),
        ("Bob; result Ann 10350", "Bob, Cy; result Cy 50; result Ann 10350"),
        ("classic; date 2022-03-08", "farkle; date 2022-03-08"),
        ("points 9", "points 19"),
    ],
)
def test_a_mended_line_corrects_its_game(rollbox, paper, computer, games, old, new, name):
    mended = [game.replace(old, new) for game in (MOVES, RESULTS, SHORT)]
    computer("fresh")
    rollbox("import", paper(*mended))
    expected = games()

    computer("home")
    rollbox("import", paper(MOVES, RESULTS, SHORT))
    before = games()
    outcome = rollbox("import", paper(*mended, name=name))
    assert outcome.out == "No new games, 1 corrected, 2 here already.\n"
    assert outcome.err.startswith("Corrected ")
    assert [game[0] for game in games()] == [game[0] for game in before]
    assert [game[1:] for game in games()] == [game[1:] for game in expected]
    assert rollbox("import", paper(*mended, name=name)).out == "No new games, 3 here already.\n"


@pytest.mark.parametrize("game", [MOVES, RESULTS])
def test_a_file_of_one_game_is_mended_and_mended_back(rollbox, paper, games, game):
    rollbox("import", paper(game))
    before = games()
    for text in (game[:-3] + game[-3:].replace("00", "50"), game):
        assert rollbox("import", paper(text)).out == "No new games, 1 corrected.\n"
    assert games() == before


def test_a_note_that_is_added_to_the_file_is_taken(rollbox, paper, games):
    rollbox("import", paper(RESULTS))
    rollbox("import", paper(RESULTS.replace("players", "note at the lake; players")))
    assert [game[-1] for game in games()] == ["at the lake"]


@pytest.mark.parametrize(
    ("flag", "after"),
    [("--as-corrections", [[10000, 8000]]), ("--as-new", [[10350, 8200], [10000, 8000]])],
)
def test_what_may_be_another_game_names_both_and_is_chosen(
    rollbox, paper, games, scores, flag, after
):
    rollbox("import", paper(MOVES, RESULTS))
    before = games()
    file = paper(MOVES, RESULTS.replace("10350", "10000").replace("8200", "8000"))
    message = rollbox("import", file).error
    for part in ("games.txt, line 8 (Ann 10000, Bob 8000)", before[1][0], "Ann 10350", flag):
        assert part in message
    assert games() == before
    assert rollbox("import", file, flag).code == 0
    assert scores()[1:] == after
    assert rollbox("import", file).out == "No new games, 2 here already.\n"


def test_a_dated_game_above_an_undated_one_with_the_same_scores_is_another(rollbox, paper, games):
    rollbox("import", paper(SHORT))
    file = paper(SHORT.replace("players", "date 2025-01-01; players"), SHORT)
    assert rollbox("import", file).out == "1 new game, 1 here already.\n"
    assert [game[3] for game in games()] == ["2025-01-01", None]


def test_a_deleted_game_is_called_so_with_the_way_back(rollbox, paper):
    rollbox("import", paper(SHORT))
    rollbox("delete", "last")
    outcome = rollbox("import", paper(SHORT))
    assert outcome.out == "No new games, 1 deleted.\n"
    assert "rollbox delete --undo" in outcome.err


@pytest.mark.parametrize(
    "command",
    [
        ["date", "last", "2021-01-01"],
        ["rename", "Bob", "Rob"],
        ["rename", "Bob", "Cy", "--game", "last"],
    ],
)
def test_neither_its_file_nor_an_export_doubles_or_undoes_a_game_that_was_put_right(
    rollbox, paper, tmp_path, games, zone, command
):
    file = paper(MOVES.replace("03-01", "03-01 19:30"))
    rollbox("import", file)
    rollbox("export", "-o", tmp_path / "before.json")
    rollbox(*command)
    rollbox("export", "-o", tmp_path / "after.json")
    right = games()
    zone("TYO-9")
    outcome = rollbox("import", file, tmp_path / "before.json", tmp_path / "after.json")
    assert (outcome.out, games()) == ("No new games, 3 here already.\n", right)


def test_an_export_keeps_two_merged_seats_one_person(rollbox, paper, computer, tmp_path):
    rollbox("import", paper(SHORT))
    rollbox("rename", "Ann", "Bob", "--merge")
    figures = rollbox("stats", "--json").json
    rollbox("export", "-o", tmp_path / "games.json")
    computer("new")
    rollbox("import", tmp_path / "games.json")
    assert rollbox("stats", "--json").json == figures


def test_scores_and_notes_are_changed_and_each_change_is_taken_back_alone(rollbox, paper, games):
    rollbox("import", paper(RESULTS))
    with Scorebook.open() as book:
        mending.correct_scores(book, "last", {"Ann": 1000, "Bob": 8200})
        mending.set_note(book, "last", "  at the   lake ")
    assert rollbox("import", paper(RESULTS)).out == "No new games, 1 here already.\n"
    rollbox("import", paper(RESULTS.replace("8200", "8250")))
    assert games()[0][2:] == [{"Ann": 1000, "Bob": 8250}, "2022-03-08", "at the lake"]
    assert rollbox("show", "last", "--json").json["winners"] == ["Bob"]

    with Scorebook.open() as book:
        ann, note, bob = mending.changes(book, book.find("last"))
        mending.take_back(book, "last", ann.id)
        assert games()[0][2:] == [{"Ann": 10350, "Bob": 8250}, "2022-03-08", "at the lake"]
        for change in (note, bob):
            mending.take_back(book, "last", change.id)
        with pytest.raises(RollboxError, match="taken back already"):
            mending.take_back(book, "last", bob.id)
    rollbox("import", paper(RESULTS.replace("8200", "8250")))
    assert games()[0][2:] == [{"Ann": 10350, "Bob": 8200}, "2022-03-08", ""]


def test_a_devices_game_takes_a_note_and_no_other_scores(rollbox, games):
    store(written(SHORT))
    with Scorebook.open() as book:
        mending.set_note(book, "1", "Ann's birthday")
        with pytest.raises(RollboxError, match="correct it there"):
            mending.correct_scores(book, "1", {"Ann": 1, "Bob": 2})
    store(written(SHORT + "9", revision=1))
    assert games()[0][2:] == [{"Ann": 23, "Bob": 99}, None, "Ann's birthday"]


def test_two_computers_that_read_one_file_before_and_after_it_was_mended_have_one_game(
    rollbox, paper, computer, games
):
    mended, paths = RESULTS.replace("8200", "8250"), {}
    for name, texts in (("a", [RESULTS, mended]), ("b", [mended])):
        paths[name] = computer(name)
        for text in texts:
            rollbox("import", paper(text))
    rollbox("date", "last", "2021-01-01")
    found = []
    for here, there in ("ba", "ab"):
        computer(here)
        assert rollbox("import", paths[there], "--json").json["new_games"] == 0
        found.append(games())
    assert found[0] == found[1]
    assert [game[2:4] for game in found[0]] == [[{"Ann": 10350, "Bob": 8250}, "2021-01-01"]]


@pytest.mark.parametrize("game", [MOVES, RESULTS])
@pytest.mark.parametrize("unions", [("ab", "ba"), ("ba", "ab")])
def test_two_computers_that_each_read_one_version_of_a_file_keep_the_later(
    rollbox, paper, computer, games, game, unions
):
    paths, mended = {}, game[:-2] + "50"
    for name, text in (("a", game), ("b", mended)):
        paths[name] = computer(name)
        rollbox("import", paper(text, SHORT))
    expected = [each[1:] for each in games()]
    for here, there in unions:
        computer(here)
        assert rollbox("import", paths[there], "--json").json["new_games"] == 0
        assert [each[1:] for each in games()] == expected
        assert rollbox("import", paper(mended, SHORT)).out == "No new games, 2 here already.\n"


def test_a_correction_that_was_taken_back_can_be_added_as_the_other_game_that_it_was(
    rollbox, paper, scores
):
    rollbox("import", paper(SHORT))
    rollbox("import", file := paper(SHORT + "9"), "--as-corrections")
    with Scorebook.open() as book:
        (change,) = mending.changes(book, book.find("last"))
        mending.take_back(book, "last", change.id)
    assert rollbox("import", file, "--as-new").out == "1 new game.\n"
    assert (rollbox("import", file).code, scores()) == (0, [[23, 9], [23, 99]])


def test_the_scores_export_corrects_a_game_of_results_and_no_other(rollbox, paper, games, tmp_path):
    rollbox("import", paper(MOVES, RESULTS.replace("players", "note snow; players")))
    rollbox("rename", "Bob", "Rob")
    sheet = rollbox("export", "--format", "scores").out
    (tmp_path / "s.csv").write_text(sheet.replace(",800,", ",850,").replace(",8200,", ",8250,"))
    outcome = rollbox("import", tmp_path / "s.csv")
    assert outcome.out == "No new games, 1 corrected, 1 here already.\n"
    assert "Rob 800 [written], keeps its scores." in outcome.err
    rollbox("rename", "Bob", "Bob")
    assert [(game[2]["Bob"], game[4]) for game in games()] == [(800, ""), (8250, "snow")]


def test_a_game_that_came_by_json_is_known_by_its_file_and_can_be_mended_there(
    rollbox, paper, computer, games, tmp_path
):
    rollbox("import", paper(MOVES, RESULTS))
    rollbox("date", "last", "2022-04-01")
    rollbox("rename", "Bob", "Rob")
    rollbox("export", "-o", tmp_path / "games.json")
    computer("new")
    rollbox("import", tmp_path / "games.json")
    assert rollbox("import", paper(MOVES, RESULTS)).out == "No new games, 2 here already.\n"
    assert rollbox("import", paper(MOVES, RESULTS.replace("10350", "10300"))).code == 0
    assert [game[2:4] for game in games()] == [
        [{"Ann": 5100, "Rob": 800}, "2022-03-01"],
        [{"Ann": 10300, "Rob": 8200}, "2022-04-01"],
    ]


@pytest.mark.parametrize("mended", [RESULTS, RESULTS.replace("8200", "8250")])
def test_edits_can_be_taken_back_after_a_trip_through_json_and_a_copy(
    rollbox, paper, computer, games, tmp_path, mended
):
    computer("home")
    rollbox("import", paper(RESULTS))
    before = games()
    rollbox("import", paper(mended))
    rollbox("rename", "Bob", "Rob")
    rollbox("export", "-o", tmp_path / "games.json")
    away = computer("away")
    rollbox("import", tmp_path / "games.json")
    computer("home")
    assert rollbox("import", away).out == "No new games, 1 here already.\n"
    rollbox("rename", "Bob", "Bob")
    with Scorebook.open() as book:
        for change in mending.changes(book, book.find("last")):
            mending.take_back(book, "last", change.id)
    assert games() == before


def test_a_date_is_mended_in_the_scores_export_but_an_old_export_undoes_nothing(
    rollbox, paper, games
):
    rollbox("import", paper(RESULTS))
    rollbox("date", "last", "2022-03-09")
    old = rollbox("export", "--format", "scores").out
    rollbox("date", "last", "2022-03-10")
    for sheet, day in ((old, "2022-03-10"), (old.replace("03-09", "03-11"), "2022-03-11")):
        rollbox("import", paper(sheet, name="scores.csv"))
        assert [game[3] for game in games()] == [day]


def test_many_equal_games_stay_as_many(rollbox, paper):
    file = paper(*[SHORT] * 300)
    assert rollbox("import", file).out == "300 new games.\n"
    assert rollbox("import", file).out == "No new games, 300 here already.\n"


def test_a_game_that_a_device_plays_later_is_not_the_equal_one_on_paper(rollbox, paper, scores):
    rollbox("import", paper(SHORT))
    tomorrow = int(time.time()) + DAY
    assert store(written(SHORT, time=tomorrow), synced_at=tomorrow).new == 1
    assert scores() == [[23, 9]] * 2


@pytest.mark.parametrize("game", [MOVES, RESULTS])
def test_a_deleted_game_that_is_mended_in_its_file_stays_deleted(rollbox, paper, scores, game):
    rollbox("import", paper(game, SHORT))
    rollbox("delete", rollbox("export").json[0]["id"])
    outcome = rollbox("import", paper(game[:-2] + "50", SHORT))
    assert outcome.out == "No new games, 1 here already, 1 deleted.\n"
    assert "rollbox delete --undo" in outcome.err
    assert scores() == [[23, 9]]
    rollbox("delete", "--undo")
    assert scores()[0][1] in (850, 8250)


@pytest.mark.parametrize("unions", [("ab", "ba"), ("ba", "ab")])
def test_nor_does_a_union_bring_it_back(rollbox, paper, computer, scores, unions):
    paths = {}
    for name, text in (("a", RESULTS.replace("8200", "8250")), ("b", RESULTS)):
        paths[name] = computer(name)
        rollbox("import", paper(text))
    rollbox("delete", "last")
    for here, there in unions:
        computer(here)
        rollbox("import", paths[there])
        assert scores() == []


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        (",Bob,8200", ",Rob,8200", "names"),
        (",Bob,9,", ",Rob,9,", "names"),
        ("2023-01-02", "2022-12-25", "date"),
        (",Bob,9,", ",Bob,19,", "scores"),
        (",Bob,8200", ",Bob,10350", "scores"),
        (",classic,", ",farkle,", "rules"),
    ],
)
def test_a_change_in_the_scores_export_that_is_not_taken_is_told(
    rollbox, paper, games, old, new, kept
):
    store(written(SHORT, time=NEW_YEAR + DAY + DAY // 2))
    rollbox("import", paper(RESULTS))
    before, sheet = games(), rollbox("export", "--format", "scores").out
    assert rollbox("import", paper(sheet, name="s.csv")).err == ""
    changed = paper(sheet.replace(old, new), name="s.csv")
    assert f"keeps its {kept}." in rollbox("import", changed).err
    assert games() == before


@pytest.mark.parametrize("order", [("json", "old"), ("old", "json")])
@pytest.mark.parametrize("taken_back", [False, True])
def test_a_json_export_stands_over_an_older_copy(
    rollbox, paper, computer, games, tmp_path, monkeypatch, order, taken_back
):
    def put_right(number):
        monkeypatch.setattr(time, "time", lambda: NEW_YEAR + (500 + number) * DAY)
        with Scorebook.open() as book:
            for game in ids:
                mending.date_games(book, game, f"2021-01-0{number}")
                mending.set_note(book, game, f"note {number}")
            mending.correct_scores(book, ids[0], {"Ann": 10350, "Bob": number})

    def take_all_back():
        with Scorebook.open() as book:
            for game in ids:
                for change in mending.changes(book, book.find(game)):
                    mending.take_back(book, game, change.id)

    home = computer("home")
    rollbox("import", paper(RESULTS))
    store(written(SHORT))
    untouched = sorted(games())
    ids = [game["id"] for game in rollbox("export").json]
    put_right(1)
    rollbox("export", "--format", "copy", "-o", tmp_path / "old")
    take_all_back() if taken_back else put_right(2)
    rollbox("export", "-o", tmp_path / "json")
    right = sorted(games())

    computer("new")
    for name in order:
        rollbox("import", tmp_path / name)
    assert sorted(games()) == right
    rollbox("import", home)
    assert sorted(games()) == right
    take_all_back()
    assert sorted(games()) == untouched


def test_a_paper_game_that_proves_to_be_a_devices_is_still_found_by_its_id(rollbox, paper):
    rollbox("import", paper(SHORT))
    on_paper = rollbox("show", "last", "--json").json["id"]
    store(written(SHORT))
    assert rollbox("show", on_paper, "--json").json["id"] == "3fa9c1d2-1"


@pytest.mark.parametrize("edits", [[], {"note": "x"}, {"dating": [7]}, {"note": ["f" * 25]}])
def test_an_export_with_wrong_edits_is_refused(rollbox, paper, edits):
    store(written(SHORT))
    (game,) = rollbox("export").json
    assert "wrong 'edits'" in rollbox("import", paper(json.dumps(game | {"edits": edits}))).error
