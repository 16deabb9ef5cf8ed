"""Bedtime, adjusted totals, a new target, and having a replaced game back."""

import pytest

from tests.support.player import PAST_THE_RESULT_GUARD_MS


@pytest.fixture
def keeper(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=1000)
    owner.enter(400)
    return owner


def entries(player):
    player.menu()
    found = []
    for _ in range(20):
        found.append(player.selected())
        player.tap("next")
        if player.selected() == found[0]:
            break
    player.tap()
    return found


def test_the_menu_offers_only_what_has_something_to_do(owner):
    mending = {"Totals from paper", "Adjust a total", "Change the target", "End the game now"}
    mending.add("Correct an entry")
    owner.throw()
    assert not (mending | {"Scoreboard"}) & set(entries(owner))
    owner.start(["Ann", "Bob"], real_dice=True)
    assert mending & set(entries(owner)) == {"Totals from paper"}
    owner.enter(400)
    assert mending - set(entries(owner)) == {"Totals from paper"}


def test_nothing_in_the_settings_erases(owner):
    owner.menu("Settings")
    owner.bench.hold("next", 500)
    assert owner.selected() == "Flip the screen"


@pytest.mark.parametrize("one_button", [False, True])
def test_the_leader_wins_at_bedtime(keeper, one_button):
    keeper.one_button = one_button
    keeper.tap()
    keeper.menu("End the game now")
    keeper.sees("Ann wins with 400.", "lost")
    keeper.choose("Yes")
    keeper.bench.unplug()
    keeper.sees("Ann wins!")


def test_an_early_end_is_taken_back_with_the_dice_as_they_lay(player):
    player.menu("Play 5000", "2 players")
    player.bench.wait(600)
    player.throw("11123")
    before = player.lines()
    player.menu("End the game now", "Yes")
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.hold_for("Undo")
    assert player.lines() == before


def test_points_move_from_one_player_to_another_with_roll_alone(keeper):
    keeper.one_button = True
    keeper.menu("Adjust a total", "Ann", "Take off points")
    keeper.type_name("350")
    keeper.choose("Bob", "Add points")
    keeper.type_name("350")
    keeper.sees("Ann  50\nBob  350\nSelected: Done")
    keeper.bench.unplug()
    assert keeper.totals() == {"Ann": 50, "Bob": 350}


def test_a_wrong_adjustment_is_refused_and_a_saved_one_corrected(keeper):
    keeper.menu("Adjust a total", "Ann", "Take off points")
    keeper.type_name("3000")
    keeper.sees("Ann has only 400")
    keeper.tap()
    keeper.hold_for("Delete")
    keeper.type_name("")
    keeper.choose("Done")
    keeper.enter(500)
    keeper.menu("Correct an entry")
    keeper.sees("2. Ann  adjust -300")
    keeper.choose("2. Ann", "Change it")
    keeper.type_name("100")
    assert keeper.totals() == {"Ann": 300, "Bob": 500}
    keeper.menu("Correct an entry", "2. Ann", "Take it out")
    assert keeper.totals() == {"Ann": 400, "Bob": 500}


def test_a_total_is_not_adjusted_in_the_middle_of_a_turn(player):
    player.menu("Play 5000", "2 players")
    player.bench.wait(600)
    player.throw("11123")
    player.menu("Adjust a total")
    player.sees("A turn is under way")


def test_a_total_from_paper_goes_back_to_nothing(owner):
    owner.start(["Ann", "Bob"], real_dice=True)
    owner.menu("Totals from paper", "Ann")
    owner.type_name("600")
    owner.choose("Ann", "Back to nothing", "Done")
    owner.bench.unplug()
    owner.sees("Ann  0", "350")


def test_a_game_that_has_been_won_goes_on_to_twice_the_target(keeper):
    for points in (1000, 0):
        keeper.enter(points)
    keeper.bench.wait(PAST_THE_RESULT_GUARD_MS)
    keeper.menu("Play on to a new target")
    assert keeper.selected() == "2000"
    keeper.tap()
    keeper.bench.unplug()
    keeper.sees("Bob  1000", "1000 to go")
    assert "Wins tonight" not in entries(keeper)


def test_a_target_that_the_game_has_outlived_is_refused(keeper):
    for points in (500, 50):
        keeper.enter(points)
    keeper.menu("Change the target", "Another number")
    keeper.type_name("400")
    keeper.sees("would have ended")
    keeper.bench.unplug()
    keeper.sees("Bob  500", "500 to go")


def test_a_replaced_game_is_had_back_until_the_new_one_has_a_move(keeper):
    keeper.menu("New game", "Start", "Yes")
    keeper.bench.unplug()
    keeper.menu("Bring back the old game")
    assert keeper.totals() == {"Ann": 400, "Bob": 0}
    keeper.menu("New game", "Start", "Yes")
    keeper.enter(350)
    assert "Bring back the old game" not in entries(keeper)


def test_a_waiting_game_that_is_replaced_is_had_back(keeper):
    keeper.menu("Play Drop Dead", "1 player")
    keeper.menu("New game", "Game", "Start", "Yes")
    keeper.menu("Bring back the old game")
    assert keeper.totals() == {"Ann": 400, "Bob": 0}


def test_the_last_player_cannot_sit_out_and_so_abandon_the_game(keeper):
    keeper.menu("Players", "Ann", "Sits out", "Yes")
    keeper.menu("Players", "Bob")
    keeper.sees("Give a name")
    assert "Sits out" not in keeper.text()


def test_a_target_that_was_lowered_by_mistake_is_put_back(keeper):
    keeper.enter(350)
    keeper.menu("Change the target", "Another number")
    keeper.type_name("400")
    keeper.wait_for("Ann wins!")
    keeper.bench.wait(PAST_THE_RESULT_GUARD_MS)
    keeper.menu("Play on to a new target", "1000")
    keeper.sees("Ann  400", "600 to go")
    keeper.menu("New game")
    keeper.sees("Rules  house")


@pytest.mark.parametrize(
    ("ending", "turns", "offered"),
    [("last-round", (400, 400), False), ("last-round", (1000, 0), False), ("first", (1000,), True)],
)
def test_a_new_target_is_offered_only_if_the_rounds_leave_a_turn(owner, ending, turns, offered):
    owner.start(["Ann", "Bob"], real_dice=True, target=1000, rounds=1, ending=ending)
    for points in turns:
        owner.enter(points)
    owner.bench.wait(PAST_THE_RESULT_GUARD_MS)
    assert ("Play on to a new target" in entries(owner)) == offered
