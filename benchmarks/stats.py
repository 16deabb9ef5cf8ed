"""The host's commands over 20,000 stored games: `python -m benchmarks.stats`.

Each scorebook is 500 seeded games, added again and again under new epochs. Each
command runs three times as a process of its own, start-up included. Exits 1 if a target is missed.
Linux only.
"""

import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rig.games import (
    evenings,
    played_out,
    record_of,
    store_many,
)
from rig.meter import measure
from rollbox.cli.output import print_table
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.record import Record

GAMES, DISTINCT_GAMES, RUNS = 20_000, 500, 3
STATS_SECONDS, STATS_MEGABYTES = 1.0, 150
COMMANDS = ("stats", "stats --player Ann --since 2023", "history", "delete last --yes", "report")


def club_games(players: int) -> Iterator[Record]:
    """Nothing but 5000, among a full roster: the most seats, and the most pairs of rivals."""
    rng = random.Random(players)
    roster = ["Ann", *(f"Player {number}" for number in range(2, 31))]
    for number in range(1, DISTINCT_GAMES + 1):
        setup = Setup(preset("classic"), rng.sample(roster, players))
        yield record_of(setup, played_out(setup, rng), number)


def main() -> None:
    rows, missed = [], []
    family = list(evenings(DISTINCT_GAMES))
    for label, records, games in (
        ("a family's mix", family, GAMES // 10),
        ("a family's mix", family, GAMES),
        ("a family's mix", family, GAMES * 2),
        ("5000, 4 players", list(club_games(4)), GAMES),
        ("5000, 10 players", list(club_games(10)), GAMES),
    ):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ROLLBOX_HOME"] = folder
            store_many(records, games)
            for command in COMMANDS:
                seconds, cpu, megabytes = measure(command, Path(folder), RUNS)
                figures = f"{seconds:.2f}", f"{cpu:.2f}", f"{megabytes:.0f}"
                rows.append([f"{games:,}, {label}", command, *figures])
                too_much = seconds >= STATS_SECONDS or megabytes >= STATS_MEGABYTES
                if command.startswith("stats") and games <= GAMES and too_much:
                    missed.append(f"{command} ({label})")
    print_table(["Games", "Command", ">Seconds", ">CPU seconds", ">MB"], rows)
    if missed:
        raise SystemExit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
