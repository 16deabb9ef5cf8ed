"""The firmware on the emulated RP2040, in emulated time, beside a tutorial-style baseline.

Name sections to run only those: python -m benchmarks.device feel syncing
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import NamedTuple

from rig import histories
from rig.chip import Chip, chip_with, new_computer
from rig.feel import Session, percentile_99
from rollbox.cli.output import print_table
from rollbox.virtual.chip.console import execute
from rollbox.virtual.chip.engine import PICO_W_HEAP
from rollbox.virtual.engine import Event, UsbOutput

THROWS = 40
BASELINE_LOG = {"throws.json": b"[[1, 2, 3], 2, 10]\n" * 500}  # as many moves as ten players make

LIST_KEEPS = """
import time
from rollbox_core.five_thousand_keys import PRESETS
from rollbox_core.games import preset
from rollbox_core.scoring import Scorer
worst = 0
for _, name, _ in PRESETS[2:]:
    scorer = Scorer(preset(name))
    for faces in ("111555", "111155", "112345", "123456", "115544", "111111", "222215", "223346"):
        faces = tuple(map(int, faces))
        gc.collect()
        start = time.ticks_us()
        scorer.keeps(faces)
        worst = max(worst, time.ticks_diff(time.ticks_us(), start))
print(worst / 1000)
"""
MOVES = 600
SAVE_MOVES = f"""
import random
from rollbox_core import moves
from rollbox_device.storage import Store
random.seed(1)
store = Store("data", lambda: None)
for _ in range({MOVES}):
    if store.game.over:
        store.start(store.game.setup)
    store.play(moves.throw([random.randint(1, 6) for _ in range(store.game.turn.dice)]))
    while store.step():
        pass
"""


class Figure(NamedTuple):
    label: str
    value: float
    limit: float | None = None  # the most, or if negative the least
    baseline: float | None = None

    def row(self) -> list[str]:
        limit, target, missed = self.limit, "", False
        if limit is not None:
            target = f"<= {limit:g}" if limit >= 0 else f">= {-limit:g}"
            missed = self.value > limit if limit >= 0 else self.value < -limit
        baseline = "" if self.baseline is None else f"{self.baseline:.4g}"
        return [self.label, f"{self.value:.4g}", target, "MISSED" if missed else "", baseline]


def idle_percent(chip: Chip) -> float:
    chip.wait(2000)
    before = chip.busy_ms()
    chip.wait(10_000)
    return (chip.busy_ms() - before) / 100


def feel() -> Iterator[Figure]:
    with chip_with(BASELINE_LOG, "baseline") as chip:
        old, erases = Session(chip), chip.erases
        for _ in range(THROWS):
            old.throw()
        old_feedback, _ = old.feedback(old.edges[::2])  # it does nothing on release
        old.throws = [(press, press + 500) for press in old.edges[::2]]
        old_erases, old_idle = (chip.erases - erases) / THROWS, idle_percent(chip)

    with chip_with({}, "collection_probe") as chip:
        new, idle = Session(chip), idle_percent(chip)
        for _ in range(THROWS):
            new.throw()
        results = new.results(new.releases)
        chip.hold("bank", 500)
        chip.wait(1000)
        for _ in range(60):
            new.tap("next", 80)
        steps = new.results(new.releases[THROWS:])
        collections = json.loads(execute(chip, "import json\nprint(json.dumps(collections))"))
        usual, apart = new.feedback(new.edges, collections)
        keeps, erases = float(execute(chip, LIST_KEEPS)), chip.erases
        execute(chip, SAVE_MOVES)
        new_erases = (chip.erases - erases) / MOVES

    with chip_with(histories.near_the_move_limit(real_dice=True)) as chip:
        idle_on_pad = idle_percent(chip)

    p99 = percentile_99
    yield Figure(f"Edge to feedback, p99 of {len(usual)}, ms", p99(usual), 30, p99(old_feedback))
    yield Figure("  median, ms", median(usual), None, median(old_feedback))
    yield Figure(f"  worst of {len(apart)} in a save or collection, ms", max(apart, default=0))
    yield Figure("  release to the first tumble frame, median, ms", median(results), 30)
    yield Figure("  release to the next menu entry, median, ms", median(steps), 30)
    yield Figure("Tumble, frames a second", new.frame_rate(), -30, old.frame_rate())
    yield Figure("Listing a six-dice throw's keeps, worst, ms", keeps, 30)
    yield Figure("CPU busy when idle, %", idle, 2, old_idle)
    yield Figure("  on the pad, whose picture changes every 2.5 s, %", idle_on_pad)
    yield Figure(f"Erases per saved move, over {MOVES}", new_erases, 0.25, old_erases)


def first_picture(files: histories.Files, heap_bytes: int | None = None) -> float:
    """From power-on, in ms."""
    with chip_with(files, heap_bytes=heap_bytes) as chip:
        return chip.first_picture_at


def baseline_picture() -> float:
    with chip_with(BASELINE_LOG, "baseline") as chip:
        return chip.frames[0].end  # it sends all its pages in one write


def start_up() -> Iterator[Figure]:
    ten, baseline = histories.ten_players_on_full_flash(), baseline_picture()
    yield Figure(
        "Power-on to a ten-player game, flash full, ms", first_picture(ten), 1000, baseline
    )
    for label, files in (
        ("just before a checkpoint", histories.ten_players_before_a_checkpoint()),
        ("with no saved position", histories.without_position(ten)),
        ("at the busiest table, with a throw for the coach", histories.busiest_table()),
    ):
        yield Figure(f"  {label}, ms", first_picture(files))
    for games in (10, 10_000):
        with chip_with(histories.solo_games(games)) as chip, new_computer() as database:
            yield Figure(f"With {games:,} games: power-on, ms", chip.first_picture_at)
            yield Figure("  release to a saved throw, median, ms", median(first_throws(chip, 5)))
            chip.timed_sync(database)
            chip.wait(1000)
            yield Figure("  an empty sync, ms", chip.timed_sync(database))


def first_throws(chip: Chip, games: int) -> Iterator[float]:
    """Release to save, with all five dice: fewer are quicker to draw, and would add chance."""
    session = Session(chip)
    for _ in range(games):
        while "Drop Dead  Ready" not in chip.screen():
            session.throw()
        chip.wait(1000)
        session.throw()
        yield chip.saves()[-1][1] - session.releases[-1]


def long_games() -> Iterator[Figure]:
    for real_dice, undo in ((False, "Take back"), (True, "Undo")):
        files, dice = histories.near_the_move_limit(real_dice), "real" if real_dice else "thrown"
        resumed = first_picture(files, heap_bytes=PICO_W_HEAP)
        yield Figure(f"Move limit, {dice} dice: power-on to the game, ms", resumed)
        with chip_with(histories.without_position(files), heap_bytes=PICO_W_HEAP) as chip:
            chip.wait_until_idle()
            yield Figure("  with no saved position, to a message, ms", chip.first_picture_at)
            yield Figure("  to the game, ms", chip.frames_after(chip.first_picture_at)[0].end)
            chip.press("roll")
            while not chip.screen()[-1].startswith("Let go: " + undo):
                chip.wait(200)
            released = chip.now
            chip.release("roll")
            chip.wait_until_idle()
            frames = [frame for frame in chip.frames_after(released) if not frame.footer_only]
            yield Figure("  undo to a message, ms", frames[0].end - released)
            # A collection can pause the message half way, which makes two frames of it.
            game = next(frame for frame in frames if frame.start > frames[0].end + 500)
            yield Figure("  to the game, ms", game.end - released)
            assert chip.client.crashes() == [], chip.client.crashes()


def syncing() -> Iterator[Figure]:
    with chip_with(histories.solo_games(1000)) as chip:
        with new_computer() as database:
            took = chip.timed_sync(database)
            assert database.count() == 1000
        delays = [press_during_sync(chip, took * 0.06 * tenth) for tenth in range(10)]
    yield Figure("Sync of 1,000 Drop Dead games, ms", took, 3000)
    yield Figure("  a press meanwhile to feedback, worst of 10, ms", max(delays), 100)


def press_during_sync(chip: Chip, after_ms: float) -> float:
    due, pressed = chip.now + after_ms, list[float]()

    def press_when_due(event: Event) -> None:
        if isinstance(event, UsbOutput) and not pressed and chip.now >= due:
            pressed.append(chip.now)
            chip.press("next")

    chip.watchers.append(press_when_due)
    with new_computer() as database:
        chip.timed_sync(database)
    chip.watchers.remove(press_when_due)
    chip.wait(200)
    chip.release("next")
    chip.wait(300)
    chip.tap("bank")  # closes what the press opened
    chip.wait(300)
    return chip.frames_after(pressed[0])[0].end - pressed[0]


def host() -> Iterator[Figure]:
    def timed_help() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "rollbox", "--help"], capture_output=True, check=True)
        return 1000 * (time.perf_counter() - start)

    yield Figure(
        "Host: rollbox --help, wall, median of 9, ms", median(timed_help() for _ in range(9)), 300
    )


SECTIONS = {section.__name__: section for section in (feel, start_up, long_games, syncing, host)}


def measure(name: str) -> list[Figure]:
    return list(SECTIONS[name]())


def main() -> None:
    names = sys.argv[1:] or list(SECTIONS)
    with ProcessPoolExecutor(2) as pool:
        sections = list(pool.map(measure, [name for name in names if name != "host"]))
    if "host" in names:  # wall time, so it runs alone
        sections.append(measure("host"))
    rows = [figure.row() for figures in sections for figure in figures]
    print_table(["", ">Rollbox", "Target", "", ">Baseline"], rows)


if __name__ == "__main__":
    main()
