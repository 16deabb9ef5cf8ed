"""The shortcut that spares start-up a replay: it gives the same game, or it is not taken."""

import errno
from contextlib import suppress
from pathlib import Path
from random import Random
from runpy import run_path
from unittest.mock import Mock, patch

import pytest

from rig.on_device.storage import usage
from rollbox_core import games, moves
from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game, Setup
from rollbox_core.games import GAMES
from rollbox_core.rules import presets_of
from rollbox_device.storage import Store, backup, checkpoint, corrections, position
from tests.support import toy
from tests.support.games import all_about
from tests.support.play import any_rules


def tidy(store):
    store.make_checkpoint()
    usage.idle(store)


def power_on_and_count_replayed_moves():
    with patch.object(Game, "play", autospec=True, side_effect=Game.play) as play:
        return Store("data", lambda: None), play.call_count


@pytest.fixture
def long_game(store):
    chance = Random(0)
    store.start(usage.FOUR)
    while store.move_count < 100:
        store.play(*usage.next_moves(store.game, chance))
    tidy(store)
    return store


def setups(chance):
    every_preset = [rules for kind in GAMES for rules in presets_of(kind)]
    for rules in every_preset + [any_rules(chance) for _ in range(6)]:
        yield Setup(rules, ["Zoë", "🎲", 'A "B" \\'], real_dice=chance.random() < 0.3)


def any_move(store, chance):
    """Perhaps an illegal one."""
    game, seat = store.game, chance.randrange(len(store.game.players))
    if store.move_count > 60:
        return moves.END
    if getattr(game, "piggyback_offer", None):
        return moves.PIGGYBACK
    if game.turn.last_keep and chance.random() < 0.5:
        return moves.BANK
    if chance.random() < 0.9:
        return usage.next_moves(game, chance)[0]
    newcomer = moves.join(f"🐍 {len(game.players)}")
    amounts = [moves.total(seat, 500), moves.adjust(seat, 50)]
    return chance.choice([moves.leave(seat), moves.rejoin(seat), newcomer, *amounts])


def test_every_game_comes_back_exactly_as_it_stood_after_every_move(store, monkeypatch):
    monkeypatch.setattr(checkpoint, "_QUICK_TO_REPLAY", 0)
    chance, kinds_of_move = Random(0), set()
    for setup in setups(chance):
        store.start(setup)
        while not store.game.over:
            with suppress(IllegalMove):
                store.play(any_move(store, chance))
            tidy(store)
            resumed, replayed = power_on_and_count_replayed_moves()
            assert (replayed, resumed.move_count) == (0, store.move_count)
            assert all_about(resumed.game) == all_about(store.game)
            kinds_of_move.add(store.game.last_move and store.game.last_move[0])
    assert kinds_of_move >= {*moves.TABLE_KINDS, moves.KIND_PIGGYBACK, moves.KIND_BANK}


def test_a_game_that_is_added_needs_nothing_more(store, monkeypatch):
    added = run_path(str(Path(toy.__path__[0], "rollbox_core", "doubles.py")))
    doubles = added["KIND"]
    monkeypatch.setattr(games, "_REGISTRY", [*games._REGISTRY, (doubles, added["Doubles"])])
    GAMES.append(doubles)
    try:
        store.start(Setup(presets_of(doubles)[0].changed({"goal": 200}), ["Ann", "Bob"]))
        store.play(*[moves.throw((1, 2))] * 51)
        tidy(store)
        resumed, replayed = power_on_and_count_replayed_moves()
    finally:
        GAMES.remove(doubles)
    assert (replayed, resumed.game.totals, resumed.game.seat) == (0, [78, 75], 1)
    assert all_about(resumed.game) == all_about(store.game)


def test_only_the_moves_since_the_checkpoint_are_replayed(long_game):
    later = usage.next_moves(long_game.game, Random(1))
    long_game.play(*later)
    resumed, replayed = power_on_and_count_replayed_moves()
    assert (replayed, all_about(resumed.game)) == (len(later), all_about(long_game.game))


def undo(store):
    store.rewrite(list(store.moves())[:-1])


def move_before_it_is_written(store):
    store.make_checkpoint()
    store.play(*usage.next_moves(store.game, Random(1)))
    assert not store.step()


@pytest.mark.parametrize(
    "change",
    [undo, move_before_it_is_written, Store.erase_stats, lambda s: corrections.rename(s, 0, "Al")],
)
def test_a_position_from_an_earlier_checkpoint_is_ignored(long_game, change):
    change(long_game)
    resumed, replayed = power_on_and_count_replayed_moves()
    assert (replayed, all_about(resumed.game)) == (long_game.move_count, all_about(long_game.game))


@pytest.mark.parametrize(
    ("name", "value"), [("__version__", "0.9"), ("_fields", lambda game: ["totals"])]
)
def test_a_position_from_other_firmware_is_ignored(long_game, name, value):
    with patch.object(position, name, value):
        tidy(long_game)
    assert power_on_and_count_replayed_moves()[1] == long_game.move_count


def test_a_damaged_position_costs_only_time(long_game, flash):
    path = flash / "data" / "position"
    whole = path.read_bytes()
    for at in range(0, len(whole), 13):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            resumed, replayed = power_on_and_count_replayed_moves()
            assert all_about(resumed.game) == all_about(long_game.game)
            assert (replayed, resumed.crashes()) == (long_game.move_count, [])


def test_a_full_flash_gets_one_try_and_play_goes_on(long_game, power_on):
    long_game.make_checkpoint()
    with patch("builtins.open", side_effect=OSError(errno.ENOSPC, "full")) as attempts:
        long_game.step()
        assert (long_game.step(), attempts.call_count) == (False, 1)
    long_game.play(*usage.next_moves(long_game.game, Random(1)))
    assert all_about(power_on().game) == all_about(long_game.game)


def test_a_backup_neither_holds_it_nor_is_upset_by_it(long_game):
    long_game.play(*usage.next_moves(long_game.game, Random(1)))
    stamp, parts = backup.begin(long_game)
    assert long_game.step()
    assert "position" not in dict(parts)
    assert backup.read(long_game, stamp, "format", 0, 9) == b"3\n"


def test_erasing_leaves_nothing_of_a_finished_game(long_game, contents):
    long_game.play(moves.END)
    tidy(long_game)
    assert "position" in [path.name for path in contents()]
    long_game.erase_stats()
    assert "position" not in [path.name for path in contents()]


def test_patience_is_asked_for_only_if_a_long_game_has_to_be_replayed(store):
    rules = usage.FOUR.rules.changed({"target": 1_000_000})
    store.start(Setup(rules, usage.NAMES, real_dice=True))
    store.rewrite([moves.points(350)] * 1000)
    ask = Mock()
    Store("data", lambda: None, before_long_replay=ask)
    ask.assert_called_once_with(store.settings)
    tidy(store)
    Store("data", lambda: None, before_long_replay=ask)
    ask.assert_called_once()
