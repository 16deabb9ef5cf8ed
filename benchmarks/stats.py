"""The host's commands over 100,000 stored games: `python -m benchmarks.stats`.

Each database is 500 seeded games, added as sync adds them and then copied under new epochs. Each
command runs three times as a process of its own, start-up included. Exits 1 if a target is missed.
Linux only.
"""

import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rig.games import (
    DAY,
    NEW_YEAR,
    evenings,
    multiply_games,
    played_out,
    record_of,
    store,
)
from rig.meter import measure
from rollbox.cli.output import print_table
from rollbox.device.connect import connect
from rollbox.stats.database import Database
from rollbox.stats.sync import sync
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.record import Record

GAMES, DISTINCT_GAMES, RUNS = 100_000, 500, 3
STATS_SECONDS, STATS_MEGABYTES = 1.0, 150
COMMANDS = ("stats", "stats --player Ann --since 2023", "history", "delete last --yes", "report")


def club_games(players: int) -> Iterator[Record]:
    """Nothing but 5000, among a full roster: the most seats, and the most pairs of rivals."""
    rng = random.Random(players)
    roster = ["Ann", *(f"Player {number}" for number in range(2, 31))]
    for number in range(1, DISTINCT_GAMES + 1):
        setup = Setup(preset("classic"), rng.sample(roster, players))
        yield record_of(setup, played_out(setup, rng), number)


def idle_sync_work() -> int:
    """The instructions that SQLite runs in a sync with nothing new, from the virtual device."""
    steps: list[None] = []
    with Database.open() as database, connect("sim") as client:
        sync(client, database, lambda done, total: None)
        database.sql.set_progress_handler(lambda: steps.append(None), 1)
        sync(client, database, lambda done, total: None)
    return len(steps)


def main() -> None:
    rows, missed = [], []
    for label, records in (
        ("a family's mix", list(evenings(DISTINCT_GAMES))),
        ("5000, 4 players", list(club_games(4))),
        ("5000, 10 players", list(club_games(10))),
    ):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ROLLBOX_HOME"] = folder
            store(*records, synced_at=NEW_YEAR + 1000 * DAY)
            few = idle_sync_work()
            multiply_games(records, GAMES)
            many = idle_sync_work()
            print(
                f"{label}: an idle sync takes {few} SQLite steps, and {many} with {GAMES:,} games"
            )
            if many > few:
                missed.append(f"sync ({label})")
            for command in COMMANDS:
                seconds, cpu, megabytes = measure(command, Path(folder), RUNS)
                rows.append([label, command, f"{seconds:.2f}", f"{cpu:.2f}", f"{megabytes:.0f}"])
                too_much = seconds >= STATS_SECONDS or megabytes >= STATS_MEGABYTES
                if command.startswith("stats") and too_much:
                    missed.append(f"{command} ({label})")
    print_table(["Games", "Command", ">Seconds", ">CPU seconds", ">MB"], rows)
    if missed:
        raise SystemExit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
