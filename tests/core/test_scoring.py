from itertools import combinations_with_replacement, product
from random import Random

import pytest

from rig.games import PRESETS_OF_5000
from rollbox.analysis.dice import sorted_throws
from rollbox_core.five_thousand_keys import EXTRA_ALIKE
from rollbox_core.games import preset
from rollbox_core.scoring import Scorer
from tests.support.brute_force import keep_lister
from tests.support.play import COMBINATIONS, any_rules

FACES = range(1, 7)
HANDS = [hand for size in range(1, 7) for hand in combinations_with_replacement(FACES, size)]
THROWS = [throw for size in range(1, 7) for throw in product(FACES, repeat=size)]
BEST_KEEP_SUMS = dict(
    zip(PRESETS_OF_5000, (1_837_800, 1_996_750, 20_087_250, 20_779_250, 18_127_500), strict=True)
)


@pytest.mark.parametrize("name", PRESETS_OF_5000)
def test_every_throw_agrees_with_brute_force_and_the_published_sum(name):
    rules = preset(name)
    scorer, expected = Scorer(rules), keep_lister(rules.values)
    # Each preset takes every hand, and they share out the other orders that a hand can fall in.
    for throw in HANDS + THROWS[PRESETS_OF_5000.index(name) :: len(PRESETS_OF_5000)]:
        keeps = scorer.keeps(throw)
        assert sorted(keeps) == sorted(
            (points, keep) for keep, points in expected(tuple(sorted(throw))).items()
        ), throw
        assert scorer.is_garbage(throw) == (not keeps)
    hands = sorted_throws(rules["dice"])
    total = sum(orders * max(expected(hand).values(), default=0) for hand, orders in hands)
    assert total == BEST_KEEP_SUMS[name]


@pytest.mark.parametrize("seed", range(20))
def test_odd_house_rules_agree_with_brute_force(seed):
    random = Random(seed)
    changes = {key: random.choice((0, 0, 50, 300, 1500, 9000)) for key in COMBINATIONS}
    rules = preset("classic").changed(changes | {"extra_alike": EXTRA_ALIKE[seed % 5]})
    scorer, expected = Scorer(rules), keep_lister(rules.values)
    for hand in HANDS:
        assert {keep: points for points, keep in scorer.keeps(hand)} == expected(hand)
        assert scorer.points(hand) == expected(hand).get(hand, 0)


@pytest.mark.parametrize("seed", range(20))
def test_the_later_keys_agree_with_brute_force(seed):
    rules = any_rules(Random(seed))
    scorer, expected = Scorer(rules), keep_lister(rules.values)
    for hand in HANDS:
        assert {keep: points for points, keep in scorer.keeps(hand)} == expected(hand)
        assert scorer.is_garbage(hand) == (not expected(hand))


@pytest.mark.parametrize(
    ("name", "dice", "garbage"),
    [
        *[("classic", dice, count) for dice, count in enumerate((4, 16, 60, 204, 600, 1440), 1)],
        ("six-dice", 6, 1080),
    ],
)
def test_garbage_counts(name, dice, garbage):
    scorer = Scorer(preset(name))
    assert sum(map(scorer.is_garbage, product(FACES, repeat=dice))) == garbage


@pytest.mark.parametrize(
    ("throw", "points", "keep"),
    [("11111", 1200, "11111"), ("55555", 600, "55555"), ("44444", 400, "444"), ("23456", 50, "5")],
)
def test_the_best_keep_comes_first(throw, points, keep):
    best = Scorer(preset("classic")).keeps(tuple(map(int, throw)))[0]
    assert best == (points, tuple(map(int, keep)))
