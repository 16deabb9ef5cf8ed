"""`rollbox import` of 10,000 games, from each kind of file: `python -m benchmarks.importing`.

Each import is a process of its own, into an empty database and then again into the full one.
Exits 1 if a target is missed. Linux only.
"""

import os
import random
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from rig.games import HABITS, evenings
from rig.meter import measure
from rollbox.cli.output import print_table
from rollbox.scorebook.store import FILE_NAME, Scorebook
from rollbox.text.transcript import format_game
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset

GAMES = 10_000
SECONDS, MEGABYTES = 10.0, 150
FIRST_DAY = date(2000, 1, 1)


def paper_games() -> Iterator[str]:
    """Classic 5000 for four, as a line for each turn."""
    rng = random.Random(1)
    for number in range(GAMES):
        game, played = new_game(Setup(preset("classic"), rng.sample(list(HABITS), 4))), []
        while not game.over:
            played.append(rng.choice([moves.BUST, moves.points(50 * rng.randint(7, 20))]))
            game.play(played[-1])
        yield format_game(game.setup, played, FIRST_DAY + timedelta(number // 2))


def thrown_games() -> Iterator[str]:
    """A family's mix of both games, with every throw and keep."""
    for number, record in enumerate(evenings(GAMES)):
        yield format_game(record.setup, record.moves, FIRST_DAY + timedelta(number // 2))


def main() -> None:
    rows, missed = [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "paper.txt").write_text("\n".join(paper_games()), encoding="utf-8")
        (folder / "thrown.txt").write_text("\n".join(thrown_games()), encoding="utf-8")
        for number, file in enumerate(("paper.txt", "thrown.txt", "thrown.json", f"1/{FILE_NAME}")):
            os.environ["ROLLBOX_HOME"] = str(folder / str(number))
            size = f"{(folder / file).stat().st_size / 1e6:.0f}"
            for attempt in ("first", "again"):
                seconds, cpu, megabytes = measure(f"import {file}", folder)
                figures = f"{seconds:.1f}", f"{cpu:.1f}", f"{megabytes:.0f}"
                rows.append([Path(file).name, size, attempt, *figures])
                if seconds >= SECONDS or megabytes >= MEGABYTES:
                    missed.append(f"{Path(file).name} ({attempt})")
                with Scorebook.open() as book:
                    assert book.count() == GAMES
            if file == "thrown.txt":
                measure("export -o thrown.json", folder)
    print_table(["File", ">File's MB", "Import", ">Seconds", ">CPU seconds", ">MB"], rows)
    if missed:
        raise SystemExit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
