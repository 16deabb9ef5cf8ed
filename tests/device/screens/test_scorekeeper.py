import pytest

from tests.support.player import PAST_THE_RESULT_GUARD_MS


@pytest.fixture
def keeper(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=1000)
    return owner


def test_one_button_enters_clears_and_records_garbage_and_stars(owner):
    owner.start(["Ann", "Bob"], "ten-thousand", real_dice=True)
    owner.one_button = True
    owner.hold_for("+500")
    owner.hold_for("Clear 500")
    for step in ("+1000", "+500", "+100"):
        owner.hold_for(step)
    owner.tap()
    owner.hold_for("Bank 1650")
    owner.hold_for("Garbage + star")
    owner.hold_for("Garbage")
    owner.sees("Bob  *  0", "Ann  garbage")


def test_any_number_of_entries_can_be_undone(keeper):
    for points in (400, 500, 0):
        keeper.enter(points)
    for expected in ({"Ann": 400, "Bob": 500}, {"Ann": 400, "Bob": 0}, {"Ann": 0, "Bob": 0}):
        keeper.hold_for("Undo")
        assert keeper.totals() == expected


def test_slips_enter_and_destroy_nothing(keeper):
    keeper.enter(500)
    keeper.tap("bank")
    keeper.sees("Bob  0", "Ann  +500")
    keeper.tap("next")
    keeper.menu("Correct an entry", "1. Ann", "Change it")
    for _ in range(4):
        keeper.tap("bank")
        keeper.bench.wait(PAST_THE_RESULT_GUARD_MS)
    keeper.bench.unplug()
    keeper.sees("Bob  0\n", "+100\nmakes 100")
    assert keeper.totals() == {"Ann": 500, "Bob": 0}


def test_the_last_game_can_be_reopened_after_the_rematch_is_set_up(keeper):
    keeper.enter(1000)
    keeper.enter(0)
    keeper.bench.wait(PAST_THE_RESULT_GUARD_MS)
    keeper.tap()
    keeper.menu("Reopen last game")
    keeper.hold_for("Undo")
    keeper.enter(1050)
    keeper.sees("Bob wins!")


def test_it_keeps_drop_dead_scores_out_of_the_records(owner):
    owner.start(["Ann", "Bob"], "drop-dead", real_dice=True)
    owner.enter(17, steps=(1, 5, 10, 20))
    owner.enter(0)
    owner.sees("Ann wins!", "17 to 0")
    owner.bench.wait(PAST_THE_RESULT_GUARD_MS)
    owner.menu("Best and average")
    owner.sees("Best  -")
