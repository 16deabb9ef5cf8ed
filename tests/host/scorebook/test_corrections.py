"""`rollbox rename` and `rollbox delete`."""

import io

import pytest

from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.people import alike_spellings, told_apart
from rollbox.text import transcript
from rollbox_core.game import Setup
from tests.support.games import record_of, store, written


def game(players, number=1, **details):
    """The first player wins with 5000, and each of the others scores 400."""
    turns = "; points 5000" + "; points 400" * players.count(",")
    return written(f"rules classic; players {players}{turns}", number, **details)


@pytest.fixture
def names(rollbox):
    return lambda: [list(exported["scores"]) for exported in rollbox("export").json]


def test_a_rename_holds_for_later_games_under_any_of_the_names(rollbox, names):
    store(game("Bobby, Ann"))
    assert rollbox("rename", "bobby", "Bob").code == 0
    assert rollbox("rename", "Bob", "Robert").code == 0
    store(game("Bobby, Ann", 2), game("Bob, Ann", 3), game("Robert, Ann", 4))
    assert names() == [["Robert", "Ann"]] * 4
    assert rollbox("stats", "--player", "Bobby", "--json").json["games"] == 4


def test_two_players_can_swap_names(rollbox, names):
    store(game("Ann, Bob"))
    for old, new in (("Ann", "x"), ("Bob", "Ann"), ("x", "Bob")):
        assert rollbox("rename", old, new).code == 0
    assert names() == [["Bob", "Ann"]]


def test_a_merge_has_to_be_asked_for_and_can_be_undone(rollbox, names):
    store(game("Bob, Ann"), game("Bobby, Ann", 2))
    assert "Add --merge" in rollbox("rename", "Bobby", "Bob").error
    assert rollbox("rename", "Bobby", "Bob", "--merge").code == 0
    bob = rollbox("stats", "--json").json["five_thousand"][0]["players"][0]
    assert (bob["name"], bob["wins"], bob["head_to_head"][0]["ahead"]) == ("Bob", 2, 2)
    assert rollbox("rename", "Bobby", "Bobby").code == 0
    assert names() == [["Bob", "Ann"], ["Bobby", "Ann"]]


def test_merged_names_that_sat_in_one_game_make_one_result_and_two_seats(rollbox):
    text = "rules classic; players Bob, Ann, Bobby; points 400; points 600; points 5000;"
    store(written(text + "leave Bob; bust"), game("Bob, Bobby", 2))
    rollbox("rename", "Bobby", "Bob", "--merge")

    bob, ann = rollbox("stats", "--json").json["five_thousand"][0]["players"]
    assert (bob["games"], bob["contests"], bob["wins"], bob["turns"]) == (2, 1, 1, 4)
    assert [(row["name"], row["games"], row["ahead"]) for row in bob["head_to_head"]] == [
        ("Ann", 1, 1)
    ]
    assert ann["head_to_head"][0]["behind"] == 1
    assert rollbox("history").out.count("(won)") == 1  # nobody wins against themselves
    shown = rollbox("show", "1", "--json").json
    assert shown["scores"] == {"Bob": 400, "Ann": 600, "Bob (2)": 5000}
    assert transcript.parse(shown["transcript"]).game.totals == [400, 600, 5000]


def test_seats_are_told_apart_within_the_length_of_a_name_and_around_real_names():
    assert told_apart(["B" * 40, "b" * 40]) == ["B" * 40, "b" * 36 + " (2)"]
    assert told_apart(["Al", "Al", "Al (2)"]) == ["Al", "Al (3)", "Al (2)"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Zed", "Z", "no player 'Zed'"),
        ("Ann", "A, B", "holds ','"),
        ("Ann", "x" * 41, "too long"),
        ("Ann", "", "empty"),
        ("Ann", "caf\udce9", "not valid text"),
        ("caf\udce9", "Z", "no player"),
    ],
)
def test_a_bad_rename_changes_nothing(rollbox, names, old, new, message):
    store(game("Ann, Bob"))
    assert message in rollbox("rename", old, new).error
    assert names() == [["Ann", "Bob"]]


def test_a_guests_label_is_renamed_only_in_the_games_so_far(rollbox, names):
    store(game("Player 1, Ann"), game("Ann, Player 1", 2))
    assert "Player 1 is now Dad in 2 games" in rollbox("rename", "player 1", "Dad").err
    store(game("Player 1, Ann", 3), game("Player 1, Ann", revision=1))
    assert names() == [["Dad", "Ann"], ["Ann", "Dad"], ["Player 1", "Ann"]]
    rollbox("rename", "Dad", "Tom")
    assert names()[0] == ["Tom", "Ann"]
    rollbox("rename", "Player 1", "Player 1")
    assert names() == [["Player 1", "Ann"], ["Ann", "Player 1"], ["Player 1", "Ann"]]


def test_a_guest_can_take_a_name_that_someone_else_once_had(rollbox, names):
    store(game("Dad, Player 2"))
    rollbox("rename", "Dad", "Grandad")
    rollbox("rename", "Player 2", "Dad")
    assert names() == [["Grandad", "Dad"]]
    listed = rollbox("rename", "--list", "--json").json["renames"]
    assert [row["old"] for row in listed] == ["Dad", "Player 2"]


def test_one_seat_is_given_to_someone_and_given_back(rollbox, names):
    store(game("Bob, Ann"), game("Bob, Cy", 2))
    assert rollbox("rename", "Bob", "cy", "--game", "1").code == 0
    assert names() == [["Cy", "Ann"], ["Bob", "Cy"]]
    cy = rollbox("stats", "--player", "Cy", "--json").json["five_thousand"][0]["players"][0]
    assert (cy["games"], cy["wins"]) == (2, 1)
    assert rollbox("stats", "--player", "Bob", "--json").json["games"] == 1
    rollbox("rename", "Cy", "Bob", "--game", "1")
    assert names() == [["Bob", "Ann"], ["Bob", "Cy"]]
    assert rollbox("rename", "--list", "--json").json["renames"] == []


def test_a_latecomers_seat_can_be_given_too(rollbox):
    store(written("rules classic; players Ann; join Player 2; points 5000; points 400"))
    rollbox("rename", "Player 2", "Dad", "--game", "last")
    assert "join Dad\n" in rollbox("show", "last").out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("Cy", "Dad", "is called 'Cy': use one of Bob, Ann"), ("Bob", "Ann", "has another seat")],
)
def test_a_seat_that_cannot_be_given(rollbox, names, old, new, message):
    store(game("Bob, Ann"))
    assert message in rollbox("rename", old, new, "--game", "1").error
    assert names() == [["Bob", "Ann"]]


def test_renames_are_listed_and_a_merge_is_suggested_until_it_is_made(rollbox):
    store(game("Jose, Player 2"), game("José, Bobby", 2))
    rollbox("rename", "Bobby", "Bob")
    rollbox("rename", "Player 2", "Dad")
    assert rollbox("rename", "--list", "--json").json == {
        "renames": [
            {"old": "Bobby", "new": "Bob", "games": None},
            {"old": "Player 2", "new": "Dad", "games": 1},
        ],
        "suggested_merges": [["Jose", "José"]],
    }
    assert rollbox("rename", "--list").out.split()[3:7] == ["Bobby", "Bob", "all", "games"]
    assert 'rollbox rename "Jose" "José" --merge' in rollbox("stats").err
    rollbox("rename", "Jose", "José", "--merge")
    assert rollbox("stats").err == ""


@pytest.mark.parametrize(
    ("players", "merges"),
    [
        (["ann", "Ann", "Anne"], [("ann", "Ann")]),
        (["Ann\u200b", "Ann"], [("Ann\u200b", "Ann")]),
        (["Jose\u0301", "José"], [("Jose\u0301", "José")]),
        (["かず", "かす"], []),
    ],
)
def test_which_names_may_be_one_person(players, merges):
    assert alike_spellings(players) == merges


@pytest.mark.parametrize("odd", ["Ann\u200b", "\u202eAnn", "A\u00a0n", "\u200b"])
def test_a_stored_name_with_invisible_characters_stays_readable(rollbox, paper, names, odd):
    plain = game("Ann, Bob")
    store(record_of(Setup(plain.setup.rules, ["Ann", odd]), plain.moves))
    shown = paper(rollbox("show", "1").out)
    assert rollbox("replay", shown, "--json").json["scores"] == {"Ann": 5000, odd: 400}
    assert rollbox("import", shown, "--json").json["new_games"] == 0
    assert "\u202e" not in rollbox("history").out + rollbox("stats").out
    as_shown = shown.read_text("utf-8").splitlines()[1].partition(", ")[2]
    assert rollbox("rename", as_shown, "Bob").code == 0
    assert names() == [["Ann", "Bob"]]


def test_several_games_are_shown_deleted_together_and_brought_back(rollbox, names):
    store(*(game(f"{name}, Bob", n) for n, name in enumerate(["Ann", "Cy", "Di"], start=1)))
    assert "no game '9'" in rollbox("delete", "1", "9").error
    rollbox("delete", "2")
    preview = rollbox("delete", "1", "last", "3").err
    assert (preview.count("Ann 5000 (won)"), preview.count("Di 5000 (won)"), names()) == (1, 1, [])
    assert len(rollbox("history", "--deleted", "--json").json) == 3
    rollbox("delete", "--undo")
    assert names() == [["Ann", "Bob"], ["Di", "Bob"]]
    assert "no deleted game '1'" in rollbox("delete", "--undo", "1").error
    rollbox("delete", "--undo", "2")
    assert len(names()) == 3
    assert "nothing to undo" in rollbox("delete", "--undo").error


def test_a_game_corrected_while_it_was_deleted_comes_back_corrected(rollbox, names):
    store(game("Ann, Bob"))
    rollbox("delete", "1")
    store(game("Ann, Cy", revision=1))
    rollbox("delete", "--undo")
    assert names() == [["Ann", "Cy"]]


@pytest.mark.parametrize("words", ["delete", "rename", "rename Ann", "rename Ann Bob --list"])
def test_wrong_usage(rollbox, words):
    assert rollbox(*words.split()).code == 2


def test_a_deleted_game_never_comes_back(rollbox, names):
    store(game("Ann, Bob"), game("Cy, Bob", 2))
    assert "Deleted 3fa9c1d2-1" in rollbox("delete", "1").err
    assert store(game("Ann, Bob"), game("Ann, Bob", revision=3), device="another") == Added()
    assert names() == [["Cy", "Bob"]]
    players = rollbox("stats", "--json").json["five_thousand"][0]["players"]
    assert [(row["name"], row["games"]) for row in players] == [("Cy", 1), ("Bob", 1)]
    assert "no game" in rollbox("delete", "1").error


@pytest.mark.parametrize(
    ("typed", "options", "left"),
    [("n\n", [], 1), ("\n", [], 1), ("y\n", [], 0), ("", ["--yes"], 0)],
)
def test_at_a_terminal_delete_asks_first(rollbox, names, monkeypatch, typed, options, left):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    store(game("Ann, Bob"))
    assert rollbox("delete", "last", *options).code == left
    assert len(names()) == left


def test_taking_back_a_guest_leaves_the_seats_that_others_were_given(rollbox, names):
    store(game("Player 2, Ann"), game("Player 2, Bob", 2))
    rollbox("rename", "Player 2", "Dad", "--game", "1")
    rollbox("rename", "Player 2", "Mum")
    rollbox("rename", "Player 2", "Player 2")
    assert names() == [["Dad", "Ann"], ["Player 2", "Bob"]]
    assert "no player 'Mum'" in rollbox("stats", "--player", "Mum").error


@pytest.mark.parametrize(("taken_back", "left"), [("José", "José"), ("Jose", "Jose")])
def test_a_merge_and_a_later_rename_are_each_taken_back_alone(rollbox, names, taken_back, left):
    store(game("Jose, Ann"), game("José, Ann", 2))
    rollbox("rename", "Jose", "José", "--merge")
    rollbox("rename", "José", "Pepe")
    rollbox("rename", taken_back, taken_back)
    assert [first for first, _ in names()] == [left, "Pepe" if left == "Jose" else "José"]
    assert (rollbox("stats", "--player", "Pepe").code == 0) == (left == "Jose")


def test_taking_a_rename_back_never_joins_two_people(rollbox, names):
    store(game("Dad, Bob"))
    rollbox("rename", "Dad", "Grandad")
    rollbox("rename", "Bob", "Dad")
    assert "someone else is called 'Dad' now" in rollbox("rename", "Dad", "Dad").error
    assert names() == [["Grandad", "Dad"]]


def test_a_computers_seat_that_is_given_to_a_person_is_that_persons(rollbox):
    plain = game("Ann, Robo")
    setup = Setup(plain.setup.rules, ["Ann", "Robo"], ["", "expert"])
    store(record_of(setup, plain.moves), game("Dad, Ann", 2))
    rollbox("rename", "Robo", "Dad", "--game", "1")
    overall = rollbox("stats", "--json").json["overall"]
    assert [(row["name"], row["computer"], row["contests"]) for row in overall] == [
        ("Ann", False, 2),
        ("Dad", False, 2),
    ]
    rollbox("rename", "Dad", "Robo", "--game", "1")
    assert rollbox("show", "1", "--json").json["computers"] == {"Robo": "expert"}


def test_a_name_of_forty_characters_is_shown_exported_and_reviewed(rollbox, paper):
    name = "Great-aunt Wilhelmina of the Lake House!"
    store(written("rules classic; players Ann; join Bob; points 5000; points 400"))
    assert rollbox("rename", "Bob", name).code == rollbox("review", "1").code == 0
    shown = paper(rollbox("show", "1").out)
    assert rollbox("replay", shown, "--json").json["scores"] == {"Ann": 5000, name: 400}


def test_two_people_who_are_said_to_be_two_are_not_suggested_again(rollbox):
    store(game("Jose, José"))
    assert rollbox("rename", "Jose", "José", "--apart").code == 0
    assert rollbox("stats").err == ""
    assert rollbox("rename", "--list", "--json").json["suggested_merges"] == []


def test_a_seat_that_was_given_twice_goes_back_one_step_at_a_time(rollbox, names):
    store(game("Player 2, Ann"))
    for old, new in (("Player 2", "Dad"), ("Dad", "Mum")):
        rollbox("rename", old, new, "--game", "1")
    for left in ("Dad", "Player 2"):
        rollbox("rename", "Player 2", "Player 2")
        assert names() == [[left, "Ann"]]
