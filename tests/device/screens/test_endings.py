"""Each way that a game can end, and what the screen says of it."""

import pytest

from rollbox_core import moves
from rollbox_core.games import preset
from tests.support.player import PAST_THE_RESULT_GUARD_MS
from tests.support.scenes import TEN, begin

pytestmark = pytest.mark.parametrize("engine", ["micropython"], indirect=True)


def entries(*amounts):
    return [moves.points(amount) if amount else moves.BUST for amount in amounts]


@pytest.mark.parametrize(
    ("players", "changes", "played", "words"),
    [
        (TEN[3:5], {}, entries(5150, 4800), "Ann wins!\n5150 to 4800"),
        (TEN[3:4], {}, entries(5150), "Ann wins!\nwith 5150"),
        (TEN[3:5], {}, entries(5000, 5000), "Ann wins!\nTie: got to 5000 first"),
        (TEN[3:5], {}, [*entries(500, 4000), moves.END], "Bob wins!\nEnded early, on 4000"),
        (TEN[3:5], {"rounds": 1}, entries(500, 600), "Bob wins!\n600 after round 1"),
        (TEN, {"rounds": 1}, entries(*[0] * 10), "Maximilianus wins!\nNo score: first to play"),
    ],
)
def test_the_winner_comes_first_with_the_reason(player, players, changes, played, words):
    begin(player, players, real_dice=True, played=played, **changes)
    player.sees(words)
    player.wait_for("Final scores")
    player.wait_for(words)


def test_an_instant_win_with_real_dice_beats_any_total_and_can_be_undone(player):
    begin(player, TEN[3:5], real_dice=True, played=entries(5000), instant_win="all-ones")
    player.hold_for("Instant win")
    player.sees("Bob wins!\nAn instant win")
    player.wait_for("1  Bob  0\n2  Ann  5000")
    player.hold_for("Undo instant win")
    player.sees("Last round: need 5050")


def test_a_computers_instant_win_ends_the_game(player):
    begin(player, ["Expert computer", "Ann"], instant_win="all-alike")
    player.load("33333")
    player.wait_for("Instant win!")
    player.wait_for("Expert wins!")


def test_rounds_are_counted_and_the_final_one_is_a_last_round(player):
    begin(player, TEN[3:5], real_dice=True, rounds=2)
    player.sees("Round 1 of 2, need 350")
    player.enter(500)
    player.enter(0)
    player.sees("Last round!", "Last round: in the lead")
    player.enter(100)
    player.sees("Last round: need 650")


def test_until_unbeaten_an_overtaken_leader_is_told_what_to_beat(player):
    begin(player, TEN[3:5], target=1000, ending="until-unbeaten")
    for faces, words in (("11123", "Last chance!"), ("12345", "The total to beat!")):
        player.throw(faces)
        player.bank()
        player.sees(words)
        player.tap()
    player.sees("Ann  1000\nLast chance!\nBob has 1500\nLast chance: need 550")
    player.throw("23466")
    player.wait_for("Bob wins!")


@pytest.mark.parametrize("rules", ["classic", "drop-dead"])
def test_a_game_that_was_ended_in_mid_turn_goes_on_with_the_same_throw(player, rules):
    begin(player, ["Ann"], rules, played=[moves.throw([1, 1, 3, 4, 6]), moves.END])
    player.sees("Ann wins!")
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.hold_for("Undo early end")
    player.sees("Dice: 1 1 3 4 6")


def test_a_rematch_is_played_by_the_set_as_it_now_stands(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=500, ending="first")
    owner.enter(500)
    changed = preset("classic").changed({"opening": 600}, "house")
    owner.bench.client.save_rule_set(changed, b"")
    owner.bench.wait(PAST_THE_RESULT_GUARD_MS)
    owner.tap()
    owner.sees("Needs 600 to open")


def test_an_undo_with_the_devices_dice_is_not_announced_in_a_later_game(player):
    begin(player, ["Ann", "Bob"], played=[moves.throw([1, 1, 3, 4, 6]), moves.END])
    player.bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.hold_for("Undo early end")
    player.start(["Ann", "Bob"], real_dice=True)
    assert "Undone" not in player.text()


def test_a_game_takes_its_sets_new_values_until_something_is_played(owner):
    def send(opening, name, replaces=""):
        rules = preset("classic").changed({"opening": opening, "target": 7500}, name)
        owner.bench.client.save_rule_set(rules, b"", replaces)
        owner.bench.wait(100)

    owner.start(["Ann", "Bob"], real_dice=True, opening=500)
    send(450, "another")
    owner.sees("Needs 500 to open")
    send(600, "house")
    owner.sees("Needs 600 to open")
    send(750, "Gran's", replaces="house")
    owner.bench.unplug()
    owner.tap()
    send(800, "Gran's")
    owner.sees("Needs 700 more to open", "+50")
    owner.enter(700)
    send(850, "Gran's")
    owner.sees("Ann  750", "Needs 750 to open")


@pytest.mark.parametrize("table", ["Ann, Bob", "3 players"])
def test_play_5000_asks_before_it_plays_another_set(owner, table):
    owner.start(["Ann", "Bob"], real_dice=True, opening=500)
    owner.menu("Play Drop Dead", table)
    owner.bench.client.request("rules.remove", name="house")
    owner.menu("Play 5000")
    if table == "3 players":
        owner.choose("Ann, Bob")
    owner.sees("That set has gone", "Play classic instead?")
    owner.choose("Yes")
    owner.sees("Needs 350 to open")


def test_a_rematch_plays_its_set_under_a_new_name_without_asking(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=500, ending="first")
    owner.enter(500)
    unlike = preset("farkle").changed({"opening": 950}, "Gran's")
    owner.bench.client.save_rule_set(unlike, b"", "house")
    owner.bench.wait(PAST_THE_RESULT_GUARD_MS)
    owner.tap()
    owner.sees("Needs 950 to open")


def test_a_rematch_asks_before_it_plays_another_set(owner):
    owner.start(["Ann", "Bob"], real_dice=True, target=500, ending="first")
    owner.enter(500)
    owner.bench.client.request("rules.remove", name="house")
    owner.bench.wait(PAST_THE_RESULT_GUARD_MS)
    owner.tap()
    owner.sees("That set has gone", "Play classic instead?")
    owner.choose("Yes")
    owner.enter(500)
    owner.enter(0)
    owner.sees("4500 to go")
