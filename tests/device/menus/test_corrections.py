"""Changing, putting in and taking out real-dice entries."""

import pytest

from tests.support.player import PAST_THE_RESULT_GUARD_MS


@pytest.fixture
def keeper(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=1000)
    return owner


def test_an_earlier_entry_is_corrected_without_retyping_the_rest(keeper):
    for points in (400, 500, 100, 50):
        keeper.enter(points)
    keeper.menu("Correct an entry", "1. Ann", "Change it")
    keeper.enter(750)
    keeper.wait_for("Ann  850")
    keeper.bench.unplug()
    assert keeper.totals() == {"Ann": 850, "Bob": 550}


def test_a_correction_that_breaks_a_later_entry_is_refused(keeper):
    for points in (400, 500, 100):
        keeper.enter(points)
    keeper.menu("Correct an entry", "1. Ann", "Change it")
    keeper.hold_for("Garbage")
    keeper.sees("Entry 3 would be wrong")
    keeper.bench.unplug()
    assert keeper.totals() == {"Ann": 500, "Bob": 500}


def test_a_correction_that_ends_the_game_sooner_asks_before_dropping_entries(keeper):
    for points in (400, 500, 100):
        keeper.enter(points)
    keeper.menu("Correct an entry", "1. Ann", "Change it")
    keeper.enter(1000)
    keeper.sees("after entry 2")
    keeper.choose("Yes")
    keeper.sees("Ann wins!", "1000 to 500")


def test_a_correction_never_gives_one_players_points_to_another(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=1000, opening=0, stars=True)
    for _ in range(2):
        owner.hold_for("Garbage + star")
    for points in (1000, 500, 50):
        owner.enter(points)
    owner.bench.wait(PAST_THE_RESULT_GUARD_MS)
    owner.menu("Correct an entry", "4. Bob", "Change it")
    owner.enter(1500)
    owner.sees("after entry 4")


def test_a_forgotten_turn_is_put_in_and_later_entries_reach_their_owners(keeper):
    for points in (400, 350):  # both are Ann's: nobody entered Bob's 500
        keeper.enter(points)
    keeper.menu("Correct an entry", "2. Bob", "Put a turn in before it")
    keeper.enter(500)
    keeper.sees("Ann  400 > 750", "Bob  350 > 500")
    keeper.choose("Save")
    keeper.bench.unplug()
    assert keeper.totals() == {"Ann": 750, "Bob": 500}


def test_a_doubled_turn_is_taken_out_only_once_the_new_totals_are_accepted(keeper):
    for points in (400, 400, 500):
        keeper.enter(points)
    keeper.menu("Correct an entry", "2. Bob", "Take it out")
    keeper.sees("Ann  900 > 400", "Bob  400 > 500")
    keeper.choose("Back", "Take it out")
    keeper.sees("Ann  900 > 400")
    keeper.choose("Save")
    assert keeper.totals() == {"Ann": 400, "Bob": 500}


def test_a_forgotten_turn_that_ends_the_game_asks_before_dropping_the_rest(keeper):
    for points in (1000, 400):
        keeper.enter(points)
    keeper.bench.wait(PAST_THE_RESULT_GUARD_MS)
    keeper.menu("Correct an entry", "2. Bob", "Put a turn in before it")
    keeper.enter(500)
    keeper.sees("Entry 2 and all after it")
    keeper.choose("Yes")
    keeper.sees("Ann wins!", "500")


def test_a_total_from_paper_can_be_corrected_after_the_first_turn(keeper):
    keeper.menu("Totals from paper", "Ann")
    keeper.type_name("600")
    keeper.choose("Done")
    keeper.enter(50)
    keeper.menu("Correct an entry", "1. Ann", "Change it")
    keeper.type_name("800")
    assert keeper.totals() == {"Ann": 850, "Bob": 0}
