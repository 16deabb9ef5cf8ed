"""A file that has changed: its games are corrected, added, or in doubt, and never guessed at."""

import time

import pytest

H = "Date,Ann,Bob;"
ONE, TWO = "2025-03-01,10350,8000;", "2025-03-08,10000,500;"
MANY = "2025-01-01,1,2;2025-01-02,3,4;2025-01-03,5,6;"
TURNS = "rules classic; players Ann, Bob; points 600; bust; points 350; points 500"
WON = TURNS + "; points 400; bust; points 900; bust; points 4500; points 800"


@pytest.fixture
def take(rollbox, paper, monkeypatch):
    """Imports a file, a day after the last."""

    def a_day_later(text, *options, name="scores"):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + 86_400)
        return rollbox("import", paper(text, name=name), *options)

    return a_day_later


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("Ann,Bob;5000,3000", "Ann,Bob;5000,4200", "scores"),
        ("Ann,Bob;0,0;7,3;12,5", "Ann,Bob;0,0;12,0", "scores"),
        ("Ann,Bob;0,23", "Ann,Bob;0,9", "scores"),
        ("Date,Ann,Bob,Cy;2025-03-01,10,0,0", "Date,Ann,Bob,Cy;2025-03-08,10,0,0", "scores"),
        (H + ONE, H + "2025-03-02,10350,8000", "scores"),
        (H + ONE, H + "2025-03-01,8000,10350", "scores"),
        (H + ONE, H + "2025-03-01,10350,8100", "scores (1)"),
        (H + MANY + ONE + TWO, H + ONE + "2025-03-08,10000,550", "march"),
        (H + ONE, "Date,Mum,Dad;" + ONE, "scores"),
        (H + ONE + TWO, H + ONE + "2025-03-09,10000,5000", "scores"),
        (H + ONE + TWO, "Date,Ann,Bob,Cy,Di;" + ONE + "2025-03-08,10000,500,30,40", "scores"),
        (WON, WON.replace("600", "650").replace("800", "850"), "scores"),
        (WON, WON.replace("600", "650"), "scores (1)"),
    ],
)
def test_what_may_be_a_correction_or_another_game_is_asked(rollbox, take, old, new, name):
    take(old)
    before = rollbox("export").json
    assert f"may be a correction of game {before[-1]['id']}" in take(new, name=name).error
    assert rollbox("export").json == before
    assert take(new, "--as-corrections", name=name).out.startswith("No new games, 1 corrected")


@pytest.mark.parametrize(
    ("old", "new", "name", "told"),
    [
        (H + ONE, H + ONE.replace("8000", "8100") + TWO, "scores", "1 new game, 1 corrected."),
        (TURNS, WON, "scores", "No new games, 1 corrected."),
        ("Ann,Bob;50,30;70,10", "Ann,Rob;50,30;70,10", "new", "No new games, 2 corrected."),
        (H + ONE, H + "2025-03-08,10350,500", "scores", "1 new game."),
        (H + ONE, H + "2025-03-01,300,10100", "scores", "1 new game."),
    ],
)
def test_what_is_plain_is_not_asked(take, old, new, name, told):
    take(old)
    assert take(new, name=name).out == told + "\n"


def test_a_name_that_is_used_for_each_new_evening_corrects_nothing(take):
    told = [take("Ann,Bob;" + games).out for games in ("23,9", "40,12", "5,9;7,3")]
    assert told == ["1 new game.\n", "1 new game.\n", "2 new games.\n"]


def test_adding_what_is_in_doubt_still_corrects_what_is_not(take):
    take(H + ONE + TWO + "2025-03-15,10100,900")
    mended = H + ONE + TWO.replace("500", "550") + "2025-03-15,300,10200"
    assert take(mended, "--as-new").out == "1 new game, 1 corrected, 1 here already.\n"


def test_a_mended_heading_corrects_any_number_of_equal_games(take):
    take("Ann,Bob" + ";0,0" * 210)
    outcome = take("Ann,Rob" + ";0,0" * 210, "--as-corrections")
    assert outcome.out == "No new games, 210 corrected.\n"


def test_files_that_come_together_do_not_correct_each_other(rollbox, paper):
    files = paper(H + ONE, name="1.csv"), paper(H + ONE.replace("8000", "50"), name="2.csv")
    assert rollbox("import", *files).out == "2 new games.\n"
