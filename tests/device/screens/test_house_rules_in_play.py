"""The endings, piggyback and no_counters on the play screens, and the coach."""

import pytest

from rollbox.analysis.solver.tables import build_table
from rollbox_core.moves import total
from tests.support.player import PAST_THE_SLIP_GUARD_MS
from tests.support.scenes import begin

pytestmark = pytest.mark.parametrize("engine", ["micropython"], indirect=True)


def coach_on(player):
    player.bench.client.change_settings({"coach": True})


def bank_and_pass(player, faces):
    player.throw(faces)
    player.bank()
    player.tap()


def test_first_to_the_target_wins_at_once(player):
    coach_on(player)
    begin(player, ["Ann", "Bob"], target=1000, opening=0, ending="first")
    player.sees("1000 to win")
    player.throw("11123")
    player.sees("Bank to win!")
    player.bank()
    player.sees("Target!")
    player.wait_for("Ann wins!")


def test_equal_turns_finishes_only_the_round(player):
    begin(player, ["Ann", "Bob", "Cy"], target=1000, ending="equal-turns")
    player.throw("23466")
    player.tap()
    bank_and_pass(player, "11123")
    player.sees("Cy  0\nLast round!")
    player.throw("23466")
    player.wait_for("Bob wins!")


def test_an_exact_target_offers_only_the_keeps_that_fit(player):
    begin(player, ["Ann"], target=250, ending="exact")
    player.sees("Exactly 250 to win")
    player.throw("11125")
    player.sees("Keep: 1 1 5\n", "choice 1/5", "Bank to win!", "Tap: bank and win")
    player.tap("next")
    player.sees("Keep: 1 1\n", "Need 50 more")
    player.throw("123")
    player.sees("Too many: 250 would win", "Tap: end the turn")
    player.tap()
    player.sees("TOO MANY", "300 lost")
    player.tap()
    player.throw("11523")
    player.tap()
    player.wait_for("Ann wins!")


def test_real_dice_that_pass_an_exact_target_are_too_many(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=500, ending="exact")
    owner.enter(550)
    owner.sees("Ann  too many", "Ann  0")
    owner.enter(500)
    owner.sees("Bob wins!")


def test_six_dice_without_a_counter_can_be_worth_something(player):
    begin(player, ["Ann"], "six-dice", no_counters=500, opening=0)
    player.throw("223466")
    player.sees("500", "No counters!", "Tap: throw 6 dice")


@pytest.mark.parametrize("one_button", [False, True])
def test_a_piggyback_starts_from_the_last_bank_with_the_dice_left_over(player, one_button):
    begin(player, ["Ann", "Bob"], piggyback=True)
    player.one_button = one_button
    bank_and_pass(player, "44423")
    assert "Piggyback" not in player.text()  # Bob is not on the board
    bank_and_pass(player, "11123")
    player.sees("Piggyback?\n1000 at risk, 2 dice", "Tap: throw  Hold: piggyback")
    if one_button:
        player.hold_for("Piggyback")
    else:
        player.tap("next")
    player.throw("53")
    player.sees("Kept: 1 1 1\nDice: 5 3", "1050")
    player.bank()
    player.sees("Ann  1450")


def test_a_piggyback_that_must_pass_an_exact_target_is_not_offered(player):
    begin(player, ["Ann", "Bob"], target=1400, ending="exact", piggyback=True)
    bank_and_pass(player, "44423")
    bank_and_pass(player, "11123")
    player.sees("Exactly 1000 to win", "Tap: throw  Hold: menu")


def test_a_computer_takes_a_good_piggyback_and_the_coach_selects_one(player):
    coach_on(player)
    begin(player, ["Ann", "Expert computer"], piggyback=True, opening=0)
    player.throw("23466")
    player.load("11123")
    player.tap()
    player.wait_for("5000 to go\nExpert  1000")
    player.bench.wait(PAST_THE_SLIP_GUARD_MS)
    player.throw("12345")
    player.bank()
    player.load("11123")
    player.tap()
    player.wait_for("+2500")
    player.wait_for("Piggyback!\n2500 at risk")


@pytest.mark.parametrize("style", ["Cautious", "Reckless", "Expert"])
@pytest.mark.parametrize(
    ("ending", "faces", "result"), [("first", "15233", "1050"), ("exact", "11155", "1000")]
)
def test_a_computer_takes_the_bank_that_wins_and_does_not_overshoot(
    player, style, ending, faces, result
):
    player.load(faces)
    begin(player, [style + " computer", "Ann"], played=[total(0, 900)], target=1000, ending=ending)
    player.wait_for(f"{style}  {result}\n2  Ann")


@pytest.mark.parametrize(("rivals", "advice"), [(4950, "Best: throw"), (3000, "Best: bank")])
def test_the_coach_goes_out_big_when_rivals_are_close(player, rivals, advice):
    coach_on(player)
    totals = [total(seat, amount) for seat, amount in enumerate([4600, *[rivals] * 4])]
    begin(player, ["Ann", "Bob", "Cy", "Di", "Ed"], played=totals)
    player.throw("44426")
    player.sees(advice)


def test_the_coachs_keep_is_selected_and_a_face_never_reads_like_a_count(player):
    coach_on(player)
    begin(player, ["Ann"], opening=0)
    player.throw("15233")
    player.sees("Keep: 1\n", "choice 2/3", "Best: throw", "Tap: throw 4 dice")
    player.tap("next")
    player.sees("Keep: 5\n", "choice 3/3", "Best: keep  16%\nAdvised: 1\n")


def test_the_coach_speaks_as_soon_as_its_table_arrives(player):
    coach_on(player)
    begin(player, ["Ann"], opening=0, high_straight=750)
    player.throw("15233")
    player.sees("Coach: needs a sync")
    (rules,) = player.bench.client.sets_lacking_tables()
    player.bench.client.save_table(rules, build_table(rules))
    player.sees("Keep: 1\n", "Best: throw")


def test_without_a_table_the_coach_asks_for_a_sync_and_computers_still_play(player):
    coach_on(player)
    begin(player, ["Ann", "Expert computer"], high_straight=750)
    player.throw("11123")
    player.sees("Coach: needs a sync")
    player.bank()
    player.load("11123")
    player.tap()
    player.wait_for("Expert  +1000")
