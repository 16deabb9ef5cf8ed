import time

import pytest


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """computer("old") moves to the computer of that name, and returns the path of its scorebook."""

    def move_to(name):
        monkeypatch.setenv("ROLLBOX_HOME", str(tmp_path / name))
        return tmp_path / name / "stats.sqlite3"

    return move_to


@pytest.fixture
def paper(tmp_path):
    """Saves games in writing, where ';' may stand for a new line, and returns the file."""

    def save(*games, name="games.txt"):
        path = tmp_path / name
        path.write_text("\n".join(games).replace(";", "\n") + "\n", encoding="utf-8")
        return path

    return save


@pytest.fixture
def zone(monkeypatch):
    """zone("TYO-9") moves to that time zone until the test ends."""
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change its time zone")

    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()
