"""The expert at the end of a game. `python -m benchmarks.end_game` measures what that gains."""

from functools import cache
from random import Random

import pytest

from rollbox.analysis.five_thousand.chances import chances_after, coached
from rollbox.analysis.solver.plans import Plan, choices_of
from rollbox.analysis.solver.tables import build_table
from rollbox.text.transcript import parse
from rollbox_core import moves
from rollbox_core.advice import Advisor
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset

table_of = cache(lambda name: build_table(preset(name)))
FOUR_HUNDRED = "throw 4 4 4 2 6"  # which play for points banks


def banks(settings, totals, played):
    names = ["Ann", "Bob", "Cy", "Di", "Ed"][: len(totals)]
    carried = "".join(f"total {name} {total};" for name, total in zip(names, totals, strict=True))
    text = f"rules classic; {settings}; players {', '.join(names)}; {carried} {played}"
    game = parse(text.replace(";", "\n")).game
    with_table, without = (Advisor(t).choose(game, "expert")[1] for t in (table_of("classic"), b""))
    assert with_table == without
    return with_table


@pytest.mark.parametrize("ending", ["last-round", "equal-turns", "until-unbeaten"])
def test_the_expert_goes_out_big_only_with_rivals_close_behind(ending):
    assert banks(f"set ending {ending}", [4600, 3000, 3000, 3000, 3000], FOUR_HUNDRED)
    assert not banks(f"set ending {ending}", [4850, 4950, 4950, 4950, 4950], "throw 1 1 2 3 6")


def test_the_expert_does_not_bank_a_loss_to_four_rivals():
    assert not banks("", [4600, 4950, 4950, 4950, 4950], FOUR_HUNDRED)
    assert banks("", [4600, 4950, 4950, 4950, 4950], "throw 1 1 1 5 2")


@pytest.mark.parametrize(("settings", "lead"), [("", 4500), ("set rounds 1", 4000)])
@pytest.mark.parametrize(("last", "expected"), [(4950, False), (2000, True)])
def test_a_thin_lead_is_widened_against_those_still_to_come(settings, lead, last, expected):
    totals = [lead, lead + 450, lead + last - 4500]
    assert banks(settings, totals, "points 500; throw 1 2 2 3 6") == expected


@pytest.mark.parametrize(("first_turn", "expected"), [("star", True), ("bust", False)])
def test_a_bank_just_short_of_the_lead_is_kept_for_a_star_turn(first_turn, expected):
    played = f"{first_turn}; points 500; throw 1 1 1 5 3"  # 1050 of the 1150 that is needed
    assert banks("set stars on", [3950, 4550], played) == expected


def test_the_leader_of_a_final_round_risks_only_this_turns_points():
    assert not banks("set rounds 1", [3000, 2950], "throw 1 2 2 3 6")
    assert banks("set rounds 1", [2950, 3000], "bust; throw 5 2 2 3 6")  # which wins


@pytest.mark.parametrize("ending", ["first", "exact", "equal-turns"])
def test_the_expert_banks_just_short_only_if_there_is_time(ending):
    assert not banks(f"set ending {ending}", [4550, 4900], FOUR_HUNDRED)
    assert banks(f"set ending {ending}", [3900, 3000], "throw 1 1 1 2 6")


@pytest.mark.parametrize("name", ["classic", "farkle"])
@pytest.mark.parametrize("ending", ["last-round", "equal-turns", "first", "exact"])
def test_the_rule_saves_most_of_what_play_for_points_loses(name, ending):
    rules, random = preset(name).changed({"ending": ending}), Random(0)
    by_the_rule = for_points = 0
    for _ in range(60):
        game = new_game(Setup(rules, ["Ann", "Bob", "Cy"]))
        held = 50 * random.randrange(1, 12)
        short = 0 if ending == "last-round" else 50 * random.randrange(12)
        for seat, lacking in enumerate(
            [held + 100 + short, *random.choices(range(50, 600, 50), k=2)]
        ):
            game.play(moves.total(seat, rules["target"] - lacking))
        game.turn.points, game.turn.dice = held, random.randrange(2, game.dice + 1)
        game.play(moves.throw([1, *random.choices(range(1, 7), k=game.turn.dice - 1)]))
        wins = {choice: chances_after(game, choice)[0] for choice in choices_of(game)}
        by_the_rule += max(wins.values()) - wins[coached(game)]
        for_points += max(wins.values()) - wins[Plan(game).best(game)]
    assert by_the_rule < for_points / 2
