"""The self-test's games of 5000."""

import json
from collections.abc import Sequence
from random import Random

from rollbox.device.diagnostics import Diagnostics
from rollbox.selftest.check import REINSTALL, Failed
from rollbox.selftest.games import Trials
from rollbox.selftest.play import Score, Script, Throw
from rollbox_core import moves
from rollbox_core.five_thousand import KIND, FiveThousand
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.rules import Rules, presets_of
from rollbox_core.scoring import Scorer

_HOLD_MS = 700  # into the first action of a hold

_CLASSIC = Script(
    Setup(preset("classic").changed({"target": 1000}), ["Ann", "Bob"]),
    (
        Throw("15236", ("Ann", "1 5 2 3 6", "150")),
        Throw("444", ("Ann", "4 4 4", "550")),
        Score("bank", ("Ann", "550")),
        Throw("11152", ("Bob", "1 1 1 5 2", "1050")),
        Score("roll", ("Bob", "1050"), _HOLD_MS),
        Throw("23466", ("Ann", "2 3 4 6 6")),
    ),
    totals=[550, 1050],
    winners=[1],
)

# Bob joins with 500, takes over Ann's 400 and her two dice, and lands on the target.
_HOUSE_RULES = Script(
    Setup(
        preset("classic").changed(
            {"target": 2600, "ending": "exact", "full_house": 1500, "piggyback": True}
        ),
        ["Ann"],
    ),
    (
        Throw("11", ("Bob", "1 1", "600")),
        Throw("33322", ("Bob", "3 3 3 2 2", "2100")),
        Score("bank", ("Bob", "2600")),
    ),
    totals=[400, 2600],
    winners=[1],
    opening=(
        moves.join("Bob"),
        moves.total(1, 500),
        moves.throw((4, 4, 4, 2, 3)),
        moves.keep((4, 4, 4)),
        moves.BANK,
        moves.PIGGYBACK,
    ),
)

# One of each combination. Five-dice rules take the first five of each.
_THROWS = (
    "234662 152346 111523 222346 444423 555552 111112 333333 123456 234566 123455 223344 222255 "
    "111555 333221 666612"
)
_THROWS_A_REQUEST = 4  # the keeps of six dice make a long reply


def _rule_sets() -> list[Rules]:
    runs = {key.name: 50 * key.number for key in KIND.keys if key.default is None}
    house_rules: list[tuple[str, dict[str, int | str]]] = [
        ("classic", {"ending": "exact", "must_roll_hot_dice": True, "high_straight": 750}),
        ("classic", {"ending": "equal-turns", "piggyback": True, "full_house_bonus": 250}),
        ("farkle", {"ending": "first", "no_counters": 500, "full_house": 1500}),
        ("six-dice", {"extra_alike": "double", "minimum_bank": 300, "third_bust_penalty": 500}),
        ("six-dice", {"extra_alike": "multiply", "piggyback": True}),
        ("six-dice", dict(runs)),
        ("classic", {"ending": "until-unbeaten", "instant_win": "all-ones"}),
        ("classic", {"rounds": 4, "instant_win": "all-alike"}),
    ]
    changed = [
        preset(base).changed(changes, f"house rules {number}")
        for number, (base, changes) in enumerate(house_rules, 1)
    ]
    return [rules.changed({"target": 2000}) for rules in presets_of(KIND) + changed]


def compare_keeps(device: Diagnostics, rules: Rules, throws: Sequence[tuple[int, ...]]) -> None:
    scorer = Scorer(rules)
    for start in range(0, len(throws), _THROWS_A_REQUEST):
        some = throws[start : start + _THROWS_A_REQUEST]
        for faces, answer in zip(some, device.keeps(rules, some), strict=True):
            if answer != json.loads(json.dumps(scorer.keeps(faces))):
                shown = " ".join(map(str, faces))
                raise Failed(f"the device scores {shown} differently in {rules.name}. {REINSTALL}")


def _compare_scoring(device: Diagnostics, rules: Rules) -> None:
    throws = [tuple(map(int, digits[: rules["dice"]])) for digits in _THROWS.split()]
    compare_keeps(device, rules, throws)


def _random_move(game: FiveThousand, random: Random) -> moves.Move:
    turn = game.turn
    if game.offer:
        return moves.keep(random.choice(game.scorer.keeps(game.offer)[:2])[1])
    if turn.last_keep and turn.points >= game.least_bank() and not game.must_throw_on():
        return moves.BANK
    if game.piggyback_offer and random.random() < 0.7:
        return moves.PIGGYBACK
    if game.instant_win == "all-alike" and game.is_last_turn() and not turn.begun():
        return moves.OUTRIGHT
    if not turn.begun() and random.random() < 0.3:  # a turn with real dice
        points = game.most_bank() or game.least_bank() + 100
        return random.choice([moves.BUST, moves.STAR, moves.points(points)])
    return moves.throw(random.choices(range(1, 7), k=turn.dice))


TRIALS = Trials([_CLASSIC, _HOUSE_RULES], _rule_sets(), _random_move, _compare_scoring)
