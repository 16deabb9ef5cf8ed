"""Flash as the first release wrote it. Never make the sample again: every release must read it."""

import shutil
from pathlib import Path

import pytest

from rig.on_device.storage import usage
from rollbox_core import moves
from rollbox_core.games import preset
from rollbox_core.replay import replay
from rollbox_device.storage import saved_rules, sync

SAMPLE = Path(__file__).with_name("samples") / "format-1"
LATER = 1_800_000_000
HOUSE = {
    "dice": 6,
    "target": 1500,
    "opening": 300,
    "minimum_bank": 100,
    "three_ones": 900,
    "extra_alike": "double",
    "five_ones": 3000,
    "six_alike": 4000,
    "low_straight": 700,
    "high_straight": 750,
    "full_straight": 1800,
    "three_pairs": 800,
    "four_and_pair": 850,
    "two_triplets": 2200,
    "must_roll_hot_dice": True,
    "third_bust_penalty": 500,
    "stars": True,
}


@pytest.fixture
def store(flash, power_on):
    shutil.copytree(SAMPLE, flash / "data")
    return power_on()


def test_the_archive(store):
    games, scanner = usage.scan(store)
    assert [
        (game.number, game.revision, game.time, game.setup.rules.name, game.finished, game.totals)
        for game in games
    ] == [
        (1, 0, None, "drop-dead", True, (4,)),
        (2, 0, None, "drop-dead", True, (9,)),
        (3, 0, None, "drop-dead", True, (21,)),
        (4, 0, LATER, "classic", True, (5300,)),
        (5, 0, LATER, "ten-thousand", True, (10450,)),
        (6, 0, LATER, "six-dice", True, (7000,)),
        (7, 0, LATER, "heirloom", True, (5150,)),
        (8, 0, LATER, "farkle", True, (10000,)),
        (9, 0, LATER, "Chez Zoë", True, (2000, 4050, 700, 600)),
        (10, 0, LATER, "ten-thousand", False, (800, 0)),
        (11, 0, LATER, "drop-dead", True, (1700, 2550)),
        (11, 1, LATER, "drop-dead", True, (40, 25)),
        (12, 0, LATER, "drop-dead", True, (0,)),
    ]
    assert (scanner.damage, store.unsynced) == ([], 10)
    assert {game.epoch for game in games} == {sync.summary(store)["epoch"]}
    for game in games:
        assert tuple(replay(game.setup, game.moves).totals) == game.totals
    assert games[0].moves[:2] == [moves.throw((2, 3, 1, 6, 4)), moves.throw((4, 2, 1, 1))]
    assert games[8].setup.computers == ("", "cautious", "reckless", "expert")
    assert games[9].moves == [moves.STAR, moves.BUST, moves.points(800), moves.leave(1)]
    assert (games[9].setup.real_dice, games[12].setup.players) == (True, ("Zoë",))


def test_the_game_under_way_and_the_totals(store):
    game, totals = store.game, store.totals
    assert (game.setup.players, game.totals, game.seat) == (("Ann", "Bob"), [1050, 0], 1)
    assert game.offer == (5, 3, 3, 4, 1)
    assert (totals.games, totals.turns, totals.points) == (11, 4, 34)
    assert totals.faces == [177, 182, 180, 143, 172, 156]
    assert totals.top_ten == [(21, "Ann"), (9, "Ann"), (4, "Ann"), (0, "Zoë")]
    assert totals.wins == {"C": 1, "Ann": 1}


def test_the_rest(store):
    assert [store.settings[key] for key in ("mute", "brightness", "speed")] == [True, 5, "fast"]
    assert (store.roster, store.crashes()) == (["Ann", "Bob", "Zoë"], ["ValueError: a sample"])
    house = preset("classic").changed(HOUSE, "Chez Zoë")
    assert list(saved_rules.load(store)) == [house]
    assert usage.saved_table(store, house) == b"an advice table"


def test_the_first_start_upgrades_it_and_the_game_goes_on(store, power_on, flash):
    assert (flash / "data/format").read_bytes() == b"3\n"
    store.play(moves.keep((1,)), moves.throw((1, 1, 1, 3)), moves.keep((1, 1, 1)), moves.BANK)
    assert power_on().game.totals == [1050, 1100]
    store.make_checkpoint()
    store = power_on()
    assert (store.game.totals, store.totals.games) == ([1050, 1100], 11)
    assert len(usage.scan(store)[0]) == 13
