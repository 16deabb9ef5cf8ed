"""How quick and how true the chance to win is: `python -m benchmarks.chances [RULES [GAMES]]`.

The firmware's own expert plays on from some hard positions, and then plays seeded games of two to
six players. In those, everyone's chance is taken at turns picked at random, and set against who
then won. With RULES, only the last is done. Times are of the processor.
"""

import os
import sys
import time
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line has it

import numpy as np

from benchmarks.opponents import computer, play_turn
from rig.positions import BUSCHE_NELLER, HARD_POSITIONS, game_after
from rollbox.analysis.five_thousand.chances import copy_of
from rollbox.analysis.games import win_chances
from rollbox.analysis.solver.tables import build_table
from rollbox.cli.output import print_table
from rollbox.text.rules_file import load_rules
from rollbox_core.advice import Advisor
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.game import Setup
from rollbox_core.rules import Rules

GAMES = 20_000
GAMES_A_POSITION = 5000
PERFECT_PLAY = [
    ("busche-neller", f"{BUSCHE_NELLER}; players A, B", 0.537),
    ("that, with the second on 200", f"{BUSCHE_NELLER}; players A, B; total B 200", 0.504),
    ("classic", "players A, B", 0.530),
]
# No two score alike, so that each first answer has its own solving to do.
TIMED = [
    "classic",
    "farkle",
    "six-dice; set ending exact",
    "ten-thousand; set target 1000000",
    "heirloom; set target 1000000; set rounds 50",
    "classic; set three_ones 100000; set target 1000000",
    "drop-dead; set rounds 10",
]


def seconds(text: str) -> float:
    game, start = game_after(text), time.process_time()
    win_chances(game)
    return time.process_time() - start


def print_times() -> None:
    rows = []
    for rules in TIMED:
        throw = "1 1 3 4 6 6"[: 2 * game_after(f"rules {rules}; players A").dice]
        times = [
            seconds(f"rules {rules}; players {players}; total A {total}; throw {throw}")
            for players in ("A, B", "A, B, C, D", ", ".join("ABCDEFGHIJ"))
            for total in (0, 2000, 4500)
        ]
        later = (f"{1000 * max(some):.0f} ms" for some in (times[1:3], times[3:6], times[6:]))
        rows.append((rules, f"{times[0]:.2f} s", *later))
    print_table(["Rules", ">First answer", ">Later, at worst: 2 players", ">4", ">10"], rows)


def print_exact_figures() -> None:
    rows = [
        (label, f"{win_chances(game_after(f'rules classic; {text}'))[0]:.1%}", f"{exact:.1%}")
        for label, text, exact in PERFECT_PLAY
    ]
    print_table(["The first player's chance", ">Given", ">With perfect play"], rows)


def print_hard_positions() -> None:
    rows, dice = [], Random(0)
    for label, (text, _) in HARD_POSITIONS.items():
        start, won = game_after(text), 0
        expert = computer(Advisor(build_table(start.rules)), "expert")
        for _ in range(GAMES_A_POSITION):
            game = copy_of(start)
            while not game.over:
                play_turn(game, expert, dice)
            won += game.winners() == [0]
        rows.append((label, f"{win_chances(start)[0]:.1%}", f"{won / GAMES_A_POSITION:.1%}"))
    print_table(["The first seat's chance", ">Given", f">Won of {GAMES_A_POSITION:,}"], rows)


def print_calibration(rules: Rules, games: int) -> None:
    expert, dice = computer(Advisor(build_table(rules)), "expert"), Random(0)
    forecasts: dict[str, list[tuple[float, bool]]] = {"any turn": [], "the last turns": []}
    for number in range(games):
        players = 2 + number % 5
        game, turns = FiveThousand(Setup(rules, list("ABCDEF"[:players]))), []
        while not game.over:
            turns.append(copy_of(game))
            play_turn(game, expert, dice)
        # Each turn is picked without hindsight: to count back from the end would bias the test.
        near = rules["target"] - 2000
        late = [each for each in turns if max(each.totals) >= near or each.is_last_turn()]
        for name, pool, odds in (("any turn", turns, 40), ("the last turns", late, 15)):
            for position in (each for each in pool if dice.random() * odds < 1):
                won = [seat in game.winners() for seat in range(players)]
                forecasts[name] += zip(win_chances(position), won, strict=True)
    for name, pairs in forecasts.items():
        given, winners = np.transpose(pairs)
        rows = []
        for tenth in range(11):
            chosen = np.rint(10 * given) == tenth
            if chosen.any():
                shares = f"{given[chosen].mean():.1%}", f"{winners[chosen].mean():.1%}"
                rows.append((f"{10 * tenth}%", f"{chosen.sum():,}", *shares))
        print(f"\n{rules.name}, {games:,} games, at {name}")
        print_table([">About", ">Players", ">Were given", ">Won"], rows)


def main() -> None:
    if len(sys.argv) == 1:
        print_times()
        print()
        print_exact_figures()
        print()
        print_hard_positions()
    rules = load_rules(sys.argv[1] if len(sys.argv) > 1 else "classic")
    print_calibration(rules, int(sys.argv[2]) if len(sys.argv) > 2 else GAMES)


if __name__ == "__main__":
    main()
