"""A family's spreadsheet: imported, mended, and imported again."""

import csv
from datetime import date

import pytest
from openpyxl import Workbook

from tests.support.games import evenings, store

OLD = """Date,Ann,Bob,Cy,Notes
2025-03-08,10350,8200,6400,at the lake
2025-03-15,7000,10100,9950,
2025-03-22,5150,4000,,
"""


@pytest.fixture
def take(rollbox, tmp_path):
    """Saves a sheet and imports it."""

    def save_and_import(text, *options, name="old.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return rollbox("import", tmp_path / name, *options)

    return save_and_import


def games(rollbox, *keys):
    return [tuple(game[key] for key in keys) for game in rollbox("export").json]


def test_results_count_for_wins_and_for_no_turn(rollbox, take):
    assert take(OLD).out == "3 new games.\n"
    figures = rollbox("stats", "--json").json
    assert [(each["name"], each["wins"]) for each in figures["overall"]] == [
        ("Ann", 2),
        ("Bob", 1),
        ("Cy", 0),
    ]
    assert {each["turns"] for each in figures["five_thousand"][0]["players"]} == {0}


def test_a_game_of_results_is_shown_and_replayed_but_not_reviewed(rollbox, take, tmp_path):
    name = "Great-Grandmother Josephine of Aberdeen"
    take(f"Bob,{name},Notes\n5150,5150,a draw")
    shown = rollbox("show", "last").out
    assert shown == (
        f"rules classic\nnote a draw\nplayers Bob, {name}\nresult Bob 5150\nresult {name} 5150\n"
    )
    assert take(shown, name="shown.txt").out == "No new games, 1 here already.\n"
    assert rollbox("replay", tmp_path / "shown.txt", "--json").json == {
        "finished": True,
        "scores": {"Bob": 5150, name: 5150},
        "to_play": None,
        "winners": ["Bob", name],
    }
    for game in ("last", tmp_path / "shown.txt"):
        assert "only final scores" in rollbox("review", game).error


def test_the_same_games_in_another_form_add_nothing(rollbox, take, tmp_path):
    take(OLD)
    book = Workbook()
    book.active.append(["Player", "Date", "Score"])
    for name, score in (("Bob", 4000), ("ann", 5150)):
        book.active.append([name, date(2025, 3, 22), score])
    book.save(tmp_path / "march.xlsx")
    assert rollbox("import", tmp_path / "march.xlsx").out == "No new games, 1 here already.\n"
    assert take(OLD.replace(",", "\t"), name="a.txt").out == "No new games, 3 here already.\n"


@pytest.mark.parametrize("name", ["old.csv", "old (1).csv"])
@pytest.mark.parametrize(
    ("old", "new", "key", "value"),
    [
        ("10100", "6100", "winners", ["Cy"]),
        (",9950", ",", "scores", {"Ann": 7000, "Bob": 10100}),
        ("03-15", "03-16", "day", "2025-03-16"),
        ("9950,", "9950,snow", "note", "snow"),
    ],
)
def test_a_mended_cell_corrects_its_game_and_can_be_put_back(
    rollbox, take, name, old, new, key, value
):
    take(OLD)
    before = games(rollbox, "id", key)
    assert (
        take(OLD.replace(old, new), name=name).out == "No new games, 1 corrected, 2 here already.\n"
    )
    assert games(rollbox, "id", key) == [before[0], (before[1][0], value), before[2]]
    assert take(OLD.replace(old, new), name=name).out == "No new games, 3 here already.\n"
    assert take(OLD, name=name).out == "No new games, 1 corrected, 2 here already.\n"
    assert games(rollbox, "id", key) == before


@pytest.mark.parametrize("name", ["old.csv", "old (1).csv"])
def test_a_mended_heading_and_a_new_row_double_nothing(rollbox, take, name):
    take(OLD.partition("2025-03-22")[0])
    take(OLD)
    outcome = take(OLD.replace("Bob", "Rob") + "2025-03-29,100,5000,,\n", name=name)
    assert outcome.out == "1 new game, 3 corrected.\n"
    assert {name for (scores,) in games(rollbox, "scores") for name in scores} == {
        "Ann",
        "Rob",
        "Cy",
    }


def test_a_sheet_keeps_its_rules_until_others_are_given(rollbox, take):
    take(OLD, "--rules", "farkle")
    again = take(OLD.replace("4000", "4050") + "2025-03-29,100,5000,,\n", name="new.csv")
    assert again.out == "1 new game, 1 corrected, 2 here already.\n"
    assert "stay under farkle" in again.err
    assert games(rollbox, "rules") == [("farkle",)] * 4
    take("Ann,Bob\n1,2", name="other.csv")
    assert games(rollbox, "rules")[-1] == ("classic",)


def test_the_wrong_rules_are_put_right_by_importing_again(rollbox, take):
    take(OLD)
    assert take(OLD, "--rules", "ten-thousand").out == "No new games, 3 corrected.\n"
    assert take(OLD).out == "No new games, 3 here already.\n"
    assert games(rollbox, "rules") == [("ten-thousand",)] * 3


def test_a_wrong_cell_is_named_and_nothing_is_added(rollbox, take):
    assert "old.csv, cell C4: '4OOO' is not" in take(OLD.replace("4000", "4OOO")).error
    assert "old.csv has no table of scores" in take("Rules of the house").error
    assert games(rollbox) == []


def test_our_own_scores_come_back(rollbox, take, computer, tmp_path):
    store(*evenings(6))
    take(OLD.replace("Cy", "a;=1+1;"))
    rollbox("export", "--format", "scores", "-o", tmp_path / "scores.csv")
    text = (tmp_path / "scores.csv").read_text(encoding="utf-8")
    assert not [
        c for row in csv.reader(text.splitlines(), delimiter=";") for c in row if c[:1] == "="
    ]
    assert take(text, name="scores.csv").out == "No new games, 9 here already.\n"
    finished = sorted(g for g in games(rollbox, "id", "scores", "rules", "finished") if g[-1])
    mended = take(text.replace(",Ann,10350,", ",Ann,350,"), name="scores.csv")
    assert mended.out == "No new games, 1 corrected, 8 here already.\n"

    computer("new")
    take(text, name="scores.csv")
    assert sorted(games(rollbox, "id", "scores", "rules", "finished")) == finished


def test_our_csv_for_scripts_is_named_however_it_was_saved_again(rollbox, take, tmp_path):
    take(OLD)
    text, book = rollbox("export", "--format", "csv").out, Workbook()
    book.active.append(text.partition("\n")[0].split(","))
    book.save(tmp_path / "games.xlsx")
    for outcome in (take(text.replace(",", ";")), rollbox("import", tmp_path / "games.xlsx")):
        assert "is the CSV export for scripts" in outcome.error
