from random import Random

import pytest

from rollbox.virtual.engine import Erase
from tests.support.player import Player


@pytest.fixture
def menu(bench):
    """In the main menu, where each tap of Next is one visible step."""
    player = Player(bench)
    player.menu()
    return player


def position(player):
    return int(player.lines()[0].split()[-1].split("/")[0])


def chatter(bench, button, random, closed):
    """Up to 15 ms of bounce, with gaps long enough to look like presses of their own."""
    for _ in range(random.randrange(4)):
        (bench.press if closed else bench.release)(button, bounce=False)
        bench.wait(random.choice((0.05, 0.4, 1.5)))
        (bench.release if closed else bench.press)(button, bounce=False)
        bench.wait(random.choice((0.05, 0.4, 3.5)))
    (bench.press if closed else bench.release)(button, bounce=False)


def test_one_press_is_one_action_whatever_the_bounce(menu):
    random, entries = Random(1), int(menu.lines()[0].rpartition("/")[2])
    for count in range(1, 41):
        chatter(menu.bench, "next", random, closed=True)
        menu.bench.wait(60)
        chatter(menu.bench, "next", random, closed=False)
        menu.bench.wait(60)
        assert position(menu) == count % entries + 1


def test_taps_80_ms_apart_all_count(menu):
    for _ in range(7):
        menu.bench.press("next")
        menu.bench.wait(40)
        menu.bench.release("next")
        menu.bench.wait(40)
    menu.bench.wait(100)
    assert position(menu) == 8


def test_a_spike_is_not_a_press_even_during_a_redraw(menu):
    for _ in range(4):  # the fourth turns the page
        menu.bench.press("next")
        menu.bench.wait(50)
        menu.bench.release("next")
        for _ in range(20):
            menu.bench.wait(4)
            menu.bench.press("bank", bounce=False)
            menu.bench.wait(0.02)
            menu.bench.release("bank", bounce=False)
    assert position(menu) == 5


def test_a_request_wakes_the_loop_as_a_press_does(bench):
    for _ in range(5):
        bench.wait(1030)
        asked_at = bench.now
        bench.client.hello()
        assert bench.now - asked_at < 20  # in virtual time; an unwoken loop sleeps for 100


def tap_mute_until_an_erase_begins(player):
    """Returns how many taps that took. Now and then, saving a setting takes an erase."""
    bench = player.bench
    player.menu("Settings")
    player.scroll_to("Mute")
    erases = []
    bench.watchers.append(lambda event: isinstance(event, Erase) and erases.append(event))
    for taps in range(1, 41):
        bench.press("roll")
        bench.wait(50)
        bench.release("roll")
        for _ in range(30):
            bench.wait(1)
            if erases:
                return taps
        bench.wait(100)
    pytest.fail("no erase was seen")


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_a_tap_that_falls_wholly_inside_an_erase_is_not_lost(bench):
    player = Player(bench)
    tap_mute_until_an_erase_begins(player)
    bench.hold("next", 25)
    bench.wait(200)
    assert player.selected() == "Brightness"


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_a_bounce_that_an_erase_holds_back_is_no_tap(bench):
    taps = tap_mute_until_an_erase_begins(Player(bench))
    bench.press("roll", bounce=False)
    bench.wait(0.4)
    bench.release("roll", bounce=False)
    bench.wait(400)
    assert bench.client.request("config.get")["settings"]["mute"] == bool(taps % 2)


def test_a_button_held_at_power_up_throws_nothing(make_bench):
    bench = make_bench()
    bench.press("roll")
    bench.power_on()
    bench.release("roll")
    bench.wait(1000)
    player = Player(bench)
    player.sees("Ready")
    player.throw()
    player.sees("Dice: ")


def test_a_stuck_shortcut_does_not_stop_play(bench):
    bench.stuck_buttons.add("next")
    bench.wait(1000)
    player = Player(bench)
    player.tap()  # leaves the scoreboard that holding Next opened
    player.throw()
    player.sees("Dice: ")


def test_pressing_shows_at_once_and_letting_go_acts(bench):
    idle = bench.pixels()
    bench.press("roll")
    bench.wait(30)
    assert bench.pixels()[:54] == idle[:54]
    assert bench.pixels()[55:] != idle[55:]
    bench.release("roll")
    bench.wait(50)
    Player(bench).sees("Rolling...")


def test_holding_steps_every_700_ms_and_wraps(bench):
    player = Player(bench)
    bench.press("roll")
    bench.wait(750)
    for action in ("Menu", "Cancel", "Menu", "Cancel"):
        player.sees("Let go: " + action)
        bench.wait(700 if action == "Menu" else 690)
    bench.wait(700)
    bench.release("roll")
    bench.wait(1000)
    player.sees("Ready")


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_quick_taps_of_different_buttons_keep_their_order_across_saves(bench):
    player = Player(bench)
    player.start(["Ann"], real_dice=True, target=100_000)
    erases = bench.erases
    for _ in range(30):
        for button in ("next", "next", "next", "next", "roll", "bank"):
            bench.press(button)
            bench.wait(30)
            bench.release(button)
            bench.wait(30)
    bench.wait(300)
    assert bench.erases > erases
    player.sees(f"{30 * 450}")
