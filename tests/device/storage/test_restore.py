from random import Random

import pytest

from rig.on_device.storage import usage
from rollbox_core import moves
from rollbox_core.errors import Refused
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.layout import SEGMENT
from rollbox_device.storage import StoreError, backup, rule_sets, saved_rules, sync
from rollbox_device.storage.restore import Restore


def ids(store):
    return [(game.epoch, game.number, game.revision) for game in usage.scan(store)[0]]


def fill(store, files):
    while sync.summary(store)["end"] < files * SEGMENT:
        usage.play_wide_game(store)


@pytest.fixture
def first(power_on):
    store = power_on(root="first")
    store.change_settings({"flip": True})
    store.set_roster(["Zoë"])
    rule_sets.save(store, preset("farkle"), b"table")
    usage.play_game(store, usage.SOLO, Random(0))
    store.start(Setup(preset("drop-dead"), ["Ann"], real_dice=True))
    store.play(moves.points(10))
    return store


def test_everything_moves_and_old_games_keep_their_ids(first, store):
    usage.play_game(store, usage.FOUR, Random(0))
    epochs = {sync.summary(first)["epoch"], sync.summary(store)["epoch"]}
    parts = usage.back_up(first)
    usage.restore(store, parts)
    assert (store.settings["flip"], store.roster) == (True, ["Zoë"])
    assert usage.saved_table(store, next(saved_rules.load(store))) == b"table"
    assert vars(store.totals) == vars(first.totals)
    assert ids(store) == ids(first)
    assert sync.summary(store)["epoch"] not in epochs


def test_a_game_under_way_that_both_boards_finish_makes_two_games(first, store):
    first.start(usage.SOLO)
    first.play(moves.throw((1, 1, 1, 1, 1)))
    usage.restore(store, usage.back_up(first))
    for board in (first, store):
        board.play(moves.throw((2, 2, 2, 2, 2)))
    assert ids(store)[:-1] == ids(first)[:-1]
    assert ids(store)[-1][:2] != ids(first)[-1][:2]


def test_a_correction_on_the_restored_board_outranks_one_on_the_first(first, store):
    usage.restore(store, usage.back_up(first))
    first.rewrite([moves.points(11)])
    store.rewrite([moves.points(12)])
    assert ids(store)[-1][:2] == ids(first)[-1][:2]
    assert ids(store)[-1] > ids(first)[-1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": b"4\n"}, "newer firmware"),
        ({"format": None}, "'format' is missing"),
        ({"state": None}, "'state' is missing or damaged"),
        ({"state": b"junk" * 9}, "'state' is missing or damaged"),
        ({"preferences": b"junk" * 9}, "'preferences' is missing or damaged"),
        ({"games-0": None}, "'games-0' is missing"),
        ({"games-0": b"short"}, "'games-0' is missing or damaged"),
        ({"games-7": b"extra"}, "'games-7' is missing or damaged"),
        ({"../main.py": b"print()"}, "unknown part"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(first, store, power_on, changes, message):
    parts = {name: data for name, data in (usage.back_up(first) | changes).items() if data}
    store.set_roster(["Mine"])
    with pytest.raises(Refused, match=message):
        usage.restore(store, parts)
    assert store.roster == power_on().roster == ["Mine"]


def test_repeats_are_ignored_and_a_partial_restore_leaves_no_trace(store, flash, contents):
    before = contents()
    staged = Restore(store, 10)
    staged.write("format", 0, b"1\n")
    staged.write("format", 0, b"1\n")
    assert (flash / "data.staged/format").read_bytes() == b"1\n"
    for offset, data in ((4, b"gap"), (0, b"more than was announced")):
        with pytest.raises(StoreError, match="out of order"):
            staged.write("state", offset, data)
    with pytest.raises(StoreError, match="only part"):
        staged.commit()
    assert contents() == before


def test_throws_do_not_disturb_a_backup_but_other_changes_do(first, store):
    stamp, parts = backup.begin(first)
    first.start(usage.SOLO)
    first.play(moves.throw((2, 2, 2, 2, 2)))
    read = {name: backup.read(first, stamp, name, 0, size) for name, size in parts}
    usage.restore(store, read)
    assert store.totals.games == 2
    first.set_roster([])
    with pytest.raises(StoreError, match="changed during the backup"):
        backup.read(first, stamp, "state", 0, 10)


def test_only_synced_games_make_way_for_a_restore(store, monkeypatch):
    fill(store, 3)
    monkeypatch.setattr("os.statvfs", lambda _: (4096, 4096, 212, 24))
    with pytest.raises(StoreError, match="sync or erase them first"):
        Restore(store, 8 * 4096)
    usage.acknowledge(store)
    with pytest.raises(StoreError, match="does not fit"):
        Restore(store, 80 * 4096)
    assert sync.summary(store)["start"] == 0
    Restore(store, 8 * 4096)
    assert sync.summary(store)["start"] == 2 * SEGMENT


def test_a_backup_with_more_games_than_the_board_holds_is_refused(first, store, monkeypatch):
    fill(first, 3.5)
    parts = usage.back_up(first)
    monkeypatch.setattr("os.statvfs", lambda _: (4096, 4096, 160, 100))  # room for three files
    with pytest.raises(StoreError, match="more games than this board can"):
        usage.restore(store, parts)
