"""The figures of games in which people came and went, and of the later house rules."""

import pytest

from rollbox_core.games import preset
from rollbox_core.kind import Key
from tests.support.games import store, written


@pytest.fixture
def players(rollbox):
    def of(game):
        assert store(written(game)).flagged == ()
        figures = rollbox("stats", "--json").json
        (table,) = figures["five_thousand"] or [figures["drop_dead"]]
        return {row["name"]: row for row in table["players"]}

    return of


def pick(row, names):
    return [row[name] for name in names.split()]


def test_a_latecomer_plays_and_someone_who_sits_out_loses_no_turn(players, rollbox):
    found = players(
        "rules classic; players Ann, Bob; points 500; leave Bob; join Cy; points 600; points 1000;"
        "join Bob; points 400; points 700; points 4000; bust; bust"
    )
    figures = {name: pick(row, "games wins turns points_per_turn") for name, row in found.items()}
    assert figures == {"Cy": [1, 1, 2, 2500], "Ann": [1, 0, 4, 375], "Bob": [1, 0, 2, 350]}
    assert [rival["ahead"] for rival in found["Cy"]["head_to_head"]] == [1, 1]
    assert len(rollbox("history", "--player", "Cy", "--json").json) == 1


def test_a_carried_total_counts_for_the_result_and_for_no_turn(players, rollbox):
    ann = players("rules classic; players Ann, Bob; total Ann 4900; points 100; points 900")["Ann"]
    assert pick(ann, "wins turns best_turn points_per_turn") == [1, 1, 100, 100]
    assert rollbox("show", "last", "--json").json["scores"] == {"Ann": 5000, "Bob": 900}


def test_a_carried_total_is_no_score_in_drop_dead(players, rollbox):
    found = players(
        "rules drop-dead; players Ann, Bob; total Bob 90; throw 13462; throw 2555;throw 22555"
    )
    assert pick(found["Bob"], "wins best_turn") == [1, 0]
    assert rollbox("stats", "--json").json["drop_dead"]["histogram"] == {"0": 2}


def test_an_adjustment_counts_for_the_result_and_for_no_turn(players):
    found = players("rules classic; players Ann, Bob; points 600; points 400; adjust Ann -350; end")
    assert pick(found["Ann"], "wins turns best_turn") == [0, 1, 600]
    assert pick(found["Bob"], "wins turns best_turn") == [1, 1, 400]


@pytest.mark.parametrize("winning", ["outright", "throw 22215; keep 22215; throw 11111"])
def test_an_instant_win_beats_a_higher_total_and_is_no_scored_turn(players, rollbox, winning):
    rules = "rules classic; set instant_win all-ones; players Ann, Bob;"
    found = players(f"{rules} points 600; {winning}")
    assert (pick(found["Ann"], "wins turns"), pick(found["Bob"], "wins turns")) == ([0, 1], [1, 0])
    assert "Bob 0 (won), Ann 600 [instant win]" in rollbox("history").out


def test_a_game_ended_early_is_won_by_its_leader_and_drops_the_turn_under_way(players, rollbox):
    found = players("rules classic; players Ann, Bob; points 400; points 900; throw 11123; end")
    assert pick(found["Bob"], "wins turns") == [1, 1]
    assert pick(found["Ann"], "wins turns hot_rolls") == [0, 1, 0]
    assert "Bob 900 (won), Ann 400 [ended early]" in rollbox("history").out


@pytest.mark.parametrize(
    ("ending", "moves", "turns"),
    [
        ("first", "bust; points 5000", [1, 1, 0]),
        ("equal-turns", "bust; points 5000; bust", [1, 1, 1]),
        ("exact", "points 5050; points 5000", [1, 1, 0]),
    ],
)
def test_each_ending(players, rollbox, ending, moves, turns):
    found = players(f"rules classic; set ending {ending}; players Ann, Bob, Cy; {moves}")
    assert [pick(found[name], "wins turns") for name in ("Ann", "Bob", "Cy")] == [
        list(pair) for pair in zip([0, 1, 0], turns, strict=True)
    ]
    assert found["Ann"]["garbage_rate"] == 1
    assert f"5000, classic (ending {ending}): 1 finished game" in rollbox("stats").out


def test_a_piggyback_is_part_of_the_turn_that_banks_it(players):
    found = players(
        "rules classic; set piggyback true; set target 1000; players Ann, Bob; total Bob 50;"
        "throw 11123; keep 111; bank; piggyback; throw 52; keep 5; bank"
    )
    assert pick(found["Bob"], "wins turns best_turn") == [1, 1, 1050]


def test_a_key_added_by_a_later_release_changes_nothing_that_is_stored(rollbox, monkeypatch):
    game = "rules classic; set opening 0; {}; players Ann, Bob; points 5000; bust"
    store(written(game.format("")))
    before = rollbox("stats", "--json").json, rollbox("export").json

    kind = preset("classic").kind
    monkeypatch.setattr(kind, "keys", (*kind.keys, Key(200, "lucky", "Lucky", 0, range(10))))
    assert (rollbox("stats", "--json").json, rollbox("export").json) == before
    assert store(written(game.format("")), written(game.format(""), 2)).new == 1
    store(written(game.format("set lucky 7"), 3))
    tables = rollbox("stats", "--json").json["five_thousand"]
    assert [(table["rules"], table["games"]) for table in tables] == [
        ("classic (opening 0)", 2),
        ("classic (opening 0, lucky 7)", 1),
    ]
