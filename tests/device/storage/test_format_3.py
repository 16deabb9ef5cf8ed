"""Flash in format 3. Never make the sample again: every later release must read it."""

import shutil
from pathlib import Path

import pytest

from rig.on_device.storage import usage
from rollbox.backup.file import read_backup
from rollbox_core import moves
from rollbox_core.games import preset
from rollbox_core.replay import replay
from rollbox_device.storage import saved_rules

SAMPLE = Path(__file__).with_name("samples") / "format-3"
# Of the same device, before anything was keyed in for its latest game.
BACKUP = Path(__file__).parents[2] / "samples" / "backup-1-of-flash-3.zip"
HOUSE = preset("classic").changed(
    {"instant_win": "all-alike", "rounds": 8, "ending": "until-unbeaten"}, "Chez Zoë"
)


@pytest.fixture(params=["flash", "backup"])
def source(request):
    return request.param


@pytest.fixture
def store(source, flash, power_on):
    if source == "flash":
        shutil.copytree(SAMPLE, flash / "data")
    else:
        usage.restore(power_on(), read_backup(BACKUP).parts)
    return power_on()


def test_the_archive(store):
    games, scanner = usage.scan(store)
    assert [
        (game.number, game.revision, game.setup.rules.name, game.finished, game.totals)
        for game in games
    ] == [
        (1, 0, "Chez Zoë", True, (650, 400)),
        (2, 0, "classic", True, (5000, 0)),
        (2, 1, "our classic", True, (10_000, 0)),
        (3, 0, "Chez Zoë", False, (600, 0)),
    ]
    assert (scanner.damage, store.unsynced, store.crashes()) == ([], 2, [])
    assert games[0].moves == [
        *(moves.total(0, 500), moves.total(0, 0), moves.points(1000)),
        *(moves.adjust(0, -350), moves.adjust(1, 400), moves.OUTRIGHT),
    ]
    assert replay(games[0].setup, games[0].moves).winners() == [1]
    assert [games[0].setup.rules] == list(saved_rules.load(store)) == [HOUSE]
    assert saved_rules.same_set(store, HOUSE.changed({}, "Ours")) == HOUSE


def test_the_new_game_the_one_that_it_replaced_and_the_one_that_waits(store, source):
    assert (store.move_count, store.replaced) == (0, True)
    assert store.pad == (150 if source == "flash" else 0)
    store.reopen()
    assert (store.game.rules, store.game.totals, store.pad) == (HOUSE, [600, 0], 750)
    assert store.correction == (0, 0, 0, 650)
    store.resume("drop-dead")
    assert (store.game.totals, store.pad) == ([12, 0], 7)
    assert store.totals.wins == {"Ann": 1, "Zoë": 1}
