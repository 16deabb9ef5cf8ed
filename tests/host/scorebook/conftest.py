import pytest


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """computer("old") moves to the computer of that name, and returns the path of its database."""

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
