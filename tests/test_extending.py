"""Adding a game, a rule key or a preset, as docs/internals/architecture.md tells it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rollbox.analysis.solver.tables import build_table
from rollbox.base.paths import firmware_dir
from rollbox.scorebook.store import FILE_NAME
from rollbox_core import drop_dead, five_thousand
from rollbox_core.games import GAMES, preset, preset_names
from rollbox_core.kind import Key
from rollbox_core.packing import Reader, pack_rules, read_rules
from rollbox_device.play.five_thousand.advisor import advisor_for
from rollbox_device.storage import Store, rule_sets, saved_rules
from tests.support.player import PAST_THE_RESULT_GUARD_MS, Player

TESTS = Path(__file__).parent


@pytest.fixture
def with_toy(micropython, tmp_path, monkeypatch):
    """A copy of the firmware with the toy's three files and its line in the registry.

    The bench runs that copy, and so does the command line that this returns.
    """
    copy = tmp_path / "firmware"
    shutil.copytree(firmware_dir(), copy)
    shutil.copytree(TESTS / "support" / "toy", copy, dirs_exist_ok=True)
    registry = copy / "rollbox_core" / "games.py"
    source = registry.read_text("utf-8").replace("import drop_dead", "import doubles, drop_dead")
    registry.write_text(source.replace("\n]", "\n(doubles.KIND, doubles.Doubles)]"), "utf-8")
    monkeypatch.setattr("rollbox.virtual.interpreters.firmware_dir", lambda: copy)
    monkeypatch.setattr("rollbox.virtual.interpreters.find_micropython", lambda: micropython)

    def rollbox(*arguments):
        command = [sys.executable, "-m", "rollbox", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(copy)}
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return rollbox


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_a_toy_game_plays_syncs_and_shows_in_the_stats(with_toy, make_bench, tmp_path):
    bench = make_bench()
    bench.power_on()
    player = Player(bench)
    player.menu("Play Doubles", "2 players")
    player.menu("Rules", "Goal", "20", "Done", "Start")
    player.menu("How to play")
    player.sees("First to  20")
    player.tap("bank")
    player.choose("Back to the game")

    totals, pips, seat = [0, 0], [0, 0], 0
    while max(totals) < 20:
        player.throw(then_wait=0)
        (dice,) = [line for line in player.lines() if line.startswith("Dice: ")]
        first, second = map(int, dice.split()[1:])
        totals[seat] += first + second + 5 * (first == second)
        pips[seat] += first + second
        bench.power_off()  # each turn is resumed from the flash
        bench.power_on()
        if max(totals) < 20:
            player.sees(f"Player {seat + 1}  {totals[seat]}")
            player.tap()
            seat = 1 - seat
    bench.wait(PAST_THE_RESULT_GUARD_MS)
    player.sees(f"Player {seat + 1}", "wins")
    assert bench.client.crashes() == []

    with bench.serve() as port:
        with_toy("sync", "--port", port)
    (table,) = json.loads(with_toy("stats", "--json"))["doubles"]
    found = {row["name"]: (row["wins"], row["pips"]) for row in table["players"]}
    assert found == {f"Player {n + 1}": (int(n == seat), pips[n]) for n in range(2)}
    with_toy("report", "-o", tmp_path / "report.html")
    assert "<h2>Doubles</h2>" in (tmp_path / "report.html").read_text("utf-8")


def append_a_key(monkeypatch):
    for kind in GAMES:
        monkeypatch.setattr(kind, "keys", (*kind.keys, Key(40, "bonus", "Bonus", 3, range(10))))


@pytest.mark.parametrize("upgraded", [False, True], ids=["schema 1", "the present schema"])
def test_a_new_key_leaves_an_existing_database_as_it_was(upgraded, rollbox, home, monkeypatch):
    def restore_the_sample():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        shutil.copyfile(TESTS / "host/scorebook/samples/schema-1.sqlite3", home / FILE_NAME)

    restore_the_sample()
    before = rollbox("stats", "--json").json, rollbox("export", "--json").json
    if not upgraded:
        restore_the_sample()
    append_a_key(monkeypatch)
    assert (rollbox("stats", "--json").json, rollbox("export", "--json").json) == before
    assert before[0]["five_thousand"]


def test_a_pushed_advice_table_is_still_found_after_a_new_key(tmp_path, monkeypatch):
    rules = preset("classic").changed({"three_ones": 500}, "house")
    rule_sets.save(Store(str(tmp_path / "data"), lambda: None), rules, build_table(rules))
    append_a_key(monkeypatch)
    store = Store(str(tmp_path / "data"), lambda: None)
    (saved,) = saved_rules.load(store)
    assert saved["bonus"] == 3
    assert advisor_for(saved, store).has_table
    assert advisor_for(saved.changed({"bonus": 4}), store) is None


def test_a_new_preset_renumbers_nothing(monkeypatch):
    sets = [preset(name) for name in preset_names()]
    sets += [rules.changed({}, "house") for rules in sets]
    stored = [pack_rules(rules) for rules in sets]
    for number, kind, values in ((50, drop_dead.KIND, {"rounds": 3}), (51, five_thousand.KIND, {})):
        usual, *others = kind.presets
        monkeypatch.setattr(kind, "presets", (usual, (number, f"new-{number}", values), *others))
    assert [read_rules(Reader(packed)) for packed in stored] == sets
    assert [pack_rules(rules) for rules in sets] == stored
    assert read_rules(Reader(pack_rules(preset("new-50"))))["rounds"] == 3


def test_no_stored_number_is_used_twice():
    presets = [number for kind in GAMES for number, _, _ in kind.presets]
    for numbers in (presets, *([key.number for key in kind.keys] for kind in GAMES)):
        assert len(set(numbers)) == len(numbers)
