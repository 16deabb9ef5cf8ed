"""A seeded monkey on MicroPython. ROLLBOX_MONKEY=100000 sets how many random things it does."""

import os
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from rollbox.device.consent import consent
from rollbox.scorebook.store import Scorebook
from tests.support.monkey_tasks import TrainedMonkey

STEPS = int(os.environ.get("ROLLBOX_MONKEY", "600"))
SEED = int(os.environ.get("ROLLBOX_SEED", "1"))
STRETCH = 100  # steps at one table
TASK_EVERY = 20
HEAP_SLACK = 2048  # bytes on the 64-bit port: a leak of 4 bytes a press passes it in 600 presses
# (players, rules, real dice, changes): a short target, so that games get finished.
TABLES = [
    (["Ann", "Bob"], "six-dice", False, {"opening": 0, "piggyback": True, "no_counters": 500}),
    (["Ann", "Zoe", "Zoë"], "ten-thousand", True, {"target": 2000, "instant_win": "all-ones"}),
    (["Maximilianus", "José"], "classic", False, {"target": 1000, "ending": "until-unbeaten"}),
    (["Ann", "Bob"], "drop-dead", True, {"rounds": 10}),
    (["Zoë", "Expert computer"], "farkle", False, {"target": 1000, "ending": "exact"}),
    (["Ann", "Cautious computer", "Bob"], "drop-dead", False, {"rounds": 2}),
    (["Ann", "Bob"], "classic", True, {"target": 1000, "opening": 0, "ending": "first"}),
    (list("ABCDEFGHIJ"), "six-dice", False, {"target": 500, "third_bust_penalty": 500}),
    (["Ann", "Expert computer"], "classic", False, {"rounds": 3, "ending": "equal-turns"}),
    (["Ann", "Bob"], "classic", True, {"rounds": 5, "opening": 100, "instant_win": "all-alike"}),
    (["Ann"], "drop-dead", False, {}),
    (["Ann", "Bob", "Cy"], "classic", True, {"target": 1500, "ending": "exact"}),
    (["Reckless computer", "Ann", "Expert computer"], "farkle", False, {"piggyback": True}),
]
FIRMWARE = Path(__file__).parents[2] / "firmware"
# A module's names stay in the heap from its first import on, which would look like a leak.
WARM_START = """
import sys
for name in {names}:
    __import__(name)
for name in {names}:
    del sys.modules[name]
from rollbox_device.start import run
run()
"""

pytestmark = pytest.mark.parametrize("engine", ["micropython"], indirect=True)


@pytest.fixture
def monkey_at():
    """Lets a monkey loose on a bench. If it fails, the report has the screens that led there."""
    with Scorebook.open() as book, ExitStack() as reports:

        def make(bench, cuts_power):
            monkey = TrainedMonkey(bench, book, Random(SEED), cuts_power)
            reports.callback(lambda: print(dict(monkey.seen), *monkey.trail, sep="\n"))
            return monkey

        yield make


def play(monkey, stretch):
    monkey.sit_down(*TABLES[stretch % len(TABLES)])
    client = monkey.bench.client
    epoch = client.archive_summary().epoch
    for step in range(1, STRETCH + 1):
        monkey.act()
        if step % TASK_EVERY == TASK_EVERY // 2:
            monkey.run_a_menu_task()
    monkey.find_the_menu()
    monkey.player.choose("Back to the game")
    assert client.archive_summary().epoch == epoch  # no press has erased the games
    client.request("players.remove", names=client.request("players.list")["players"])
    monkey.sync()
    assert client.request("crashes.list")["crashes"] == []


def heap_at_rest(monkey):
    """Always in the same state: no records, no game waiting, and a new game of Drop Dead."""
    for rules in ("classic", "drop-dead"):
        monkey.sit_down(["Ann"], rules, False, {})
    client = monkey.bench.client
    with consent(client, "erase", lambda client: monkey.player.hold_for("Yes")):
        client.erase()
    monkey.bench.wait(35_000)  # until it has forgotten the host
    return monkey.bench.client.request("selftest.heap")["used"]


def test_no_crash_no_dead_end_and_every_game_adds_up(bench, monkey_at):
    monkey = monkey_at(bench, cuts_power=True)
    wanted = {"results checked", "power cuts", "games taken up again"}
    wanted |= {task.__name__ for task in TrainedMonkey.TASKS}
    stretch = 0  # it plays on until it has got to all of those
    while stretch < STEPS // STRETCH or wanted - set(+monkey.seen):
        assert stretch < STEPS // STRETCH + 2 * len(TABLES), wanted - set(+monkey.seen)
        play(monkey, stretch)
        stretch += 1


def test_no_heap_growth(make_bench, monkey_at, tmp_path):
    """Apart, because each power cut would wipe out the evidence."""
    paths = [path.relative_to(FIRMWARE) for path in sorted(FIRMWARE.glob("rollbox*/**/*.py"))]
    names = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths]
    (tmp_path / "main.py").write_text(WARM_START.format(names=names))
    bench = make_bench(main=tmp_path / "main.py")
    bench.power_on()
    monkey, used = monkey_at(bench, cuts_power=False), []
    for stretch in range(STEPS // STRETCH // 2):
        play(monkey, stretch)
        used.append(heap_at_rest(monkey))
    print(used[0], max(used), used[-1])
    assert max(used) <= used[0] + HEAP_SLACK
