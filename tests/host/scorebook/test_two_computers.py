"""`rollbox import` of another computer's database."""

import shutil
from pathlib import Path
from random import Random

import pytest

from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.store import Scorebook, other_book
from rollbox_core.games import preset
from tests.support.games import DAY, NEW_YEAR, evenings, store, written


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


@pytest.mark.parametrize("seed", range(4))
def test_two_computers_agree_once_each_has_imported_the_other(rollbox, computer, paper, seed):
    rng, names = Random(seed), ["Ann", "Bob", "Cy", "Player 1", "Dad"]
    archive = [game(", ".join(rng.sample(names, 2)), n, 400 + 50 * n) for n in range(1, 7)]
    paths = {name: computer(name) for name in "ab"}
    for name in "ab":
        computer(name)
        store(archive[0])
    for step in range(14):
        here, there = rng.sample("ab", 2)
        computer(here)
        number, (old, new) = rng.randint(1, 6), rng.sample(names, 2)
        store(*archive[: rng.randint(1, 6)], synced_at=NEW_YEAR + (40 + step) * DAY)
        command = rng.choice(
            [
                ["import", paths[there]],
                ["import", paper(f"rules drop-dead; players {old}; points {number}")],
                ["rename", old, new, "--merge"],
                ["rename", old, new, "--merge", "--game", number],
                ["date", number, f"2023-01-{rng.randint(10, 20)}"],
                ["delete", number],
                ["delete", "--undo"],
            ]
        )
        rollbox(*command)

    def after_import(here, there):
        computer(here)
        assert rollbox("import", paths[there]).code == 0
        kept = ("scores", "played_at")
        return {found["id"]: [found[key] for key in kept] for found in rollbox("export").json}

    assert after_import("a", "b") == after_import("b", "a") == after_import("a", "b")


def test_the_releases_database_is_imported_as_it_would_be_upgraded(rollbox, computer, tmp_path):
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
