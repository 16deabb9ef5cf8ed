"""The commands and the app's pages over 20,000 stored games: `python -m benchmarks.stats`.

Each scorebook is 500 seeded games, added again and again under new epochs. Each command runs three
times as a process of its own, start-up included. The pages are fetched in order from an app that
has just started, and their memory is that app's peak so far. Exits 1 if a target is missed.
Linux only.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from rig.games import evenings, played_out, record_of, store_many
from rig.meter import measure
from rollbox.app.server import serving
from rollbox.cli.output import print_table
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.record import Record

GAMES, DISTINCT_GAMES, RUNS = 20_000, 500, 3
SECONDS, MEGABYTES = 1.0, 150
COMMANDS = ("stats", "stats --player Ann --since 2023", "history")
UNLIMITED = ("delete last --yes", "report", "/scorebook/luck")  # luck follows its page
PAGES = (
    "/scorebook",
    "/scorebook?player=Ann&since=2023-01-01",
    "/scorebook?since=this+week",
    "/scorebook/games",
    "/scorebook/games?page=600",
    "/scorebook/games/last",
    "/scorebook/evenings",
    "/scorebook/players",
    "/scorebook/players/one?name=Ann",
    "/scorebook/files",
    "/scorebook/luck",
)


def club_games(players: int) -> Iterator[Record]:
    """Nothing but 5000, among a full roster: the most seats, and the most pairs of rivals."""
    rng = random.Random(players)
    roster = ["Ann", *(f"Player {number}" for number in range(2, 31))]
    for number in range(1, DISTINCT_GAMES + 1):
        setup = Setup(preset("classic"), rng.sample(roster, players))
        yield record_of(setup, played_out(setup, rng), number)


def fetch_pages() -> dict[str, list[float]]:
    """Seconds by the clock, seconds of CPU and megabytes, for each."""
    opener, found = build_opener(HTTPCookieProcessor(), ProxyHandler({})), {}
    with serving("sim", 0) as address:
        opener.open(address).close()
        time.sleep(5)  # the first sync, while someone finds the link
        for page in PAGES:
            start, cpu = time.perf_counter(), time.process_time()
            with opener.open(urljoin(address, page)) as reply:
                reply.read()
            took, cpu = time.perf_counter() - start, time.process_time() - cpu
            (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
            found[page] = [took, cpu, int(peak) * 1024 / 1e6]
    return found


def measure_all(folder: Path) -> dict[str, list[float]]:
    found = {command: measure(command, folder, RUNS) for command in (*COMMANDS, *UNLIMITED[:2])}
    pages = subprocess.check_output([sys.executable, "-m", "benchmarks.stats", "pages"])
    return found | dict(json.loads(pages))


def main() -> None:
    rows, missed, family = [], [], list(evenings(DISTINCT_GAMES))
    for label, records, games, has_a_target in (
        ("a family's mix", family, GAMES // 10, True),
        ("a family's mix", family, GAMES, True),
        ("a family's mix", family, GAMES * 2, False),
        ("5000 for four", list(club_games(4)), GAMES, True),
        ("5000 for ten", list(club_games(10)), GAMES, False),
    ):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ROLLBOX_HOME"] = folder
            store_many(records, games)
            for what, (seconds, cpu, megabytes) in measure_all(Path(folder)).items():
                figures = f"{seconds:.2f}", f"{cpu:.2f}", f"{megabytes:.0f}"
                rows.append([f"{games:,}, {label}", what, *figures])
                too_much = seconds >= SECONDS or megabytes >= MEGABYTES
                if too_much and has_a_target and what not in UNLIMITED:
                    missed.append(f"{what} ({games:,}, {label})")
    print_table(["Games", "Command or page", ">Seconds", ">CPU seconds", ">MB"], rows)
    if missed:
        raise SystemExit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    if sys.argv[1:] == ["pages"]:  # a process of its own, so that its memory is the app's
        print(json.dumps(fetch_pages()))
    else:
        main()
