"""The chance to win. `python -m benchmarks.chances` checks it against many more games."""

from random import Random

import pytest

from rig.positions import BUSCHE_NELLER, HARD_POSITIONS, game_after
from rollbox.analysis.drop_dead.turn import chance_of_points, distribution
from rollbox.analysis.games import rough_percent, win_chances
from rollbox.analysis.solver.turn import solve
from rollbox_core.advice import Advisor
from rollbox_core.game import COMPUTER_STYLES, Setup
from rollbox_core.games import new_game, preset
from tests.support.play import any_rules, play_out

CLASSIC = solve(preset("classic"))
NO_TRIPLES = "".join(f"set points_{str(face) * 3} 0;" for face in range(1, 7))
NOTHING_TO_BANK = f"{NO_TRIPLES} set low_straight 0; set minimum_bank 100000"


def chances(played="", settings="", players="Ann, Bob", rules="classic"):
    return win_chances(game_after(f"rules {rules}; {settings}; players {players}; {played}"))


@pytest.mark.parametrize(
    ("settings", "played", "exact"),
    [(BUSCHE_NELLER, "", 0.537), (BUSCHE_NELLER, "total Bob 200", 0.504), ("", "", 0.530)],
)
def test_the_first_player_has_the_chance_that_perfect_play_gives(settings, played, exact):
    assert chances(played, settings) == pytest.approx([exact, 1 - exact], abs=0.002)


@pytest.mark.parametrize(("text", "won"), HARD_POSITIONS.values(), ids=HARD_POSITIONS)
def test_the_chance_is_near_to_how_often_experts_win(text, won):
    assert win_chances(game_after(text))[0] == pytest.approx(won, abs=0.04)


@pytest.mark.parametrize("settings", ["", "set ending equal-turns", "set rounds 1"])
def test_the_last_to_play_has_just_the_chance_of_overtaking(settings):
    bob = chances("total Ann 4500; total Bob 4000; points 500", settings)[1]
    assert bob == pytest.approx(CLASSIC.chance_of_points(1050))


def test_the_chance_follows_each_throw_and_keep():
    chase = "total Ann 4500; total Bob 4000; points 500; throw 1 1 1 2 3"
    assert chances(chase)[1] == pytest.approx(CLASSIC.chance(1, 2))
    assert chances(f"{chase}; keep 1")[1] == pytest.approx(CLASSIC.chance(19, 4))
    assert chances(f"{chase}; keep 1 1 1; throw 5 2") == pytest.approx([0, 1])
    assert chances(f"{chase}; keep 1 1 1; throw 3 2") == [1, 0]


def test_a_throw_leaves_the_chance_as_it_was_on_average():
    before = "total Ann 4000; total Bob 4200; total Cy 3000; throw 1 1 5 5 2; keep 1 1 5 5"
    ways = [chances(f"{before}; throw {face}", players="Ann, Bob, Cy") for face in range(1, 7)]
    banked = chances(f"{before}; bank", players="Ann, Bob, Cy")[0]
    best = max(banked, sum(way[0] for way in ways) / 6)
    assert chances(before, players="Ann, Bob, Cy")[0] == pytest.approx(best, abs=0.015)


def test_an_exact_target_must_be_landed_on():
    lands = 1 - (5 / 6) ** 5  # with any 5
    ann = chances("total Ann 4950; total Bob 4950", "set ending exact")[0]
    assert ann == pytest.approx(1 / (2 - lands), abs=1e-4)


def test_whoever_has_had_their_last_turn_or_has_left_cannot_win_unless_they_lead():
    table = {"players": "Ann, Bob, Cy"}
    assert chances("total Ann 4500; points 500; bust", **table)[1] == 0
    assert chances("total Bob 4500; leave Bob", **table)[1] == 0
    assert chances("total Bob 4500; leave Bob", "set rounds 2", **table)[1] > 0.99
    assert chances("total Ann 4500; points 500; leave Ann", **table)[0] > 0.99


@pytest.mark.parametrize(
    ("settings", "before", "after"),
    [
        ("set stars on", "bust; bust", "bust; star"),
        ("set piggyback on", "points 1000", "throw 1 1 1 2 3; keep 1 1 1; bank"),
    ],
)
def test_a_star_or_a_piggyback_in_hand_is_worth_something(settings, before, after):
    totals = "total Ann 3500; total Bob 4000"
    gain = chances(f"{totals}; {after}", settings)[1] - chances(f"{totals}; {before}", settings)[1]
    assert gain > 0.02


def test_an_instant_win_gives_hope_to_the_hopeless():
    bob = chances("points 50000", "set instant_win all-alike")[1]
    assert 6 / 6**5 <= bob < 2 * 6 / 6**5


def test_a_lead_counts_for_less_the_farther_the_target():
    leads = [chances("total Bob 2000", f"set target {n}")[1] for n in (5000, 50_000, 1_000_000)]
    assert leads == pytest.approx([0.83, 0.61, 0.52], abs=0.02)


def test_there_is_no_chance_where_there_is_no_contest():
    assert chances(players="Ann") == chances("leave Ann; leave Bob") == []


@pytest.mark.parametrize(
    "settings",
    [
        "set opening 100000",
        "set minimum_bank 100000",
        "set target 50",
        "set target 1000000",
        NOTHING_TO_BANK,
    ],
)
def test_rules_at_their_limits_still_give_a_fair_start(settings):
    assert chances("", settings) == pytest.approx([0.5, 0.5], abs=0.07)


@pytest.mark.parametrize("seed", range(10))
def test_under_any_rules_the_chances_add_up_at_every_move(seed):
    random, advisor = Random(seed), Advisor()
    setup = Setup(any_rules(random).changed({"target": 1500}), COMPUTER_STYLES)
    game = new_game(setup)
    played = play_out(setup, lambda game: advisor.choose(game, game.players[game.seat]), random)
    for move in played[:60]:
        game.play(move)
        found = win_chances(game)
        assert sum(found) == pytest.approx(1)
        assert min(found) >= 0


def test_drop_dead_is_exact_and_splits_a_shared_win():
    tie, more = distribution()[20], chance_of_points(21)
    assert chances("points 20", rules="drop-dead")[1] == pytest.approx(more + tie / 2)
    three = {"rules": "drop-dead", "players": "Ann, Bob, Cy"}
    assert chances("points 20; points 20", **three)[2] == pytest.approx(more + tie / 3)
    assert chances("points 20; points 20; points 3", **three) == [0.5, 0.5, 0]
    assert chances("", "set rounds 10", **three) == pytest.approx([1 / 3] * 3)


def test_drop_dead_counts_the_dice_that_still_live():
    one_die = "points 0; throw 2 2 5 5 1"  # it scores again with 2 in 3, and otherwise ties
    assert chances(one_die, rules="drop-dead")[1] == pytest.approx(2 / 3 + 1 / 6)


def test_only_a_certainty_is_rounded_to_one():
    shown = [rough_percent(chance) for chance in (0, 0.001, 0.014, 0.5, 0.996, 1)]
    assert shown == ["0%", "<1%", "1%", "50%", ">99%", "100%"]
