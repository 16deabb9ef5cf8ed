"""`rollbox import` of each kind of file: `python -m benchmarks.importing [sheets moves refusals]`.

Each import is a process of its own, into an empty scorebook and then again into the full one.
Exits 1 if a target is missed. Linux only.
"""

import csv
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from openpyxl import Workbook

from rig.games import HABITS, evenings
from rig.meter import measure
from rollbox.cli.output import print_table
from rollbox.scorebook.store import FILE_NAME, Scorebook
from rollbox.text.transcript import format_game
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset

GAMES, SHEET_GAMES = 10_000, 20_000
TARGET, SHEET_TARGET, REFUSAL_TARGET = (10, 150), (20, 300), (5, 300)  # seconds and megabytes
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


def sheet_rows(row_a_game: bool, mended: bool) -> Iterator[list[object]]:
    """Four of a family in each game. With `mended`, one score in the middle differs."""
    rng = random.Random(1)
    yield ["Date", *HABITS] if row_a_game else ["Date", "Player", "Score"]
    for number in range(SHEET_GAMES):
        day = date(1971, 1, 1) + timedelta(number)  # a date is all that parts the games
        scores = {name: 50 * rng.randint(0, 220) for name in rng.sample(list(HABITS), 4)}
        scores[min(scores)] += 50 * (mended and number == SHEET_GAMES // 2)
        if row_a_game:
            yield [day, *map(scores.get, HABITS)]
        else:
            yield from ([day, name, score] for name, score in scores.items())


def save_sheet(path: Path, mended: bool = False) -> None:
    rows = sheet_rows(path.stem == "row-a-game", mended)
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(path)


class Trials:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rows: list[list[str]] = []
        self.missed: list[str] = []

    def run(self, path: Path, attempt: str, target: tuple[int, int], games: int) -> None:
        """Each file has a scorebook of its own. One that brings no games must be refused."""
        os.environ["ROLLBOX_HOME"] = str(self.folder / f"home-{path.name}")
        command = f"import {path.relative_to(self.folder)}"
        seconds, cpu, megabytes = measure(command, self.folder, status=int(not games))
        figures = f"{seconds:.1f}", f"{cpu:.1f}", f"{megabytes:.0f}"
        self.rows.append([path.name, f"{path.stat().st_size / 1e6:.1f}", attempt, *figures])
        if seconds >= target[0] or megabytes >= target[1]:
            self.missed.append(f"{path.name} ({attempt})")
        with Scorebook.open() as book:
            assert book.count() == games


def sheets(trials: Trials) -> None:
    for name in ("row-a-game.csv", "row-a-player.csv", "row-a-game.xlsx", "row-a-player.xlsx"):
        for attempt in ("first", "mended"):
            save_sheet(trials.folder / name, attempt == "mended")
            trials.run(trials.folder / name, attempt, SHEET_TARGET, SHEET_GAMES)


def games_with_moves(trials: Trials) -> None:
    folder = trials.folder
    (folder / "paper.txt").write_text("\n".join(paper_games()), encoding="utf-8")
    (folder / "thrown.txt").write_text("\n".join(thrown_games()), encoding="utf-8")
    for name in ("paper.txt", "thrown.txt", "thrown.json", f"home-thrown.txt/{FILE_NAME}"):
        for attempt in ("first", "again"):
            trials.run(folder / name, attempt, TARGET, GAMES)
        if name == "thrown.txt":
            measure("export -o thrown.json", folder)


def refusals(trials: Trials) -> None:
    """Each file is just under the limit on size, and far past another."""
    texts = {
        "long-game.txt": "rules classic\nplayers Ann, Bob\n" + "bust\n" * 6_600_000,
        "wide-value.json": '[{"id":[' + "{}," * 10_800_000 + "{}]}]",
        "many-rows.csv": "Ann,Bob\n" + "1,2\n" * 8_000_000,
    }
    for name, text in texts.items():
        (trials.folder / name).write_text(text, encoding="utf-8")
        trials.run(trials.folder / name, "refused", REFUSAL_TARGET, 0)


def main() -> None:
    parts = {"sheets": sheets, "moves": games_with_moves, "refusals": refusals}
    with tempfile.TemporaryDirectory() as name:
        trials = Trials(Path(name))
        for part in sys.argv[1:] or parts:
            parts[part](trials)
    print_table(["File", ">File's MB", "Import", ">Seconds", ">CPU seconds", ">MB"], trials.rows)
    if trials.missed:
        raise SystemExit("Missed: " + "; ".join(trials.missed))


if __name__ == "__main__":
    main()
