"""`rollbox history`, `show`, `export` and `paths`."""

import csv
import io
import json
from datetime import datetime

import pytest

from rollbox.text import transcript
from rollbox_core.game import Setup
from tests.support.games import evenings, record_of, store, written

SOLO = "rules drop-dead; players Ann; points 7"
AWKWARD = ["=1+1", "<b>", '"Zoë"', "[red]x[/]", "-1;@a"]


def local(moment):
    return int(datetime.fromisoformat(moment).timestamp())


def test_history_lists_the_newest_first_and_invents_no_date(rollbox):
    store(
        written(
            "rules drop-dead; players Ann, Bob; points 1; points 9",
            1,
            time=local("2024-05-06 20:15"),
        ),
        written("rules classic; set opening 0; players Ann, Bob; points 50", 2),
        synced_at=local("2024-06-07 08:09"),
    )
    assert [" ".join(line.split()) for line in rollbox("history").out.splitlines()[1:]] == [
        "3fa9c1d2-2 before 2024-06-07 08:09 1 classic (opening 0) Ann 50, Bob 0 [abandoned]",
        "3fa9c1d2-1 2024-05-06 20:15 drop-dead Bob 9 (won), Ann 1",
    ]
    undated, dated = rollbox("history", "--json").json
    assert undated["played_at"] is None
    assert datetime.fromisoformat(undated["synced_at"]).timestamp() == local("2024-06-07 08:09")
    assert datetime.fromisoformat(dated["played_at"]).timestamp() == local("2024-05-06 20:15")


def test_history_says_when_there_is_more(rollbox):
    store(*(written(SOLO, number) for number in range(1, 6)))
    outcome = rollbox("history", "--limit", 2, "--json")
    assert [game["id"] for game in outcome.json] == ["3fa9c1d2-5", "3fa9c1d2-4"]
    assert "latest 2 of 5 games" in outcome.err
    assert len(rollbox("history", "--limit", 10**30, "--json").json) == 5


def test_with_no_games(rollbox):
    assert "rollbox sync" in rollbox("history").err
    assert rollbox("history", "--json").json == rollbox("export").json == []
    assert rollbox("export", "--format", "csv").out.startswith("id,rules,finished,scores,winners,")
    assert "there is no game 'last'" in rollbox("show", "last").error


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3fa9c1d2-1", "3fa9c1d2-1"),
        (" 3FA-1 ", "3fa9c1d2-1"),
        ("2", "3fa9c1d2-2"),
        ("last", "000000ab-1"),
    ],
)
def test_ways_to_name_a_game(rollbox, typed, meant):
    store(written(SOLO, 1), written(SOLO, 2), written(SOLO, 1, epoch=0xAB))
    assert rollbox("show", typed, "--json").json["id"] == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1", "fits several games"),
        ("3", "no game"),
        ("9" * 40, "no game"),
        ("1\n' OR 1", "no game"),
    ],
)
def test_an_id_that_is_not_one_game_is_refused(rollbox, typed, message):
    store(written(SOLO, 1), written(SOLO, 1, epoch=0xAB))
    assert message in rollbox("show", typed).error


def test_every_exported_game_replays_to_its_own_result(rollbox):
    records = list(evenings(60))
    store(*records)
    exported = rollbox("export", "--format", "json").json
    assert [game["id"] for game in exported] == [f"3fa9c1d2-{r.number}" for r in records]
    for game, record in zip(exported, records, strict=True):
        read = transcript.parse(game["transcript"])
        names = read.game.setup.players
        assert read.moves == record.moves
        assert (game["rules"], game["finished"]) == (record.setup.rules.name, read.game.finished)
        assert game["scores"] == dict(zip(names, read.game.totals, strict=True))
        assert game["winners"] == [names[seat] for seat in read.game.winners()]
    assert rollbox("show", "last").out == exported[-1]["transcript"]


@pytest.fixture
def awkward():
    game = written("rules classic; players A, B, C, D, E; points 5000" + "; bust" * 4)
    store(record_of(Setup(game.setup.rules.changed({}, "=2+2"), AWKWARD), game.moves))


def test_names_stay_text_in_the_terminal(awkward, rollbox):
    for command in (["stats"], ["history"], ["show", "1"]):
        printed = rollbox(*command).out
        assert all(name in printed for name in AWKWARD)


def test_csv_holds_the_same_as_json_and_no_cell_is_a_formula(awkward, rollbox):
    (game,) = rollbox("export").json
    (row,) = csv.DictReader(io.StringIO(rollbox("export", "--format", "csv").out))
    assert (game["rules"], list(game["scores"]), game["winners"]) == ("=2+2", AWKWARD, ["=1+1"])
    assert set(row) < set(game) and len(row) == 12
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row.values())
    assert (row["rules"], row["played_at"]) == ("'=2+2", "")
    assert transcript.parse(row["transcript"]).game.players == AWKWARD
    for column in ("finished", "scores", "winners"):
        assert json.loads(row[column]) == game[column]


def test_scores_has_a_row_for_each_player_of_each_game(rollbox, tmp_path):
    store(
        written(
            "rules drop-dead; players Zoë, Bob, Cy; points 9; points 9; points 1",
            time=local("2023-05-06 20:15"),
        ),
        written("rules classic; set opening 0; players Ann, Bob; points 50", 2),
        written(SOLO, 3),
    )
    assert rollbox("export", "--format", "scores", "-o", tmp_path / "scores.csv").out == ""
    assert (tmp_path / "scores.csv").read_bytes().decode("utf-8").split("\r\n") == [
        "\ufeffgame,date,rules,player,score,place,won",
        "3fa9c1d2-1,2023-05-06 20:15,drop-dead,Zoë,9,1,1",
        "3fa9c1d2-1,2023-05-06 20:15,drop-dead,Bob,9,1,1",
        "3fa9c1d2-1,2023-05-06 20:15,drop-dead,Cy,1,3,0",
        "3fa9c1d2-2,,classic (opening 0),Ann,50,,",
        "3fa9c1d2-2,,classic (opening 0),Bob,0,,",
        "3fa9c1d2-3,,drop-dead,Ann,7,1,",
        "",
    ]


def test_no_name_among_the_scores_is_a_formula(awkward, rollbox):
    rows = list(csv.DictReader(io.StringIO(rollbox("export", "--format", "scores").out)))
    assert [row["player"] for row in rows] == ["'=1+1", "<b>", '"Zoë"', "[red]x[/]", "'-1;'@a"]
    assert rows[0]["rules"] == "'=2+2"


def test_an_export_that_fails_leaves_the_old_file_and_never_replaces_the_database(rollbox, home):
    store(written(SOLO))
    (home / "old.json").write_text("old")
    assert "no player" in rollbox("export", "--player", "Zed", "-o", home / "old.json").error
    assert (home / "old.json").read_text() == "old"
    paths = rollbox("paths", "--json").json
    assert paths["data"] == str(home.resolve())
    assert paths["database"] in rollbox("paths").out
    assert "the scorebook itself" in rollbox("export", "-o", paths["database"]).error


def test_a_wrong_format_is_wrong_usage(rollbox):
    assert rollbox("export", "--format", "xml").code == 2
    assert rollbox("export", "--format", "csv", "--json").code == 2
