"""`game.watch`, through the host's mirror of the game."""

from random import Random

from rollbox.device.mirror import Mirror
from rollbox.virtual.engine import UsbOutput
from rollbox_core import moves, wire
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.packing import pack_move, pack_setup
from rollbox_core.replay import replay
from tests.support.games import played_out
from tests.support.link import bench_playing, finish_game


def state(game):
    return game.setup, game.players, game.totals, game.seat, game.turn.throws, game.over


def test_a_throw_is_told_only_when_the_dice_have_landed(bench):
    mirror = Mirror()
    assert mirror.next_change(bench.client, 1).turn.throws == []
    bench.tap()
    assert mirror.next_change(bench.client, 0.3) is None
    assert "Rolling..." in bench.screen()

    turn = mirror.next_change(bench.client, 5).turn
    assert any(" ".join(map(str, turn.throws[0])) in line for line in bench.screen())


def test_the_selected_keep_is_told_and_stands_while_the_menu_is_open(make_bench, tmp_path):
    setup, thrown = Setup(preset("classic"), ["Ann"]), [moves.throw((1, 1, 3, 4, 6))]
    bench, mirror = bench_playing(make_bench, tmp_path, setup, thrown), Mirror()
    assert mirror.next_change(bench.client, 1) and mirror.keep == (1, 1)
    bench.wait(1000)
    bench.tap("next")
    assert mirror.next_change(bench.client, 1) and mirror.keep == (1,)
    bench.hold("bank", 600)
    assert mirror.next_change(bench.client, 1).offer and mirror.keep == (1,)
    assert mirror.next_change(bench.client, 1) is None


def test_the_amount_on_the_pad_is_told(make_bench, tmp_path):
    setup = Setup(preset("classic"), ["Ann"], real_dice=True)
    bench, mirror = bench_playing(make_bench, tmp_path, setup, []), Mirror()
    assert mirror.next_change(bench.client, 1) and mirror.pad == 0
    bench.tap()
    assert mirror.next_change(bench.client, 1) and mirror.pad == 50


def test_nothing_is_sent_while_nothing_happens(bench):
    mirror, began = Mirror(), bench.now
    mirror.next_change(bench.client, 1)
    events = []
    bench.watchers.append(events.append)
    assert mirror.next_change(bench.client, 5) is None
    assert 5000 < bench.now - began < 5500
    assert sum(len(event.data) for event in events if isinstance(event, UsbOutput)) == wire.PIECE


def test_giving_up_leaves_the_link_free_and_loses_no_move(bench):
    mirror = Mirror()
    mirror.next_change(bench.client, 1)
    assert mirror.next_change(bench.client, 10, give_up=lambda: True) is None
    finish_game(bench)
    assert mirror.next_change(bench.client, 1).finished
    assert mirror.unsynced == 1


def test_a_long_game_comes_in_pieces_and_another_replaces_it(make_bench, tmp_path):
    setup = Setup(preset("farkle"), [f"{'🎲' * 11}{seat}" for seat in range(9)])
    played = [moves.join("Latecomer"), *played_out(setup, Random(1))[:8]]
    game = replay(setup, played)
    while len(played) < 600:
        played.append(moves.BUST if not game.turn.begun() else moves.leave(game.seat))
        game.play(played[-1])
    assert len(pack_setup(setup) + b"".join(map(pack_move, played))) > 2 * wire.REPLY_DATA
    bench, mirror = bench_playing(make_bench, tmp_path, setup, played), Mirror()
    assert state(mirror.next_change(bench.client, 5)) == state(game)

    bench.client.request("test.begin", within=10)
    assert mirror.next_change(bench.client, 1).players == ["Player 1"]
