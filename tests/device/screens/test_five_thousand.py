import re

import pytest

from tests.support.player import PAST_THE_RESULT_GUARD_MS, PAST_THE_SLIP_GUARD_MS
from tests.support.scenes import begin


@pytest.fixture
def ann(player):
    begin(player, ["Ann", "Bob"])
    return player


def keep_shown(player):
    (line,) = [line for line in player.lines() if line.startswith("Keep: ")]
    return line.removeprefix("Keep: ").replace(" ", "")


def test_the_best_keep_is_preselected_and_next_reaches_every_other(ann):
    ann.throw("11125")
    shown = []
    for _ in range(8):
        shown.append(keep_shown(ann))
        ann.tap("next")
    assert shown == ["1115", "111", "115", "11", "15", "1", "5", "1115"]


def test_a_tap_keeps_what_is_selected_and_bank_takes_the_most(ann):
    ann.throw("11125")
    ann.tap("next")
    ann.throw("15")
    ann.sees("Kept: 1 1 1", "1150", "and rolling!")
    ann.tap("next")
    ann.bank()
    ann.sees("Ann  1150", "banked")


def test_presses_are_ignored_for_half_a_second_after_the_dice_settle(ann):
    ann.throw("11125", then_wait=0)
    ann.tap()
    ann.tap("bank")
    ann.sees("Dice: 1 1 1 2 5", "HOT roll!")
    assert "banked" not in ann.text()


def test_a_hold_begun_in_that_half_second_still_counts(ann):
    ann.throw("11125", then_wait=0)
    ann.hold_for("Bank")
    ann.sees("banked")


def test_brushing_roll_while_pressing_bank_still_banks(ann):
    ann.throw("11125")
    ann.bench.press("bank")
    ann.bench.wait(30)
    ann.tap()
    ann.bench.release("bank")
    ann.bench.wait(200)
    ann.sees("banked")


def test_a_leavers_bank_stands_and_the_rematch_is_without_them(player):
    begin(player, ["Ann", "Bob"], target=1000)
    player.throw("11125")
    player.bank()
    player.menu("Players", "Ann", "Sits out", "Yes")
    assert "Take back" not in player.offered()
    player.tap()
    player.throw("23466", 4000)
    player.sees("Ann wins!")
    player.tap()
    player.agree("That set has gone")  # `begin` saves no set
    player.sees("Bob  0\n")


def test_after_garbage_one_tap_hands_over_and_a_second_throws(ann):
    ann.throw("23466")
    ann.sees("GARBAGE", "pass to Bob")
    ann.tap()
    ann.sees("Bob  0\nNeeds 350 to open\nAnn  0\n", "Ann  garbage")
    ann.throw("12346")
    ann.sees("Bob  0", "Dice: 1 2 3 4 6")


@pytest.mark.parametrize(
    ("changes", "faces", "why", "refusal"),
    [
        ({"opening": 400}, "11234", "Need 200 more to open", "below 400"),
        ({"must_roll_hot_dice": True}, "11155", "you must throw", "on hot dice"),
    ],
)
def test_it_says_why_bank_is_refused(player, changes, faces, why, refusal):
    begin(player, ["Ann"], **changes)
    player.throw(faces)
    player.sees(why, "Hold: more")
    player.tap("bank")
    player.sees("Can't bank " + refusal, "Ann  0")


def test_a_bank_can_be_taken_back_until_the_next_throw(ann):
    ann.throw("11125")
    ann.bank()
    ann.tap()
    ann.hold_for("Take back")
    ann.sees("Ann  0", "Dice: 1 1 1 2 5")
    ann.bench.wait(PAST_THE_SLIP_GUARD_MS)
    ann.bank()
    ann.tap()
    ann.throw("23466")
    assert ann.offered() == ["Menu", "Scores", "Scoring", "Cancel"]


def test_a_whole_evening_from_the_roll_button_alone(player):
    player.one_button = True
    player.menu("New game", "Game", "Players", "Add a name")
    player.type_name("Al")
    player.choose("Add a guest", "Done", "Rules", "Target", "1000", "Done", "Start")
    player.throw("11125")
    player.hold_for("More keeps")
    player.choose("1 1 1")
    player.tap()  # one too many, which must not throw
    player.bench.wait(PAST_THE_SLIP_GUARD_MS)
    player.sees("Keep: 1 1 1\n")
    player.throw("52")
    player.bank()
    player.tap()
    player.sees("Player 1", "Last round: need 1100")
    player.hold_for("Scores")
    player.sees("1  Al  1050")
    player.tap()
    player.throw("23466")
    player.wait_for("Al wins!")
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.tap()  # the rematch
    player.sees("Al  0\nNeeds 350 to open\nPlayer 1  0")
    player.menu("Best and average")
    player.tap()
    player.sees("5000: ", "Best turn  1050\n   by Al", "Highest total  1050")
    player.tap()
    player.sees("Wins", "Al  1")


def test_a_power_cut_resumes_at_the_same_decision_under_the_same_rules(owner):
    owner.start(["Ann", "Bob"], "farkle")
    owner.throw()
    for _ in range(10):
        if "GARBAGE" in owner.text():
            owner.tap()
            owner.throw()
    owner.sees("Keep: ")
    before = owner.lines()
    owner.bench.unplug()
    assert owner.lines() == before


def test_someone_who_leaves_is_skipped(player):
    begin(player, ["Ann", "Bob", "Cy"])
    player.throw("11125")
    player.menu("Players", "Ann", "Sits out", "Yes")
    player.sees("Bob  0\n")
    player.hold_for("Scores")
    player.sees("Ann  (left)")


def test_a_die_chooses_who_starts_and_a_tie_throws_again(ann):
    ann.load("44" + "26")
    ann.menu("New game", "First", "Start")
    ann.settle()
    ann.tap()
    ann.sees("Bob  0\n")


def test_a_computer_shows_each_throw_and_keep(player):
    begin(player, ["Expert computer", "Ann"])
    player.load("12346" + "1112")
    player.wait_for("Keep: 1")
    player.sees("Dice: 1 2 3 4 6", "Tap: hurry")
    player.wait_for("Keep: 1 1 1")
    player.wait_for("+1100")
    player.wait_for("Needs 350 to open\nExpert  1100")
    player.bench.wait(5000)
    player.sees("Tap: throw", "Expert  +1100")


def test_the_coach_is_off_by_default_and_knows_the_opening(ann):
    ann.throw("11523")
    assert "garbage" not in ann.text()
    ann.menu("Settings", "Coach", "Done", "Back to the game")
    ann.sees("28% garbage", "Best: ")
    assert "Best: bank" not in ann.text()


def test_help_scores_by_the_rules_in_force_and_nothing_in_it_is_cut(player):
    begin(player, ["Ann"], "ten-thousand", high_straight=750)
    player.menu("How to play")
    pages = ""
    for _ in range(int(player.lines()[0].rpartition("/")[2])):
        pages += player.text()
        player.tap()
    assert "2-3-4-5-6  750" in pages
    assert re.search(r"Five alike  .*\n1s  4000  4s  2400\n", pages)
    assert "Next: tap +100, hold +1000" in pages
    assert ".." not in pages
