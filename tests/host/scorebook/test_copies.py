"""`rollbox export --format copy`, and the copies that keep themselves."""

import shutil

import pytest

from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.store import copies
from tests.support.games import DAY, NEW_YEAR, evenings, store

GAMES = list(evenings(6))


@pytest.mark.parametrize("put_in_place", [False, True])
def test_a_copy_holds_what_was_put_right_through_a_new_computers_sync(
    rollbox, computer, tmp_path, put_in_place
):
    store(*GAMES)
    for command in (["delete", "2"], ["date", "3", "2020-01-01"], ["rename", "Ann", "Annie"]):
        assert rollbox(*command).code == 0
    views = [["export"], ["history", "--deleted"], ["rename", "--list"]]
    there = [rollbox(*view, "--json").json for view in views]
    assert rollbox("export", "--format", "copy", "-o", tmp_path / "copy").code == 0

    place = computer("new")
    if put_in_place:
        place.parent.mkdir()
        shutil.copyfile(tmp_path / "copy", place)
    else:
        assert rollbox("import", tmp_path / "copy").out == "5 new games, 1 deleted.\n"
    assert store(*GAMES, synced_at=NEW_YEAR + 500 * DAY) == Added()
    assert [rollbox(*view, "--json").json for view in views] == there


def test_a_copy_takes_no_filter(rollbox, tmp_path):
    assert rollbox("export", "--format", "copy", "--since", "2020", "-o", tmp_path / "x").code == 2


def test_the_last_few_days_with_a_change_have_a_copy_that_outlives_damage(
    rollbox, home, monkeypatch
):
    store(*GAMES)
    shutil.rmtree(home / "copies")
    for day in range(copies.DAYS_KEPT + 2):
        monkeypatch.setattr("time.time", lambda day=day: NEW_YEAR + (500.5 + day) * DAY)
        for name in ("Ann", "Bob"):
            rollbox("rename", name, f"{name} {day}")
    kept, right = sorted((home / "copies").iterdir()), rollbox("export").json
    assert len(kept) == copies.DAYS_KEPT

    (home / "stats.sqlite3").write_bytes(b"ruined" * 999)
    assert f"import the latest copy in {home.resolve() / 'copies'}" in rollbox("stats").error
    (home / "stats.sqlite3").unlink()
    store(*GAMES)  # a sync comes first, and must not cost the copies
    assert rollbox("import", kept[-1]).code == 0
    assert rollbox("export").json == right


def test_a_copy_that_cannot_be_made_is_told_and_costs_no_change(rollbox, home):
    home.mkdir()
    (home / "copies").touch()
    store(*GAMES)
    outcome = rollbox("rename", "Ann", "Annie")
    assert (outcome.code, "no copy of it could be made" in outcome.err) == (0, True)
    assert "Annie" in rollbox("stats").out
