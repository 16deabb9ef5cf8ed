"""The declarations of games and keys, and what follows from them."""

import pytest

from rig.games import PRESETS_OF_5000
from rollbox_core import five_thousand
from rollbox_core.errors import Refused
from rollbox_core.games import GAMES, preset
from rollbox_core.kind import Key
from rollbox_core.packing import Reader, pack_rules, read_rules
from rollbox_core.rules import Rules, presets_of
from rollbox_core.scoring import Scorer

SIX = preset("classic").changed({"dice": 6})


def test_stored_numbers_are_unique():
    presets = [number for kind in GAMES for number, _, _ in kind.presets]
    for numbers in (presets, *([key.number for key in kind.keys] for kind in GAMES)):
        assert len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_every_usual_value_of_every_key_is_allowed_and_comes_back_from_flash(kind):
    for key in kind.keys:
        for value in (*key.usual, key.default):
            changes = dict([key.needs] if key.needs else []) | {key.name: value}
            rules = presets_of(kind)[0].changed(changes, "Ours")
            again = read_rules(Reader(pack_rules(rules)))
            assert again == rules
            assert (again.value(key.name), type(again.value(key.name))) == (value, type(value))


def test_a_released_set_has_the_values_bytes_and_scoring_key_that_it_had():
    rules = preset("farkle").changed({"three_pairs": 750, "ending": "last-round"}, "Gran's")
    assert tuple(rules.values) == tuple(key.name for key in rules.kind.keys[:17])
    assert pack_rules(rules) == b"\x05\x06Gran's\x01\x0b\xee\x05"
    assert rules.scoring_key() == "6,0,300,flat,0,0,0,0,1500,750,1500,2500,False"
    assert PRESETS_OF_5000 == ("classic", "ten-thousand", "six-dice", "heirloom", "farkle")


def test_a_new_key_changes_nothing_until_it_is_set(monkeypatch):
    before = preset("farkle")
    stored = before.values, before.scoring_key(), pack_rules(before)
    kind = five_thousand.KIND
    monkeypatch.setattr(kind, "keys", (*kind.keys, Key(40, "bonus", "Bonus", 3, range(10))))
    rules = Rules(before.kind, "farkle", before.values)
    assert (rules.values, rules.scoring_key(), pack_rules(rules)) == stored
    assert rules["bonus"] == 3
    assert rules.changed({"bonus": 0}).scoring_key() == before.scoring_key() + ",bonus=0"


def test_the_ending_and_piggyback_need_no_table_of_their_own():
    assert SIX.changed({"ending": "exact", "piggyback": True}).scoring_key() == SIX.scoring_key()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"dice": 5, "no_counters": 500}, "no_counters needs dice = 6"),
        ({"dice": 7}, "use 5 or 6"),
        ({"dice": True}, "use 5 or 6"),
        ({"target": 0}, "a multiple of 50 from 50 to 1000000"),
        ({"target": None}, "target cannot be None"),
        ({"points_222": 75}, "a multiple of 50 from 0 to 100000"),
        ({"piggyback": 1}, "true or false"),
        ({"ending": "soon"}, "one of last-round, equal-turns, first, exact"),
        ({"points_22": 50}, "'points_22' is not a rule of 5000"),
    ],
)
def test_impossible_rules_are_refused_by_name(changes, message):
    with pytest.raises(Refused, match=message):
        SIX.changed(changes)


@pytest.mark.parametrize(
    ("changes", "throw", "best"),
    [
        ({"full_house": 1500}, "333221", 1600),
        ({"full_house": 1500}, "333322", 1500),
        ({"full_house": 1500}, "333555", 1550),
        ({"full_house_bonus": 250}, "33322", 550),
        ({"full_house_bonus": 250, "full_house": 600}, "66622", 850),
        ({"full_house_bonus": 250, "points_333": 1000}, "33322", 1250),
        ({"points_6666": 700, "extra_alike": "double"}, "666623", 700),
        ({"points_666": 1000, "extra_alike": "double"}, "666623", 2000),
        ({"points_11111": 2000, "five_ones": 4000}, "111112", 2000),
        ({"points_222": 0}, "222346", 0),
        ({"points_222": 0, "full_house": 900}, "222336", 900),
        ({"no_counters": 500}, "223346", 500),
        ({"no_counters": 500}, "22334", 0),
        ({"no_counters": 500}, "222346", 200),
        ({"no_counters": 500, "three_pairs": 300}, "223344", 300),
    ],
)
def test_the_later_scoring_keys(changes, throw, best):
    scorer, faces = Scorer(SIX.changed(changes)), tuple(map(int, throw))
    assert max([points for points, _ in scorer.keeps(faces)], default=0) == best
    assert scorer.is_garbage(faces) == (best == 0)
