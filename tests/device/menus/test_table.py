"""The table changes in the middle of a game."""

import pytest

from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.link import bench_playing
from tests.support.player import PAST_THE_RESULT_GUARD_MS, Player
from tests.support.scenes import check_picture


@pytest.fixture
def keeper(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=1000)
    owner.enter(400)
    return owner


def test_a_game_waits_through_another_and_a_power_cut(keeper):
    keeper.menu("Play Drop Dead", "1 player")
    keeper.throw()
    keeper.bench.unplug()
    keeper.menu()
    keeper.sees("Play 5000  waiting")
    keeper.choose("Play 5000")
    keeper.enter(500)
    assert keeper.totals() == {"Ann": 400, "Bob": 500}


def test_a_waiting_game_is_not_abandoned_unasked(keeper):
    keeper.menu("Play Drop Dead", "1 player")
    keeper.menu("New game", "Game", "Start")
    keeper.sees("The 5000 under way")


def test_someone_joins_with_a_total_sits_out_and_comes_back(keeper):
    keeper.menu("Players", "Someone joins")
    keeper.type_name("Cy")
    keeper.choose("Cy", "Starts from a total")
    keeper.type_name("300")
    keeper.menu("Players", "Bob", "Sits out", "Yes")
    keeper.enter(50)
    keeper.menu("Players", "Bob", "Comes back")
    keeper.bench.unplug()
    for points in (100, 350):
        keeper.enter(points)
    assert keeper.totals() == {"Ann": 500, "Bob": 350, "Cy": 350}


def test_a_guest_is_named_while_the_dice_are_on_the_table(player):
    player.menu("Play 5000", "2 players")
    player.bench.wait(600)
    player.throw("11123")
    player.menu("Players", "Player 1", "Give a name")
    player.type_name("Al")
    player.choose("Done")
    player.bench.wait(600)
    player.bank()
    assert player.totals() == {"Al": 1000, "Player 2": 0}


def test_a_game_from_paper_carries_on_and_a_wrong_total_can_be_retyped(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=1000)
    owner.menu("Totals from paper")
    owner.tap()
    owner.type_name("9500")
    owner.sees("multiple of 50 below")
    owner.tap()
    owner.hold_for("Delete")
    owner.type_name("")
    owner.tap()
    owner.type_name("400")
    owner.sees("Ann  950\nBob  400\nSelected: Done")
    owner.tap()
    assert owner.totals() == {"Ann": 950, "Bob": 400}


def test_the_evenings_tally_is_asked_about_after_a_power_up_and_can_start_again(keeper):
    for points in (0, 600, 0):
        keeper.enter(points)
    keeper.bench.unplug()
    keeper.bench.wait(PAST_THE_RESULT_GUARD_MS)
    keeper.menu("New game", "Start")
    keeper.sees("The same evening?")
    keeper.tap()
    keeper.menu("Wins tonight")
    keeper.sees("Ann  1")
    keeper.choose("New evening", "Yes")
    assert "Wins tonight" not in keeper.text()


@pytest.mark.parametrize("entries", [20, 600])
def test_the_panel_asks_for_patience_only_while_a_long_game_is_taken_up(
    make_bench, tmp_path, entries
):
    setup = Setup(preset("classic").changed({"target": 1_000_000}), ["Ann", "Bob"], (), True)
    bench = bench_playing(make_bench, tmp_path, setup, [moves.points(350)] * entries)
    player, without_a_footer = Player(bench), []

    def watch(event):
        if not any(map(any, bench.pixels()[54:])):
            without_a_footer.append(bench.image())

    player.menu("Play Drop Dead", "1 player")
    bench.wait(1000)  # for the flash
    player.menu()
    player.scroll_to("Play 5000")
    bench.watchers.append(watch)
    player.tap()
    bench.wait(1000)
    player.sees(f"Ann  {175 * entries}")
    assert bool(without_a_footer) == (entries == 600)
    if without_a_footer:
        check_picture(without_a_footer[-1], "one-moment", tmp_path)
