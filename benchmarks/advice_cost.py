"""How long `rollbox odds` takes, and what the expert's choice costs on the emulated RP2040."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rig.histories import HOUSE_RULES
from rollbox.device.rule_sets import prepare_table
from rollbox.text.rules_file import format_rules
from rollbox.virtual.bench import Bench
from rollbox.virtual.chip.console import execute
from rollbox_core.five_thousand import LAST_ROUND, RACE
from rollbox_core.five_thousand_keys import MAX_TARGET, MAX_VALUE
from rollbox_core.games import preset
from rollbox_core.rules import Rules

# The throws with the most keeps or the most options to compare.
ON_THE_CHIP = f"""
import gc, json, time
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.game import Setup
from rollbox_device.play.five_thousand.advisor import advisor_for
from rollbox_device.storage import Store, saved_rules

def timed(action):
    gc.collect()  # as the app does when idle
    start = time.ticks_us()
    result = action()
    return time.ticks_diff(time.ticks_us(), start) / 1000, result

store = Store("data", lambda: None)
game = FiveThousand(Setup(next(saved_rules.load(store)), list("ABCDEFGHIJ")))
game.on_board[0], near = True, game.rules["target"] - 50
gc.collect()
before = gc.mem_alloc()
load, advisor = timed(lambda: advisor_for(game.rules, store))
gc.collect()
held, choices = gc.mem_alloc() - before, {{}}
for faces in ("123446", "112356", "122255", "111155", "111555", "111115", "123456"):
    game.turn.throws = [tuple(map(int, faces))]
    times = []
    # Early on; far behind in the last round; and about to go out, with nine rivals close behind
    for game.stage, own, rivals in (({RACE}, 0, 0), ({LAST_ROUND}, 0, 12000), ({RACE}, near, near)):
        game.totals = [own] + [rivals] * 9
        times.append(timed(lambda: advisor.choose(game, "expert"))[0])
    choices[faces] = times
print(json.dumps([load, held, choices]))
"""


def time_the_solver(folder: Path) -> None:
    farkle = preset("farkle")
    largest = {key: MAX_VALUE for key in farkle.values if type(farkle.values[key]) is int}
    extreme = farkle.changed(
        {**largest, "dice": 6, "extra_alike": "double", "must_roll_hot_dice": True}
    )
    path = folder / "extreme.toml"
    path.write_text(format_rules(extreme), encoding="utf-8")
    for label, arguments in (
        ("classic", []),
        ("every value at its limit", ["--rules", str(path)]),
        ("that, with the largest --need", ["--rules", str(path), "--need", str(MAX_TARGET)]),
    ):
        start = time.perf_counter()
        command = [sys.executable, "-m", "rollbox", "odds", *arguments]
        subprocess.run(command, capture_output=True, check=True)
        print(f"`rollbox odds`, {label}: {time.perf_counter() - start:.2f} s")


def time_the_chip(folder: Path, rules: Rules) -> None:
    with Bench("chip", folder, seed=0) as bench:
        bench.power_on()
        bench.client.save_rule_set(rules, prepare_table(rules))
        load, held, choices = json.loads(execute(bench, ON_THE_CHIP))
    print(f"Loading the table of {rules.name}: {load:.1f} ms, and {held:,} bytes held")
    for faces, times in sorted(choices.items()):
        early, chasing, going_out = (f"{time:.1f} ms" for time in times)
        print(f"Choosing from {faces}: {early}, {chasing} in a chase, and {going_out} going out")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        time_the_solver(Path(folder))
        # The largest table that the firmware has, and a larger one that it reads from flash.
        for rules in (preset("farkle").changed({}, "Our farkle"), HOUSE_RULES):
            time_the_chip(Path(folder) / rules.name, rules)


if __name__ == "__main__":
    main()
