"""`rollbox import` of written games and of exports."""

import io
import json
from pathlib import Path

import pytest

from rollbox.scorebook.intake import files
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.store import Scorebook
from rollbox_core.game import Setup
from rollbox_core.record_writer import MAX_MOVES
from tests.support.games import DAY, NEW_YEAR, evenings, record_of, store, written

ANN_WINS = "rules classic; players Ann, Bob; points 5000; points 400"
BOB_WINS = "rules classic; players Ann, Bob; points 400; points 5000; bust"


def on(day, game=ANN_WINS):
    return game.replace("; players", f"; date {day}; players")


def days(rollbox):
    """Of each game, oldest first, as the spreadsheet has them."""
    rows = [line.split(",") for line in rollbox("export", "--format", "scores").out.splitlines()]
    return list({row[0]: row[1] for row in rows[1:]}.values())


def test_a_file_of_games_is_added_once_in_order_of_their_dates(rollbox, paper):
    file = paper(on("24 Dec 2022 19:30"), "date 2022-12-01;" + BOB_WINS, ANN_WINS)
    assert rollbox("import", file).out == "3 new games.\n"
    assert days(rollbox) == ["2022-12-01", "2022-12-24 19:30", ""]
    before = rollbox("export").json
    assert rollbox("import", file, file, "--json").json == {
        "new_games": 0,
        "corrected_games": 0,
        "flagged_games": [],
        "known_games": 6,
        "deleted_games": 0,
    }
    assert rollbox("export").json == before


def test_a_written_game_has_the_same_id_on_every_computer(rollbox, paper, computer):
    ids = []
    for name, text in (("a", ANN_WINS), ("b", "# Boxing Day;" + ANN_WINS.replace("; ", ";;  "))):
        computer(name)
        rollbox("import", paper(text))
        ids.append(rollbox("show", "last", "--json").json["id"])
    assert ids[0] == ids[1]


def test_equal_games_in_one_file_are_several_and_a_file_that_grew_adds_its_new_ones(rollbox, paper):
    assert rollbox("import", paper(ANN_WINS, ANN_WINS)).out == "2 new games.\n"
    grown = paper(ANN_WINS, BOB_WINS, ANN_WINS, ANN_WINS)
    assert rollbox("import", grown).out == "2 new games, 2 here already.\n"


def test_equal_games_on_different_days_are_two_and_a_date_added_later_is_taken(rollbox, paper):
    rollbox("import", paper(ANN_WINS))
    assert rollbox("import", paper(on("2022-03-01")), "--json").json["new_games"] == 0
    assert rollbox("import", paper(on("2022-03-02"), name="next.txt")).out == "1 new game.\n"
    assert days(rollbox) == ["2022-03-01", "2022-03-02"]


@pytest.mark.parametrize("synced_first", [True, False])
def test_a_game_that_also_comes_by_sync_is_one_game_with_the_papers_date(
    rollbox, paper, synced_first
):
    file = paper(on("2022-12-24"))
    if synced_first:
        store(written(ANN_WINS))
    else:
        rollbox("import", file)
        assert store(written(ANN_WINS)) == Added()
    assert rollbox("import", file, "--json").json["new_games"] == 0
    assert [game["id"] for game in rollbox("export").json] == ["3fa9c1d2-1"]
    assert days(rollbox) == ["2022-12-24"]


def test_what_show_prints_is_that_game_whatever_has_been_renamed(rollbox, paper):
    store(*evenings(12))
    rollbox("rename", "Ann", "Annie")
    shown = [rollbox("show", number).out for number in range(1, 13)]
    assert rollbox("import", paper(*shown)).out == "No new games, 12 here already.\n"


def test_a_deleted_or_renamed_game_is_not_imported_again(rollbox, paper):
    file = paper(ANN_WINS, BOB_WINS)
    rollbox("import", file)
    rollbox("delete", "last")
    rollbox("rename", "Bob", "Cy", "--game", "last")
    assert rollbox("import", file, "--json").json["new_games"] == 0
    assert [game["scores"] for game in rollbox("export").json] == [{"Ann": 5000, "Cy": 400}]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("rules classic; players Ann; pionts 50", "line 7: "),
        ("rules classic; players Ann; points 70", "line 7: "),
        (on("03/04/2022"), "line 6: '03/04/2022' could be 2022-03-04 or 2022-04-03"),
        (on("2999-01-01"), "line 6: '2999-01-01' is in the future"),
        ("rules classic; players Ann", "line 5: this game has no moves"),
        (
            "rules classic; players Ann" + "; bust" * (MAX_MOVES + 2),
            "line 5: this game is too long",
        ),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named_and_no_file_adds_anything(rollbox, paper, bad, message):
    both = paper(BOB_WINS, name="good.txt"), paper(ANN_WINS, bad, name="bad.txt")
    assert f"bad.txt, {message}" in rollbox("import", *both).error
    assert rollbox("export").json == []
    assert "there is no player" in rollbox("stats", "--player", "Ann").error


def test_a_game_that_stops_early_is_pointed_out(rollbox, paper):
    outcome = rollbox("import", paper(ANN_WINS, "rules classic; players Ann, Bob; points 600"))
    assert "count as abandoned: line 5" in outcome.err
    assert rollbox("stats", "--json").json["abandoned"] == 1


def test_final_scores_alone_give_a_result_and_no_turns(rollbox, paper):
    rollbox("import", paper("rules classic; players Ann, Bob; total Ann 4950; total Bob 800; end"))
    ann, _ = rollbox("stats", "--json").json["five_thousand"][0]["players"]
    assert (ann["wins"], ann["turns"], ann["points_per_turn"]) == (1, 0, None)
    assert "Ann 1 1 of 1 - - - 0 0" in " ".join(rollbox("stats").out.split())
    assert [rollbox(*words).code for words in (["review", "last"], ["report", "-o", "-"])] == [0, 0]


def test_written_throws_are_no_evidence_about_the_devices_dice(rollbox, paper):
    rollbox("import", paper("rules drop-dead; players Ann; throw 66666; throw 22555"))
    assert rollbox("stats", "--json").json["drop_dead"]["best"] == 30
    with Scorebook.open() as book:
        assert sum(book.dice_counts().faces) == 0


def test_standard_input_and_the_limit_on_size(rollbox, paper, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(paper(ANN_WINS).read_bytes())))
    assert rollbox("import", "-").out == "1 new game.\n"
    large = paper("")
    with large.open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    assert "the limit is 32 MiB" in rollbox("import", large).error


def test_the_csv_export_is_refused_with_the_way_out(rollbox, tmp_path):
    rollbox("export", "--format", "csv", "-o", tmp_path / "games.csv")
    assert "--format json" in rollbox("import", tmp_path / "games.csv").error


def test_a_backup_of_a_device_is_refused_with_the_way_out(rollbox):
    backup = Path(__file__).parents[2] / "samples/backup-1.zip"
    assert "rollbox restore" in rollbox("import", backup).error


@pytest.fixture
def exported(rollbox, paper, computer, tmp_path):
    """A bit of everything, exported from one computer. The test starts on another."""
    computer("old")
    joins = "rules classic; players Ann; total Ann 900; join Cy; points 4100; points 500"
    game = written(ANN_WINS)
    lying = record_of(game.setup, game.moves, 14, finished=True, totals=[1, 2])
    house = Setup(game.setup.rules.changed({"ending": "first"}, "Gran's"), ["Zoë", "A\u200bl"])
    store(
        *evenings(12), written(joins, 13, revision=2), lying, record_of(house, game.moves[:1], 15)
    )
    rollbox("import", paper(on("2022-12-24", BOB_WINS), "rules drop-dead; players Cy; points 3"))
    rollbox("date", "13", "2023-02-01 20:00")
    rollbox("export", "-o", tmp_path / "games.json")
    games, figures = rollbox("export").json, rollbox("stats", "--json").json
    computer("new")
    return tmp_path / "games.json", games, figures


def test_an_export_gives_another_computer_the_same_games_and_figures(rollbox, exported):
    file, games, figures = exported
    assert rollbox("import", file, "--json").json["new_games"] == 17
    assert rollbox("export").json == games
    assert rollbox("stats", "--json").json == figures
    assert rollbox("import", file).out == "No new games, 17 here already.\n"


def test_games_from_an_export_are_not_doubled_by_a_sync_and_take_its_corrections(rollbox, exported):
    rollbox("import", exported[0])
    assert store(*evenings(12)) == Added()
    assert store(written(ANN_WINS, 20)) == Added(new=1)
    rollbox("export", "-o", exported[0])
    assert store(written(BOB_WINS, 20, revision=1), synced_at=NEW_YEAR + 500 * DAY).revised == 1
    assert rollbox("import", exported[0], "--json").json["corrected_games"] == 0
    assert rollbox("show", "20", "--json").json["winners"] == ["Bob"]


def test_the_releases_export_is_read(rollbox, tmp_path):
    sample = Path(__file__).parent / "samples/schema-1.json"
    games = json.loads(sample.read_text(encoding="utf-8"))["export"]
    (tmp_path / "old.json").write_text(json.dumps(games, indent=2), encoding="utf-16")
    rollbox("import", tmp_path / "old.json")
    assert [{key: game[key] for key in games[0]} for game in rollbox("export").json] == games


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Bob": 400', '"Bob": 450', "line 3: the result of game 3fa9c1d2-2 is not"),
        ("points 400", "points x", "line 3: its transcript, line 4"),
        ('"3fa9c1d2-2"', '"two"', "line 3: id 'two' is not like"),
        ('"Bob": 400}', '"Bob": 400', "this is not whole JSON"),
        ("\n]", "", "this is not whole JSON"),
        ("\n]", ", 5]", "line 3: this is not a game"),
        ('"device"', '"gadget"', "line 2: this game lacks 'device'"),
        ("+00:00", "", "line 2: '2024-02-05T00:00:00' is not a time"),
    ],
)
def test_a_spoilt_export_adds_nothing(rollbox, computer, tmp_path, old, new, message):
    store(written("rules drop-dead; players Ann; points 7"), written(ANN_WINS, 2))
    (tmp_path / "x.json").write_text(rollbox("export").out.replace(old, new))
    computer("new")
    assert message in rollbox("import", tmp_path / "x.json").error
    assert rollbox("export").json == []
