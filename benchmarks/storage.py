"""Storage: capacity and wear on a Pico W's littlefs, then time on the emulated RP2040.

Name "capacity" or "chip" to run only that part.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from rig import histories
from rig.on_device.storage import usage
from rollbox.install.slot import installed_files
from rollbox.virtual.bench import Bench
from rollbox.virtual.chip import filesystem
from rollbox.virtual.chip.console import execute
from rollbox.virtual.interpreters import find_micropython

MOST_ERASES = 0.25
PICO_W = Path(usage.__file__).with_name("pico_w.py")

ON_THE_CHIP = """
import gc, json, time
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_device.storage import Store, sync

def timed(action):
    gc.collect()
    start = time.ticks_us()
    action()
    return time.ticks_diff(time.ticks_us(), start) / 1000

def empty_sync():
    summary = sync.summary(store)
    sync.acknowledge(store, summary["epoch"], summary["end"], summary["games"])

opened = []
start = timed(lambda: opened.append(Store("data", lambda: None)))
store = opened[0]
resumed, throws, steps = store.move_count, [], []
empty_sync()
synced = timed(empty_sync)
while len(throws) < 45:
    store.start(Setup(preset("drop-dead"), ["Ann"]))
    for faces in ((1, 2, 3, 4, 6), (1, 3, 4, 6), (2, 5, 1, 1), (3, 4), (2, 2)):
        throws.append(timed(lambda: store.play(moves.throw(faces))))
        steps.append(timed(store.step))
throws.sort()
print(json.dumps([start, resumed, throws[len(throws) // 2], throws[-1], max(steps), synced]))
"""


def capacity() -> bool:
    """Beside two code slots at their limit and eight of the largest advice tables."""
    good = True
    for kind, games in (("solo", 10_000), ("four", 500)):
        command = [str(find_micropython()), "-X", "heapsize=64M", str(PICO_W), kind, str(games)]
        found = json.loads(subprocess.check_output(command, timeout=1800))
        print(
            f"Pico W, {games:,} {kind} games: {found['held']:,} held,"
            f" {found['bytes'] / games:.1f} B each, warning from game {found['warned_at']};"
            f" {found['erases_per_move']:.3f} erases a move,"
            f" {found['erases_per_save']:.3f} a save"
        )
        good &= (
            found["held"] == games and found["whole"] and found["erases_per_move"] <= MOST_ERASES
        )
    return good


def on_the_chip(label: str, data: histories.Files) -> None:
    with tempfile.TemporaryDirectory() as name:
        filesystem.write_files(Path(name), installed_files() | data)
        with Bench("chip", Path(name), seed=0) as bench:
            bench.power_on(3000)
            start, resumed, throw, worst, step, sync = json.loads(execute(bench, ON_THE_CHIP))
    print(
        f"{label}: opens in {start:.0f} ms ({resumed} moves resumed); a throw saves in"
        f" {throw:.1f} ms, {worst:.0f} at worst; longest idle step {step:.0f} ms;"
        f" empty sync {sync:.2f} ms"
    )


def main() -> None:
    parts = sys.argv[1:] or ["capacity", "chip"]
    good = "capacity" not in parts or capacity()
    if "chip" in parts:
        on_the_chip("10 games", histories.solo_games(10))
        on_the_chip("10,000 games", histories.solo_games(10_000))
        on_the_chip("Full flash, ten players", histories.ten_players_on_full_flash())
    sys.exit(not good)


if __name__ == "__main__":
    main()
