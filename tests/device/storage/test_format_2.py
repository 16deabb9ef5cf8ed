"""Flash in format 2. Never make the sample again: every later release must read it."""

import shutil
import struct
from pathlib import Path

import pytest

from rig.on_device.storage import usage
from rollbox.backup.check import check_parts
from rollbox.backup.file import read_backup
from rollbox_core import moves
from rollbox_core.games import preset
from rollbox_core.layout import SITTING_ROW, table_heading
from rollbox_core.replay import replay
from rollbox_device.storage import saved_rules, sync

SAMPLE = Path(__file__).with_name("samples") / "format-2"
# Of the same device, one move earlier.
BACKUP = Path(__file__).parents[2] / "samples" / "backup-1-of-flash-2.zip"
LATER = 1_800_000_000
HOUSE = {
    "target": 3000,
    "opening": 0,
    "ending": "first",
    "full_house": 1250,
    "piggyback": True,
    "points_2222": 700,
}


@pytest.fixture(params=["flash", "backup"])
def store(request, flash, power_on):
    if request.param == "flash":
        shutil.copytree(SAMPLE, flash / "data")
    else:
        parts, restored = read_backup(BACKUP).parts, power_on()
        assert check_parts(parts).damaged_bytes == 0
        usage.restore(restored, parts)
        restored.play(moves.points(7))
    return power_on()


def test_the_archive(store):
    games, scanner = usage.scan(store)
    assert [
        (game.number, game.revision, game.time, game.players, game.totals) for game in games
    ] == [
        (1, 0, None, ["Player 1"], (20,)),
        (2, 0, None, ["Ann", "Bob"], (10, 5)),
        (3, 0, LATER, ["Ann", "Bob"], (1000, 1950)),
        (4, 0, LATER, ["Ann", "Player 2", "Zoë"], (2250, 500, 1600)),
        (4, 1, LATER, ["Ann", "Bob", "Zoë"], (2250, 500, 1600)),
        (5, 0, LATER, ["Zoë", "Hal"], (30, 0)),
    ]
    assert (scanner.damage, store.unsynced) == ([], 4)
    for game in games:
        assert tuple(replay(game.setup, game.moves).totals) == game.totals
    assert games[2].setup.rules == preset("classic").changed(HOUSE, "Chez Zoë")
    assert (games[2].moves[7], games[2].moves[-1]) == (moves.PIGGYBACK, moves.END)
    assert [move for move in games[4].moves if move[0] != moves.KIND_POINTS] == [
        *(moves.total(0, 1500), moves.join("Zoë"), moves.total(2, 1000)),
        *(moves.leave(1), moves.rejoin(1), moves.END),
    ]
    rows = list(struct.iter_unpack(SITTING_ROW, sync.sittings(store)))
    assert rows[:2] == [(games[0].epoch, 1), (games[0].epoch, 3)]


def test_the_game_under_way_and_the_one_that_waits(store):
    assert (store.game.players, store.game.totals, store.waiting) == (
        ["Ann", "Bob"],
        [7, 0],
        ("5000",),
    )
    store.resume("5000")
    assert (store.move_count, store.game.totals) == (210, [24_500, 28_000, 31_500])
    assert (store.waiting, store.crashes()) == (("drop-dead",), [])


def test_the_totals_and_the_evening(store):
    totals = store.totals
    assert (totals.games, totals.faces) == (5, [6, 12, 5, 4, 9, 11])
    assert totals.top_ten == [(30, "Zoë"), (20, "Player 1")]
    assert totals.wins == {"Ann": 2, "Bob": 1, "Zoë": 1}
    assert store.tonight == [("Ann", 1), ("Bob", 1), ("Zoë", 1)]
    assert [(each.rules, each.turn, each.total) for each in totals.bests] == [
        ("classic", (600, "Zoë"), (500, "Bob")),
        ("Chez Zoë", (1850, "Bob"), (1950, "Bob")),
    ]
    assert store.recent_tables() == [
        (["Ann", "Bob"], ["", ""]),
        (["Zoë", "Hal"], ["", "expert"]),
        (["Ann", "Bob", "Zoë"], ["", "", ""]),
    ]


def test_the_rest(store):
    (house,) = saved_rules.load(store)
    assert (store.roster, store.settings["coach"]) == (["Ann", "Bob", "Zoë"], True)
    assert house == preset("classic").changed(HOUSE, "Chez Zoë")
    assert usage.saved_table(store, house).startswith(table_heading(house))
