"""The device's expert against the solver. ROLLBOX_EXHAUSTIVE=1 goes further, in some minutes."""

import hashlib
import os
import re
import subprocess
from random import Random

import pytest

from rig.games import PRESETS_OF_5000
from rollbox.analysis.solver import tables
from rollbox.analysis.solver.plans import Plan
from rollbox.analysis.solver.tables import MAX_TABLE_BYTES, build_table
from rollbox.analysis.solver.turn import solve
from rollbox.base.paths import firmware_dir
from rollbox_core.advice import BANKED, Advisor
from rollbox_core.five_thousand_keys import MAX_VALUE
from rollbox_core.games import preset
from rollbox_device.play.five_thousand.advisor import advisor_for
from tests.on_micropython import expert_choices
from tests.on_micropython.expert_choices import positions, spelled
from tests.support.play import COMBINATIONS, any_rules, house_rules
from tools.make_advice_tables import generated_files

EXHAUSTIVE = bool(os.environ.get("ROLLBOX_EXHAUSTIVE"))


def solvers_choices(games):
    """Each game with the solver's choice. `positions` reuses its games, so plans can be reused."""
    plans = {}
    for game in games:
        key = game, game.totals[1]
        if key not in plans:
            plans[key] = Plan(game)
        best = plans[key].best(game)
        yield game, (best.keep, best.dice == BANKED)


def assert_same_choices(advisor, games):
    count = 0
    for game, best in solvers_choices(games):
        chosen, count = advisor.choose(game, "expert"), count + 1
        assert chosen == best, (game.offer, game.turn.points, game.totals, game.least_bank())
    assert count > 500


def ends_of_table(rules):
    """The points held, and lacking, past which no verdict in the rules' table changes."""
    last = {"p": 0, "r": 0}
    for line in build_table(rules).decode().splitlines()[2:]:
        if line[0] in last:
            last[line[0]] = max(last[line[0]], sum(map(int, line.split()[1:])))
    return 50 * (last["p"] + 2), 50 * (last["r"] + solve(rules).throws.most_steps + 2)


def test_the_generated_files_are_up_to_date():
    for path, text in generated_files().items():
        assert path.read_text(encoding="utf-8") == text, "run python -m tools.make_advice_tables"


@pytest.mark.parametrize("name", PRESETS_OF_5000)
def test_the_expert_chooses_as_the_solver_does_in_every_state(name):
    rules = preset(name)
    ends = (MAX_VALUE, MAX_VALUE) if EXHAUSTIVE else ends_of_table(rules)
    assert_same_choices(advisor_for(rules, None), positions(rules, *ends, every_throw=EXHAUSTIVE))


@pytest.mark.parametrize("name", PRESETS_OF_5000)
def test_the_solver_changes_its_mind_nowhere_past_the_table(name, monkeypatch):
    table = build_table(preset(name))
    monkeypatch.setattr(tables, "FARTHEST_REACH", 2 * tables.FARTHEST_REACH)
    assert build_table(preset(name)) == table


@pytest.mark.parametrize("name", PRESETS_OF_5000)
def test_the_expert_chooses_alike_on_micropython(name, micropython):
    stride, ends = 1 if EXHAUSTIVE else 61, ends_of_table(preset(name))
    command = [
        micropython,
        expert_choices.__file__,
        firmware_dir(),
        name,
        *map(str, [stride, *ends]),
    ]
    printed = subprocess.check_output(command, text=True, timeout=600).split()
    games = positions(preset(name), *ends, stride)
    assert printed == [spelled(*best) for _, best in solvers_choices(games)]


@pytest.mark.parametrize("opening", [0, 50, 2000])
def test_a_presets_table_serves_any_opening(opening):
    rules = preset("classic").changed({"opening": opening})
    assert_same_choices(advisor_for(rules, None), positions(rules, 0, 500))


@pytest.mark.parametrize("seed", range(6))
def test_the_expert_chooses_as_the_solver_does_under_house_rules(seed):
    rules = house_rules(Random(seed))
    assert_same_choices(Advisor(build_table(rules)), positions(rules, 12_000, 8000, stride=41))


@pytest.mark.parametrize("seed", range(40 if EXHAUSTIVE else 4))
def test_the_expert_chooses_as_the_solver_does_under_the_later_keys(seed):
    rules = any_rules(Random(seed), most=1000).changed({"ending": "first"})
    assert_same_choices(Advisor(build_table(rules)), positions(rules, 6000, 4000, stride=23))


@pytest.mark.parametrize(
    ("name", "released"), [("classic", "9c320c6003a5ab3c"), ("farkle", "b1cdc90b8a93b3ef")]
)
def test_a_table_is_the_first_releases_with_piggyback_lines_added(name, released):
    table = re.sub(rb"\nt.*", b"", build_table(preset(name)))
    assert hashlib.sha256(table).hexdigest()[:16] == released


def test_a_table_ignores_the_keys_that_the_device_can_change():
    changes = {"target": 100, "opening": 1000, "stars": True, "third_bust_penalty": 500}
    assert build_table(preset("farkle").changed(changes, "Ours")) == build_table(preset("farkle"))


def test_a_table_that_would_overflow_gives_up_only_close_calls():
    random = Random(1)
    values = {key: random.randrange(50, 20_000, 50) for key in COMBINATIONS}
    rules = preset("farkle").changed({"minimum_bank": 30_000, **values})
    table = build_table(rules)
    assert len(table) <= MAX_TABLE_BYTES
    advisor, shares = Advisor(table), []
    for game in positions(rules, 40_000, 60_000, stride=101):
        keep, bank = advisor.choose(game, "expert")
        dice = BANKED if bank else len(game.offer) - len(keep) or game.dice
        plan = Plan(game)
        best = plan.best(game)
        worth = plan.worth(game.turn.points + game.scorer.points(keep), dice)
        shares.append(worth / plan.worth(best.total, best.dice))
    assert 0.9 < min(shares) < 1
