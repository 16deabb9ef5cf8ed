"""Fingers on the pad: slow, quick and mistaken."""

import pytest

from rollbox_core import moves
from tests.support.player import PAST_THE_RESULT_GUARD_MS, PAST_THE_SLIP_GUARD_MS
from tests.support.scenes import begin

pytestmark = pytest.mark.parametrize("engine", ["micropython"], indirect=True)


@pytest.fixture
def keeper(player):
    begin(player, ["Ann", "Bob", "Cy"], real_dice=True)
    return player


@pytest.fixture
def at_home(owner):
    """Outside test mode, which a power cut or a silent host would end."""
    owner.start(["Ann", "Bob"], real_dice=True)
    return owner


def test_each_button_does_what_the_screen_says(keeper):
    for name in ("Ann", "Bob"):  # after the first turn too
        keeper.sees(name + "  0\n", "Roll +50  Next +100  Bank:\nhold 500  hold 1000  garbage")
        for button, ms, pad in (("roll", 50, 50), ("next", 50, 150), ("roll", 600, 650)):
            keeper.bench.hold(button, ms)
            keeper.sees(f"\n+{pad}\n", "hold 1000  enter")
        keeper.bench.hold("next", 3000)  # once, however long it is held
        keeper.tap("bank")
        keeper.sees(f"Last: {name}  +1650")


def test_a_hold_of_one_length_always_means_the_same(keeper):
    rest = ["Scoring", "+100", "+1000", "Menu", "Scores", "Cancel"]
    keeper.key_in(550)
    assert keeper.offered() == ["+500", "Bank 550", "Undo +50", *rest]
    keeper.tap("bank")
    assert keeper.offered() == ["+500", "Garbage", "Undo Ann +550", *rest]


def test_on_a_dark_screen_every_press_counts(at_home):
    at_home.key_in(500)
    for button, words in (("next", "+600"), ("bank", "Last: Ann  +600")):
        at_home.bench.wait(301_000)
        assert not any(map(any, at_home.bench.pixels()))
        at_home.tap(button)
        at_home.sees(words)


def test_the_amount_survives_the_power_and_is_entered_once(at_home):
    at_home.key_in(750)
    at_home.bench.wait(2000)
    at_home.bench.unplug()
    at_home.sees("Ann  0\n", "+750\nmakes 750")
    at_home.tap("bank")
    at_home.bench.wait(200)
    at_home.bench.unplug()
    at_home.sees("Bob  0\n", "Last: Ann  +750", "hold 1000  garbage")


def test_too_few_to_open_can_be_garbage_or_be_added_to(keeper):
    keeper.enter(300)
    keeper.sees("Ann needs 350 to bank", "Selected: Garbage")
    keeper.tap()  # too soon to have read it
    keeper.bench.wait(PAST_THE_SLIP_GUARD_MS)
    keeper.tap("bank")
    keeper.enter(50)
    keeper.sees("Last: Ann  +350")
    keeper.enter(300)
    keeper.bench.wait(PAST_THE_SLIP_GUARD_MS)
    keeper.tap()
    keeper.sees("Cy  0\n", "Last: Bob  garbage", "hold 1000  garbage")


def test_a_star_is_the_third_thing_in_a_hold_and_asks_before_it_drops_an_amount(player):
    begin(player, ["Ann", "Bob"], "ten-thousand", real_dice=True)
    player.tap()
    player.bench.hold("roll", 2000)
    player.sees("The 50 on the pad will not")
    player.bench.wait(PAST_THE_SLIP_GUARD_MS)
    player.choose("Garbage + star")
    player.bench.hold("roll", 2000)
    player.sees("Ann  *  0\n", "Last: Bob  garbage")


def test_the_scoring_table_is_one_press_away_and_leaves_the_amount(keeper):
    keeper.tap()
    keeper.hold_for("Scoring")
    keeper.sees("Three alike:\n1s  1000  4s  400")
    keeper.tap("bank")
    keeper.tap("bank")  # one too many, with too few to open: it only asks
    keeper.sees("not\n50.")


def test_in_a_correction_bank_on_an_empty_pad_is_garbage_too(keeper):
    keeper.enter(500)
    keeper.menu("Correct an entry", "1. Ann", "Change it")
    keeper.sees("hold 1000  garbage")
    keeper.key_in(600)
    keeper.bench.hold("bank", 500)
    keeper.sees("The 600 on the pad will not")
    keeper.choose("Yes", "Change it")
    keeper.tap("bank")
    keeper.bench.wait(PAST_THE_SLIP_GUARD_MS)
    keeper.choose("Garbage")
    keeper.sees("Last: Ann  garbage")


def test_a_press_that_begins_before_the_last_has_ended_counts(keeper):
    bench = keeper.bench
    for first, second, pad in (("next", "roll", "+150"), ("roll", "next", "+300")):
        bench.press(first)
        bench.wait(60)
        bench.press(second)
        bench.wait(5)
        bench.release(first)
        bench.wait(60)
        bench.release(second)
        bench.wait(100)
        keeper.sees(pad)


def test_undo_says_what_it_removes_before_and_after(keeper):
    keeper.enter(500)
    keeper.menu("Players", "Ann", "Sits out", "Yes")
    keeper.sees("(Ann)  500", "Ann  left")
    keeper.hold_for("Undo Ann left")
    keeper.sees("Undone: Ann  left")
    keeper.hold_for("Undo Ann +500")
    keeper.sees("Ann  0", "Undone: Ann  +500")
    keeper.key_in(650)
    keeper.hold_for("Undo +50")
    keeper.sees("+600\nmakes 600")
    keeper.hold_for("Clear 600")
    keeper.sees("hold 1000  garbage")


def test_undo_leaves_a_long_name_out_to_show_the_amount(player):
    begin(player, ["Maximilianus", "Bob"], real_dice=True)
    player.enter(1050)
    assert "Undo +1050" in player.offered()


def test_an_amount_waits_through_a_correction_and_another_game(keeper):
    for points in (500, 400):  # Bob's 350 was forgotten
        keeper.enter(points)
    keeper.tap("next")
    keeper.menu("Correct an entry", "2. Bob", "Put a turn in before it")
    keeper.enter(350)
    keeper.choose("Save")
    keeper.menu("Play Drop Dead", "1 player")
    keeper.menu("Play 5000")
    keeper.sees("Ann  500\n", "+100\nmakes 600")


@pytest.mark.parametrize(
    "path", [("Players", "Bob", "Sits out", "Yes"), ("New game", "Start", "Yes")]
)
def test_an_amount_goes_with_its_player_or_its_game(keeper, path):
    keeper.enter(500)
    keeper.tap("next")
    keeper.menu(*path)
    keeper.sees("hold 1000  garbage")
    assert "makes" not in keeper.text()


def test_the_first_turns_amount_waits_through_another_game_and_the_power(at_home):
    at_home.key_in(450)
    at_home.menu("Play Drop Dead", "1 player")
    at_home.wait_for("Tap: throw")
    at_home.bench.unplug()
    at_home.menu("Play 5000")
    at_home.wait_for("+450")
    at_home.bench.unplug()
    at_home.sees("Ann  0\n", "+450")


@pytest.mark.parametrize(
    ("way", "words", "after"),
    [
        ("Change it", "It was +400", "Cy  0\n"),
        ("Put a turn in before it", "What did Bob score?", "Ann  500\n"),
    ],
)
def test_a_correction_goes_on_after_the_power_and_is_made_once(owner, way, words, after):
    owner.start(["Ann", "Bob", "Cy"], real_dice=True)
    for points in (500, 400):
        owner.enter(points)
    owner.tap("next")
    owner.menu("Correct an entry", "2. Bob", way)
    owner.key_in(650)
    owner.bench.wait(2000)
    owner.bench.unplug()
    owner.sees("+650", words)
    owner.enter(50)
    owner.agree("New totals", "Save")
    owner.bench.wait(200)
    owner.bench.unplug()
    owner.sees(after, "+100\nmakes")
    owner.hold_for("Scores")
    owner.sees("Bob  700")


def test_going_back_from_a_correction_that_the_power_cut_short_shows_the_game(at_home):
    at_home.enter(500)
    at_home.menu("Correct an entry", "1. Ann", "Change it")
    at_home.tap("next")
    at_home.bench.wait(2000)
    at_home.bench.unplug()
    at_home.bench.hold("bank", 500)
    at_home.choose("Yes")
    at_home.sees("Bob  0\n", "Ann  +500")
    at_home.bench.wait(2000)
    at_home.bench.unplug()
    at_home.sees("Bob  0\n", "Ann  +500")


@pytest.mark.parametrize("path", [("End the game now",), ("Players", "Bob", "Sits out")])
def test_undoing_what_cut_a_turn_short_brings_its_amount_back(at_home, path):
    at_home.enter(500)
    at_home.key_in(450)
    at_home.menu(*path, "Yes")
    at_home.bench.wait(200)
    at_home.bench.unplug()
    at_home.bench.wait(PAST_THE_RESULT_GUARD_MS)
    at_home.hold_for("Undo")
    at_home.sees("Bob  0\n", "+450\nmakes 450")
    at_home.hold_for("Clear 450")
    at_home.hold_for("Undo Ann +500")
    at_home.sees("Ann  0\n", "hold 1000  garbage")


def test_the_holds_take_turns_with_the_way_to_undo_and_the_menu(keeper):
    keeper.tap("next")
    for holds in ("Hold Roll: undo, menu", "hold 500  hold 1000"):
        keeper.bench.wait(2600)
        keeper.sees(f"Roll +50  Next +100  Bank:\n{holds}  enter")


def test_a_higher_exact_target_leaves_an_entry_that_was_too_much_as_garbage(player):
    played = [moves.points(600), moves.points(400), moves.points(500)]
    begin(player, ["Ann", "Bob"], real_dice=True, played=played, target=1000, ending="exact")
    player.menu("Change the target", "2000")
    player.sees("Bob  400\n", "Ann  600", "Ann  garbage")


def test_a_player_who_sits_out_is_told_that_the_amount_is_lost(keeper):
    keeper.enter(500)
    keeper.tap("next")
    keeper.menu("Players", "Bob", "Sits out")
    keeper.sees("turn is lost")


def test_an_amount_is_not_left_for_another_player_by_a_correction_that_ends_the_game(player):
    begin(player, ["Ann", "Bob"], real_dice=True, target=1000)
    for points in (400, 500):
        player.enter(points)
    player.key_in(250)
    player.menu("Correct an entry", "1. Ann", "Change it")
    player.enter(1000)
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.hold_for("Undo")
    player.sees("Bob  0\n", "hold 1000  garbage")


def test_an_amount_goes_with_the_entries_that_a_correction_drops(player):
    played = [moves.STAR] * 3 + [moves.points(1000), moves.points(900), moves.BUST, moves.BUST]
    begin(player, ["Ann", "Bob", "Cy"], real_dice=True, played=played, target=1000, stars=True)
    player.key_in(250)
    player.sees("Cy  0\n", "+250")
    player.menu("Correct an entry", "5. Bob", "Change it")
    player.enter(1100)
    player.choose("Yes")
    player.sees("Ann  1000", "hold 1000  garbage")
