"""Seating a table, typing, and setting the rules."""

from runpy import run_path

import pytest

from rig import set_up
from rollbox.base.paths import firmware_dir
from rollbox_core.games import preset
from rollbox_device.play.five_thousand.hints import HINTS

on_cpython = pytest.mark.parametrize("engine", ["cpython"], indirect=True)


def go_up(player):
    player.bench.hold("next", 500)


@pytest.mark.parametrize(
    ("task", "one_button", "most"),
    [
        (set_up.first_throw_of_5000_for_four, False, 8),
        (set_up.first_throw_of_5000_for_four, True, 10),
        (set_up.typing_sophie, False, 24),
        (set_up.seating_four_new_names, False, 90),
        (set_up.switching_there_and_back, False, 2 * 4),
        (set_up.hurrying_three_computers, True, 1),
        (set_up.looking_up_three_4s, True, 1),
    ],
)
def test_the_presses_that_set_up_takes(task, one_button, most):
    assert set_up.measure(task, one_button)[0] <= most


def test_holding_next_goes_up_a_list(owner):
    owner.menu()
    go_up(owner)
    assert owner.selected() == "Settings"
    owner.bench.hold("next", 950)
    assert owner.selected() == "Dice roller"


@on_cpython
def test_every_key_can_be_typed(owner):
    names = ["Abcdefghijk", "Lmnopqrstuv", "Wxyz-J. O'k", "0123456789"]
    owner.menu("Players")
    for name in names:
        owner.choose("Add a name")
        owner.type_name(name)
    assert owner.bench.client.players() == names


def test_one_button_types_deletes_and_changes_case(owner):
    owner.one_button = True
    owner.menu("Players", "Add a name")
    owner.type("Mcx")
    owner.hold_for("Delete")
    owner.hold_for("Capital")
    owner.type_name("D")
    assert owner.bench.client.players() == ["McD"]


def test_a_typed_name_is_not_lost_without_a_question(owner):
    owner.menu("Players", "Add a name")
    owner.type("Al")
    owner.tap("bank")
    owner.sees("Al_")
    owner.hold_for("Back")
    owner.sees("Stop typing?")
    owner.tap("bank")
    owner.type_name("")
    assert owner.bench.client.players() == ["Al"]


def test_a_name_typed_twice_is_one_person_and_can_be_forgotten(owner):
    owner.menu("Players")
    for _ in range(2):
        owner.choose("Add a name")
        owner.type_name("Al")
    owner.sees("Players: 1")
    assert owner.bench.client.players() == ["Al"]
    owner.choose("Forget a name", "Al", "Yes")
    assert owner.bench.client.players() == []


def test_names_that_are_drawn_alike_get_a_warning_and_can_be_told_apart(owner):
    owner.bench.client.add_players(["Zoë"])
    owner.menu("Players", "Add a name")
    owner.type_name("Zoe")
    owner.sees("Names look alike")
    owner.tap()
    owner.choose("Zoe 2")
    owner.sees("Zoe 2  seat 2", "Zoe  seat 1")


@on_cpython
def test_a_name_typed_with_the_list_full_still_plays(owner):
    owner.bench.client.add_players([f"N{number}" for number in range(30)])
    owner.menu("Players", "Add a name")
    owner.type_name("Al")
    owner.sees("The list is full")
    owner.tap()
    owner.tap("bank")
    owner.sees("Players  Al")


def test_an_eleventh_player_is_refused(owner):
    owner.menu("Players")
    owner.scroll_to("Add a guest")
    for _ in range(10):
        owner.tap()
    owner.sees("the\nlimit is 10")


def test_a_recent_table_is_one_choice(owner):
    for names in (["Ann", "Bob", "Cy"], ["Dee", "Ann"]):
        owner.start(names, real_dice=True)
        owner.enter(400)
    owner.menu("New game", "Players", "Ann, Bob, Cy", "Start", "Yes")
    assert list(owner.totals()) == ["Ann", "Bob", "Cy"]


def test_the_game_row_toggles_and_keeps_guests_and_edits(owner):
    owner.menu("New game", "Players", "Add a guest", "Done", "Game", "Rules", "Target", "1000")
    owner.choose("Done", "Game")
    owner.sees("Game  Drop Dead", "Players  2")
    owner.tap()
    owner.sees("Game  5000", "Players  2", "Rules  our classic")
    owner.choose("Rules")
    owner.sees("Target  1000")


def test_changes_are_not_dropped_without_a_question(owner):
    owner.menu("New game", "Game", "Rules", "Target", "1000", "Done")
    for _ in range(2):
        owner.tap("bank")
    owner.sees("Rules  our classic")
    owner.choose(
        "Back", "Drop them", "New game", "Game", "Rules", "Target", "2000", "Set", "farkle"
    )
    owner.sees("Drop them?")
    owner.choose("No", "Target", "5000")
    owner.sees("Set  classic")
    owner.choose("Target", "2000", "Done", "Back", "Start with them")
    owner.menu("Rules")
    owner.sees("Target  2000")


@on_cpython
def test_every_key_is_in_the_editor(owner):
    owner.menu("New game", "Game", "Rules")
    labels = set()
    for entering in ([], ["Dice and scoring", "Dice", "6"], ["Special values"]):
        owner.choose(*entering)
        for _ in range(26):
            labels.add(owner.selected())
            owner.tap("next")
    assert labels >= {key.label for key in preset("classic").kind.keys}


def test_a_familys_rules_are_set_saved_and_explained_on_the_device(owner):
    owner.menu("New game", "Game", "Rules", "Ending", "exact", "Piggyback")
    owner.choose("Dice and scoring", "Dice", "6", "Three pairs", "750")
    owner.choose("Special values", "222", "Another number")
    owner.type_name("75")
    owner.sees("multiple of 50")
    owner.tap()
    owner.type_name("0")
    owner.choose("Done", "Done", "Save as")
    owner.type_name("Gran's")
    owner.choose("Done", "Start")
    changes = {"ending": "exact", "piggyback": True, "dice": 6, "three_pairs": 750}
    expected = preset("classic").changed(changes | {"points_222": 750}, "Gran's")
    assert owner.bench.client.rule_sets() == [expected]
    owner.menu("How to play")
    pages = ""
    for _ in range(5):
        pages += owner.text()
        owner.tap()
    for words in (
        "2s  750  5s",
        "3s  300  6s",
        "Three pairs  750",
        "exactly  5000",
        "Piggyback",
    ):
        assert words in pages


def test_keys_that_contradict_each_other_are_refused_by_name(owner):
    owner.menu("New game", "Game", "Rules", "Round limit", "5", "Stars")
    owner.sees("Round limit needs Stars off")
    owner.tap()
    owner.sees("Stars  off")


@on_cpython
def test_a_saved_set_is_replaced_or_forgotten_only_when_asked(owner):
    client = owner.bench.client
    client.save_rule_set(preset("farkle").changed({}, "Al"), b"")
    owner.menu("New game", "Game", "Rules", "Save as")
    owner.type_name("Al")
    assert client.rule_sets()[0]["dice"] == 6
    owner.choose("Yes")
    assert client.rule_sets()[0]["dice"] == 5
    owner.choose("Forget a set", "Al", "Yes")
    assert client.rule_sets() == []


def test_a_game_that_may_reach_the_limit_of_moves_is_warned_of(owner):
    owner.menu("New game", "Game", "Rules", "Target", "50000", "Done", "Players")
    owner.choose(*["Add a guest"] * 8, "Done", "Start")
    owner.sees("So long a game?", "8000")
    owner.choose("Yes")
    owner.sees("Player 1")


def test_five_dice_rules_leave_out_what_needs_six(owner):
    owner.menu("New game", "Game", "Rules", "Dice and scoring")
    owner.sees("1/12")
    owner.choose("Dice", "6")
    owner.sees("2/18")


@on_cpython
def test_every_set_key_and_word_is_explained_in_a_line_that_fits(owner):
    kind = preset("classic").kind
    wanted = {name for _, name, _ in kind.presets}
    for key in kind.keys:
        if key.value_type is str:
            wanted |= {f"{key.name}={word}" for word in key.allowed}
        elif key.default is not None:
            wanted.add(key.name)
    assert set(HINTS) == wanted
    first, _, gap, starts, _ = run_path(str(firmware_dir() / "rollbox_device/ui/fonts.py"))["SMALL"]
    for hint in HINTS.values():
        widths = [starts[code - first + 1] - starts[code - first] for code in hint.encode()]
        assert sum(widths) + gap * (len(hint) - 1) <= 128, hint
    owner.bench.client.save_rule_set(preset("farkle").changed({"opening": 0}, "Al"), b"")
    owner.menu("New game", "Game", "Rules", "Set")
    owner.sees(HINTS["classic"])
    owner.scroll_to("Al")
    owner.sees("farkle, 1 change")


def test_a_set_is_played_as_it_now_stands_and_a_removed_one_is_not_offered(owner):
    client, grans = owner.bench.client, preset("classic").changed({"opening": 500}, "house")
    owner.start(["Ann", "Bob"], real_dice=True, opening=750)
    client.save_rule_set(grans, b"")
    owner.menu("New game", "Start")
    owner.sees("Needs 500 to open")
    owner.menu("New game")
    client.save_rule_set(grans.changed({"opening": 600}), b"")
    owner.choose("Start")
    owner.sees("Needs 600 to open")
    owner.menu("Rules")
    client.remove_rule_set("house")
    owner.sees("Set  classic")
    owner.choose("Done")
    owner.sees("Rules  classic")


def test_play_5000_offers_a_computer(owner):
    owner.menu("Play 5000")
    owner.sees("Against a computer", "Selected: 2 players")
    owner.choose("Against a computer", "Expert")
    assert list(owner.totals()) == ["Player 1", "Expert"]


def test_a_computer_takes_the_second_guests_seat_and_a_name_the_first(owner):
    owner.bench.client.add_players(["Ann"])
    owner.menu("New game", "Game", "Players", "Expert computer")
    owner.sees("Players: 2", "Expert computer  seat 2")
    owner.choose("Ann", "Done", "Start")
    assert list(owner.totals()) == ["Ann", "Expert"]


def test_the_table_and_its_dice_are_not_left_behind_unasked(owner):
    owner.start(["Ann", "Bob"], real_dice=True)
    owner.enter(400)
    owner.menu("Play Drop Dead")
    owner.sees("Ann, Bob  real dice", "Selected: Ann, Bob")
    owner.tap()
    owner.sees("Ann  0", "Roll +1")
    owner.menu("Play 5000")
    owner.menu("Play Drop Dead")  # the same table played it last
    owner.sees("Ann  0", "Roll +1")


def test_a_change_of_dice_is_not_dropped_without_a_question(owner):
    owner.menu("New game", "Dice", "Back")
    owner.sees("You made changes")
