"""Which of the backups in the data folder stay."""

from datetime import datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from rollbox.backup import kept
from rollbox.backup.file import Backup


@pytest.fixture
def keep(monkeypatch):
    """Each is a day later, and the game under way has moved on."""
    days = (datetime(2026, 1, 1) + timedelta(day) for day in count())
    moves = count()
    monkeypatch.setattr(kept, "datetime", SimpleNamespace(now=lambda: next(days)))

    def keep_one(games, rules=b"ours", before="install"):
        parts = {"state": b"%d" % next(moves), "games-0": games, "rules": rules}
        return kept.keep(Backup("ab", "", parts), before)

    return keep_one


def test_an_old_one_goes_once_a_later_one_has_all_that_it_had(keep):
    damaged = keep(b"a")
    damaged.write_bytes(b"not a zip")
    keep(b"a")
    keep(b"ab", b"gran's")
    only_copies = [keep(b"abc", b"gran's"), keep(b"abcd")]
    keep(b"x")
    latest = [keep(b"xy") for _ in range(kept.INSTALLS_KEPT)]
    assert sorted(damaged.parent.iterdir()) == [damaged, *only_copies, *latest]


@pytest.mark.parametrize("before", ["restore", "erase"])
def test_one_that_holds_a_game_which_was_ended_stays(keep, before):
    paths = [keep(b"a", before=each) for each in [before] * 5 + ["install"] * 5]
    assert all(path.exists() for path in paths[:5])
