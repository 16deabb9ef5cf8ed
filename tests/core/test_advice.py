import re
from functools import cache
from itertools import product
from random import Random

import pytest

from rig.games import PRESETS_OF_5000
from rollbox.analysis.solver.plans import Plan
from rollbox.analysis.solver.tables import build_table
from rollbox.text.transcript import parse
from rollbox_core.advice import Advisor
from rollbox_core.five_thousand import LAST_ROUND, RACE
from rollbox_core.game import COMPUTER_STYLES, Setup
from rollbox_core.games import preset
from tests.support.play import any_rules, house_rules, play_out

ON_THE_BOARD = "points 500; bust;"
BOB_CHASES_5000 = "bust; points 4500; points 5000;"


table_of = cache(lambda name: build_table(preset(name)))


def position(played, settings="", rules="classic"):
    return parse(f"rules {rules}; {settings}; players Ann, Bob; {played}".replace(";", "\n")).game


def choice(style, played, settings=""):
    return Advisor(table_of("classic")).choose(position(played, settings), style)


@pytest.mark.parametrize(
    ("style", "throw", "expected"),
    [
        ("expert", "1 5 2 3 6", ((1,), False)),
        ("expert", "3 3 3 2 4", ((3, 3, 3), True)),
        ("expert", "1 2 3 4 5", ((1, 2, 3, 4, 5), False)),
        ("cautious", "1 1 2 3 6", ((1, 1), False)),
        ("cautious", "1 1 5 3 6", ((1, 1, 5), True)),
        ("cautious", "1 2 3 4 5", ((1, 2, 3, 4, 5), True)),
        ("reckless", "6 6 6 1 2", ((1, 6, 6, 6), False)),
        ("reckless", "1 1 1 2 3", ((1, 1, 1), True)),
        ("reckless", "1 2 3 4 5", ((1, 2, 3, 4, 5), False)),
    ],
)
def test_each_style_has_its_own_way(style, throw, expected):
    assert choice(style, f"{ON_THE_BOARD} throw {throw}") == expected


@pytest.mark.parametrize("style", COMPUTER_STYLES)
def test_every_style_throws_on_short_of_the_opening(style):
    assert choice(style, "throw 1 1 1 2 3", "set opening 1050") == ((1, 1, 1), False)


@pytest.mark.parametrize("style", COMPUTER_STYLES)
def test_in_the_last_round_every_style_throws_on_at_a_tie_and_banks_a_lead(style):
    assert choice(style, f"{BOB_CHASES_5000} throw 5 5 5 2 3") == ((5, 5, 5), False)
    assert choice(style, f"{BOB_CHASES_5000} throw 4 4 4 1 5") == ((1, 4, 4, 4, 5), True)


def test_the_chance_of_garbage():
    advisor = Advisor(build_table(preset("farkle")))
    assert advisor.garbage_percents() == [67, 44, 28, 16, 8, 2]


@pytest.mark.parametrize(
    "rules", [*map(preset, PRESETS_OF_5000), *map(house_rules, map(Random, range(10)))]
)
def test_no_style_moves_illegally_or_banks_a_losing_total(rules):
    advisor, random = Advisor(build_table(rules)), Random(0)
    setup = Setup(rules.changed({"target": 2500}), COMPUTER_STYLES, COMPUTER_STYLES)
    last_banks = []

    def choose(game):
        keep, bank = advisor.choose(game, setup.computers[game.seat])
        saves_up = setup.computers[game.seat] == "expert" and game.stars[game.seat]
        if bank and max(game.totals) >= 2500 and not saves_up:
            total = game.totals[game.seat] + game.turn.points + game.scorer.points(keep)
            last_banks.append(total - max(game.totals))
        return keep, bank

    for _ in range(30):
        play_out(setup, choose, random)  # raises at an illegal move
    assert min(last_banks) > 0


@pytest.mark.parametrize("style", COMPUTER_STYLES)
@pytest.mark.parametrize(
    ("ending", "played", "expected"),
    [
        ("first", "total Ann 4900; throw 1 2 3 3 4", ((1,), True)),
        ("first", "total Ann 4000; throw 1 2 3 4 5", ((1, 2, 3, 4, 5), True)),
        ("equal-turns", "total Bob 4900; bust; throw 1 2 3 3 4", ((1,), True)),
        ("equal-turns", "total Ann 4900; total Bob 4900; throw 1 2 3 3 4", ((1,), False)),
        ("exact", "total Ann 4850; throw 1 1 1 5 2", ((1, 5), True)),
        ("exact", "total Ann 4850; throw 1 1 1 3 2", ((1,), False)),
        ("exact", "total Ann 4950; throw 1 1 1 3 2", ((1,), False)),  # no way out
    ],
)
def test_every_style_minds_the_ending_with_a_table_or_without(style, ending, played, expected):
    game = position(played, f"set ending {ending}")
    assert Advisor(table_of("classic")).choose(game, style) == expected
    assert Advisor().choose(game, style) == expected


def test_a_bank_that_lands_exactly_is_taken_whatever_else_the_rules_ask():
    settings = "set ending exact; set must_roll_hot_dice on; set minimum_bank 2000"
    game = position("total Ann 3500; throw 1 2 3 4 5", settings)
    assert Advisor().choose(game, "reckless") == ((1, 2, 3, 4, 5), True)


@pytest.mark.parametrize("name", ["classic", "farkle"])
def test_a_piggyback_is_taken_exactly_when_the_solver_would(name):
    advisor = Advisor(table_of(name))
    throw = "1 2 2 3 3 4"[: 2 * preset(name)["dice"]]
    played = f"total Ann 50; total Bob 50; throw {throw}; keep 1; bank"
    game, taken = position(played, "set piggyback on", name), []
    offer = game.piggyback_offer
    for game.stage, game.totals[0] in [
        (RACE, 150),
        *((LAST_ROUND, n) for n in range(50, 3000, 150)),
    ]:
        for offer.dice, offer.points in product(range(1, game.dice + 1), range(50, 1500, 50)):
            taken.append(advisor.takes_piggyback(game))
            assert taken[-1] == (Plan(game).best_start(game).total > 0)
    assert 0.2 < sum(taken) / len(taken) < 0.8


@pytest.mark.parametrize(
    ("settings", "played", "taken"),
    [
        ("", "total Bob 50; throw 1 1 1 2 3; keep 1 1 1; bank", True),
        ("", "total Bob 50; throw 3 3 3 5 2; keep 3 3 3 5; bank", False),
        ("", "throw 1 1 1 2 3; keep 1 1 1; bank", False),  # Bob is not on the board
        ("set ending exact", "total Bob 4000; throw 1 1 1 2 3; keep 1 1 1; bank", False),
        ("set ending first", "total Bob 4900; throw 1 1 1 2 3; keep 1 1 1; bank", False),
        ("set ending first", "total Bob 4000; throw 1 1 1 2 3; keep 1 1 1; bank", True),
    ],
)
def test_clear_piggybacks_need_no_piggyback_lines(settings, played, taken):
    game, table = position(played, f"set piggyback on; {settings}"), table_of("classic")
    for advisor in map(Advisor, (table, re.sub(rb"\nt.*", b"", table), b"")):
        assert advisor.takes_piggyback(game) == taken


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_no_style_moves_illegally_wastes_a_win_or_overshoots_by_choice(seed):
    rules, random = any_rules(Random(seed)), Random(0)
    advisor = Advisor(build_table(rules) if seed % 3 == 0 else b"")

    def choose(game):
        keep, bank = advisor.choose(game, game.computers[game.seat])
        totals = {k: game.turn.points + points for points, k in game.scorer.keeps(game.offer)}
        if any(game.wins_by_banking(t) and not game.must_throw_on(t) for t in totals.values()):
            assert bank
            assert game.wins_by_banking(totals[keep])
        most = game.most_bank()
        assert not most or totals[keep] <= most or min(totals.values()) > most
        return keep, bank

    for _ in range(10):
        setup = Setup(rules, COMPUTER_STYLES, COMPUTER_STYLES)
        play_out(setup, choose, random, advisor.takes_piggyback)
