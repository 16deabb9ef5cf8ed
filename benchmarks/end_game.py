"""What the expert gains by playing to win: `python -m benchmarks.end_game [GAMES]`.

From each position the first player throws, and all the others play for points. Both ways of
playing get the same seeds. Totals of 0 are whole games.
"""

import sys
from math import sqrt
from random import Random
from statistics import fmean, variance

from benchmarks.opponents import Player, computer, for_points, winning_seat
from rollbox.analysis.solver.tables import build_table
from rollbox.cli.output import print_table
from rollbox_core.advice import Advisor
from rollbox_core.games import preset

GAMES = 5000
POSITIONS: list[tuple[str, dict[str, int | str], list[int]]] = [
    ("classic", {}, [4950, 4950]),
    ("classic", {}, [4600, 4900]),
    ("classic", {}, [4950, 4950, 4950, 4950]),
    ("classic", {}, [4600, 4950, 4950, 4950]),
    ("classic", {}, [4700, 4800, 4500, 4000]),
    ("classic", {"ending": "equal-turns"}, [4800, 4800, 4800, 4800]),
    ("classic", {"ending": "until-unbeaten"}, [4950, 4950]),
    ("classic", {"ending": "first"}, [4500, 4900]),
    ("classic", {"ending": "first"}, [4500, 4600, 4600, 4600]),
    ("classic", {"ending": "exact"}, [4500, 4900]),
    ("classic", {"rounds": 1}, [3000, 3000, 3000, 3000]),
    ("farkle", {}, [9900, 9900]),
    ("farkle", {}, [9500, 9800, 9800, 9800]),
    ("classic", {}, [0, 0]),
    ("classic", {}, [0, 0, 0, 0]),
    ("classic", {"ending": "first"}, [0, 0]),
    ("classic", {"ending": "exact"}, [0, 0]),
]


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    rows = []
    for name, changes, totals in POSITIONS:
        rules = preset(name).changed(changes)
        rivals = [Player(for_points)] * (len(totals) - 1)
        points, expert = (
            [winning_seat(rules, [first, *rivals], Random(n), totals) == 0 for n in range(games)]
            for first in (Player(for_points), computer(Advisor(build_table(rules)), "expert"))
        )
        gains = [new - old for new, old in zip(expert, points, strict=True)]
        gain = f"{100 * fmean(gains):+.1f} ± {196 * sqrt(variance(gains) / games):.1f}"
        label = ", ".join([name, *(f"{key} {value}" for key, value in changes.items())])
        wins = f"{fmean(points):.1%}", f"{fmean(expert):.1%}"
        rows.append((label, " ".join(map(str, totals)), *wins, gain))
    print(f"{games:,} games each way from each position")
    print_table(["Rules", "Totals", ">For points", ">As the expert", ">Gain, 95% interval"], rows)


if __name__ == "__main__":
    main()
