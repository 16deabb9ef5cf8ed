"""`rollbox import` of another computer's scorebook."""

import shutil
from pathlib import Path

from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.store import Scorebook, other_book
from rollbox_core.games import preset
from tests.support.games import evenings, store, written


def game(players, number=1, second=400, **details):
    text = f"rules classic; players {players}; points 5000; points {second}"
    return written(text, number, **details)


def results(rollbox):
    return [exported["scores"] for exported in rollbox("export").json]


def test_renames_merges_seats_dates_deletions_and_set_names_travel(rollbox, computer, paper):
    old = computer("old")
    store(*evenings(8), game("Player 1, Bobby", 9), game("Jose, José", 10))
    with Scorebook.open() as book:
        book.remember([preset("classic").changed({"target": 3000}, "Gran's")])
    for command in (
        ["import", paper("rules classic; date 2022-01-01; players Ann; points 5000")],
        ["rename", "Ann", "Annie"],
        ["rename", "Bobby", "Bob", "--merge"],
        ["rename", "Player 1", "Dad"],
        ["rename", "Jose", "Cy", "--game", "10"],
        ["date", "9", "2023-06-01"],
        ["delete", "2", "3"],
    ):
        assert rollbox(*command).code == 0
    views = [["export"], ["stats"], ["rename", "--list"], ["history", "--deleted"]]
    there, file = [rollbox(*view, "--json").json for view in views], old.read_bytes()

    computer("new")
    assert rollbox("import", old).out == "9 new games, 2 deleted.\n"
    assert [rollbox(*view, "--json").json for view in views] == there
    assert rollbox("import", old, "--json").json["new_games"] == 0
    assert rollbox("rules", "show", "Gran's", "--json").json["values"]["target"] == 3000
    assert old.read_bytes() == file
    assert store(*evenings(8), game("Ann, Bobby", 11)) == Added(new=1)
    assert results(rollbox)[-1] == {"Annie": 5000, "Bob": 400}


def test_the_later_change_stands_whichever_way_the_database_goes(rollbox, computer):
    for name, day in (("first", "2023-05-01"), ("second", "2023-05-02")):
        computer(name)
        store(game("Ann, Bob"), game("Ann, Bob", 2, second=500))
        rollbox("rename", "Ann", name)
        rollbox("date", "1", day)
        rollbox("delete", "2")
    rollbox("delete", "--undo")
    for here, there in (("second", "first"), ("first", "second")):
        path = computer(there)
        computer(here)
        rollbox("import", path)
        assert results(rollbox) == [{"second": 5000, "Bob": 400}, {"second": 5000, "Bob": 500}]
        assert "2023-05-02" in rollbox("show", "1").err


def test_a_correction_travels_and_an_older_copy_does_not_undo_it(rollbox, computer):
    stale = computer("stale")
    store(game("Ann, Bob"))
    fresh = computer("fresh")
    store(game("Ann, Bob"), game("Ann, Bob", second=900, revision=1))
    assert rollbox("import", stale).out == "No new games, 1 here already.\n"
    computer("stale")
    assert rollbox("import", fresh).out == "No new games, 1 corrected.\n"
    assert results(rollbox) == [{"Ann": 5000, "Bob": 900}]


def test_two_boards_corrections_that_were_read_in_opposite_orders_come_to_agree(rollbox, computer):
    boards = {"one": 700, "other": 1250}
    paths = {}
    for name, order in (("a", list(boards)), ("b", list(boards)[::-1])):
        paths[name] = computer(name)
        for board in order:
            corrected = game("Ann, Bob", second=boards[board], revision=101)
            store(game("Ann, Bob"), corrected, device=board, archive=len(board))
    found = []
    for here, there in ("ab", "ba"):
        computer(here)
        rollbox("import", paths[there])
        found.append(results(rollbox))
    assert found[0] == found[1] == [{"Ann": 5000, "Bob": 1250}]


def test_twins_that_two_computers_numbered_differently_keep_their_own_edits(rollbox, computer):
    paths = {}
    for name, scores in (("a", (400, 500)), ("b", (500, 400))):
        paths[name] = computer(name)
        for score in scores:
            store(game("Ann, Bob", second=score), device=str(score))
    rollbox("delete", "1")
    computer("a")
    rollbox("import", paths["b"])
    assert results(rollbox) == [{"Ann": 5000, "Bob": 400}]


def test_an_id_that_two_computers_gave_to_two_games_changes_on_one_which_says_so(rollbox, computer):
    paths = {}
    for name, score in (("a", 400), ("b", 500)):
        paths[name] = computer(name)
        store(game("Ann, Bob", second=score), device=name)
    outcome = rollbox("import", paths["a"])
    assert "corrected" not in outcome.out
    assert "Game 3fa9c1d2-1 is now 3fa9c1d2-1.1" in outcome.err
    computer("a")
    assert rollbox("import", paths["b"]).err == ""


def test_schema_1_is_imported_as_it_would_be_upgraded(rollbox, computer, tmp_path):
    sample = Path(shutil.copy(Path(__file__).parent / "samples/schema-1.sqlite3", tmp_path))
    before = sample.read_bytes()
    computer("imported")
    rollbox("import", sample)
    imported = rollbox("export").json
    assert sample.read_bytes() == before
    assert store(game("Ann, Bob", 5)) == Added()  # it was deleted there

    upgraded = computer("upgraded")
    upgraded.parent.mkdir()
    shutil.copyfile(sample, upgraded)
    assert rollbox("export").json == imported != []


def test_a_database_that_is_in_use_gives_the_games_in_its_log_too(rollbox, computer):
    old = computer("old")
    with Scorebook.open():
        store(game("Ann, Bob"))
        computer("new")
        assert rollbox("import", old).out == "1 new game.\n"


def test_a_database_imports_nothing_from_itself_and_has_a_limit(rollbox, computer, monkeypatch):
    own = computer("only")
    store(game("Ann, Bob"))
    assert rollbox("import", own).out == "No new games, 1 here already.\n"
    monkeypatch.setattr(other_book, "MAX_BYTES", 1000)
    assert "too large: the limit is" in rollbox("import", own).error
