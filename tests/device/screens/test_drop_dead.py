from tests.support.player import PAST_THE_RESULT_GUARD_MS
from tests.support.scenes import begin


def finish(player, *throws):
    for faces in throws:
        player.throw(faces, PAST_THE_RESULT_GUARD_MS)


def test_the_first_power_up_is_ready_and_one_tap_throws(owner):
    owner.sees("Drop Dead  Ready", "Tap: throw")
    owner.throw()
    owner.sees("Dice: ")


def test_dropped_dice_keep_their_places_and_faces(player):
    finish(player, "23561", "141", "246")
    player.sees("Dice: 2 2 5 4 6", "\n6\n+0")


def test_a_tap_during_the_tumble_lands_it_and_never_throws_twice(player):
    player.load("13461" + "66666")
    player.tap()
    player.sees("Rolling...")
    player.tap()
    player.sees("Throw 1", "Dice: 1 3 4 6 1")
    player.bench.wait(2000)
    player.sees("Throw 1", "Dice: 1 3 4 6 1")


def test_the_score_is_not_shown_before_the_dice_land(player):
    player.load("66666")
    player.tap()
    player.bench.wait(250)
    assert "30" not in player.text()
    player.settle()
    player.sees("30")


def test_a_burst_of_taps_cannot_skip_the_result(player):
    player.load("22555")
    for _ in range(30):
        player.tap()
        player.bench.wait(100)
    player.sees("Game over")
    player.bench.wait(600)
    player.tap()
    player.sees("Ready")


def test_best_and_average_count_a_zero_and_only_a_better_score_is_celebrated(player):
    finish(player, "13461", "22555")
    player.tap()
    finish(player, "22555")
    player.sees("Game over", "Better than\n0% of games")
    player.wait_for("Best 15\nAvg 7.5")
    player.tap()
    finish(player, "66666", "22555")
    player.sees("NEW BEST")
    player.wait_for("Best 30\nAvg 15.0")


def test_a_match_shows_the_score_to_beat_while_a_player_throws(player):
    begin(player, ["Ann", "Bob"], "drop-dead", rounds=2)
    finish(player, "13461", "22555")
    player.tap()
    player.sees("Round 1 of 2, beat 15")
    finish(player, "11113")
    player.sees("Bob  Total 7", "To beat\n15")
    finish(player, "11134")
    player.sees("Bob  Total 17", "Ahead of\n15")


def test_a_game_survives_a_power_cut_with_its_throws(owner):
    owner.throw()
    before = owner.bench.pixels()
    owner.bench.unplug()
    assert owner.bench.pixels() == before
    owner.hold_for("Throws")
    owner.sees("Throws", "Dice: ")


def test_pulling_the_plug_mid_tumble_buys_no_other_throw(owner):
    owner.tap()
    owner.bench.wait(350)
    owner.sees("Rolling...")
    owner.bench.unplug()
    owner.sees("Dice: ")


def test_new_game_asks_first_only_when_one_is_under_way(player):
    player.menu("New game", "Start")
    player.sees("Ready")
    player.throw("13461")
    player.menu("New game", "Start", "No", "Back", "Back to the game")
    player.sees("Dice: 1 3 4 6 1")
    player.menu("New game", "Start", "Yes")
    player.sees("Ready", "Best -")


def test_a_computer_throws_by_itself_and_stays_out_of_the_records(player):
    begin(player, ["Ann", "Reckless computer"], "drop-dead")
    finish(player, "22555")
    player.load("66666" + "22555")
    player.tap()
    player.wait_for("Reckless wins!")
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.menu("Best and average")
    player.sees("Best  0", "Turns played  1")


def test_next_does_not_look_back_while_a_computers_dice_are_in_the_air(player):
    begin(player, ["Expert computer", "Ann"], "drop-dead")
    player.load("13461")
    player.wait_for("Rolling...")
    player.tap("next")
    player.wait_for("Dice: 1 3 4 6 1\n15")
