import os
from random import Random

import pytest

from rollbox.analysis.dice import sorted_throws
from rollbox.analysis.solver.turn import solve
from rollbox_core.five_thousand_keys import MAX_VALUE
from rollbox_core.games import preset
from tests.support.brute_force import keep_lister
from tests.support.play import COMBINATIONS, any_rules, house_rules

CLASSIC = preset("classic")


@pytest.mark.parametrize(
    ("name", "mean"),
    [
        ("classic", 316.348956),
        ("ten-thousand", 342.715465),
        ("six-dice", 609.078444),
        ("heirloom", 625.254136),
        ("farkle", 542.063244),
    ],
)
def test_the_presets_mean_turns(name, mean):
    assert round(solve(preset(name)).expected_points, 6) == mean


def test_the_mean_published_by_amund211_10001():
    changes = {"extra_alike": "double", "full_straight": 2000, "three_pairs": 1500}
    rules = CLASSIC.changed({"dice": 6, "low_straight": 0, **changes})
    assert round(solve(rules).expected_points, 1) == 590.7


def test_garbage_chances():
    five = [4 / 6, 16 / 36, 60 / 216, 204 / 1296, 600 / 7776]
    assert [*solve(CLASSIC).throws.garbage.values()] == five
    assert [*solve(CLASSIC.changed({"dice": 6})).throws.garbage.values()] == [*five, 1440 / 46656]
    assert solve(preset("farkle")).throws.garbage[6] == 1080 / 46656


def test_when_to_bank_and_the_chance_to_open_in_classic():
    solution = solve(CLASSIC)
    assert [solution.bank_from_points(dice) for dice in range(1, 6)] == [200, 200, 400, 950, 3100]
    assert round(solution.chance_of_points(350), 6) == 0.480749


def test_nothing_is_banked_under_the_minimum():
    solution = solve(CLASSIC.changed({"minimum_bank": 5000}))
    assert [solution.bank_from_points(dice) for dice in range(1, 6)] == [5000] * 5
    assert solution.chance_of_points(50) == solve(CLASSIC).chance_of_points(5000)


def test_the_keys_that_the_device_can_change_share_one_solution():
    changes = {"target": 100, "opening": 1000, "stars": True, "third_bust_penalty": 500}
    changes |= {"ending": "exact", "piggyback": True}
    assert solve(CLASSIC.changed(changes, "Ours")) is solve(CLASSIC)


def one_throw(rules):
    """Bellman's equation, written from the rules and the brute-force scorer alone."""
    keeps_of = keep_lister(rules.values)

    def worth(held, dice, of_bank, of_throw):
        expected = 0
        for faces, orders in sorted_throws(dice):
            forced = rules["must_roll_hot_dice"] and faces in keeps_of(faces)
            options = [0]
            for keep, points in keeps_of(faces).items():
                options.append(of_throw(held + points, dice - len(keep) or rules["dice"]))
                if not forced and held + points >= rules["minimum_bank"]:
                    options.append(of_bank(held + points))
            expected += orders * max(options) / 6**dice
        return expected

    return worth


EXTREME = CLASSIC.changed(
    dict.fromkeys(COMBINATIONS, MAX_VALUE)
    | {"dice": 6, "extra_alike": "double", "must_roll_hot_dice": True, "minimum_bank": MAX_VALUE}
)
# 111122 may be kept whole for 50, or in part for 200,000.
LOPSIDED = EXTREME.changed({"four_and_pair": 50, "three_pairs": 50, "minimum_bank": 0})
BARE = CLASSIC.changed(dict.fromkeys(COMBINATIONS, 0))
# With hot dice free of risk, 111122 whole for 50 is still worse than banking 1111.
FREE_THROW = LOPSIDED.changed({"no_counters": 500, "must_roll_hot_dice": False})
SETS = 200 if os.environ.get("ROLLBOX_EXHAUSTIVE") else 8


@pytest.mark.parametrize(
    "rules",
    [
        *(EXTREME, LOPSIDED, BARE, FREE_THROW),
        *map(house_rules, map(Random, range(4))),
        *map(any_rules, map(Random, range(SETS))),
    ],
)
def test_means_and_chances_obey_bellmans_equation(rules):
    """As every turn ends, one solution grows no faster than the total. The horizon is its seam."""
    solution, worth = solve(rules), one_throw(rules)
    edges = [0, 3, solution.minimum_bank - 1, solution.horizon - 1, solution.horizon]
    for dice in range(1, solution.dice + 1):
        for held in {max(total, 0) for total in [*edges, 10 * solution.horizon]}:
            expected = worth(50 * held, dice, int, lambda t, n: 50 * solution.mean(t // 50, n))
            assert 50 * solution.mean(held, dice) == pytest.approx(expected, rel=1e-11)
        goal = 50 * (solution.minimum_bank + 60)
        for lacking in (0, 1, 2, 9, 60):
            expected = worth(
                goal - 50 * lacking,
                dice,
                lambda total, goal=goal: total >= goal,
                lambda total, left, goal=goal: solution.chance((goal - total) // 50, left),
            )
            assert solution.chance(lacking, dice) == pytest.approx(expected, rel=1e-11)


def test_even_the_most_generous_rules_risk_garbage():
    assert solve(EXTREME).throws.garbage[6] == 1080 / 46656


def test_six_dice_are_never_banked_when_no_counters_scores():
    solution = solve(preset("farkle").changed({"no_counters": 500}))
    assert (solution.throws.garbage[6], solution.bank_from_points(6)) == (0, None)
    assert solution.chance_of_points(50) == 1
