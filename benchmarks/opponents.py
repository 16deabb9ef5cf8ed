"""How often the expert beats each other player: `python -m benchmarks.opponents [RULES [GAMES]]`.

Games have two players, who take the first seat by turns. The firmware's own Advisor chooses, from
the same table as on the device; the dice are seeded.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from scipy.stats import binomtest

from rollbox.analysis.solver.plans import Plan
from rollbox.analysis.solver.tables import build_table
from rollbox.cli.output import print_table
from rollbox.text.rules_file import load_rules
from rollbox_core import moves
from rollbox_core.advice import BANKED, Advisor
from rollbox_core.five_thousand import FiveThousand
from rollbox_core.game import COMPUTER_STYLES, Setup
from rollbox_core.rules import Rules

GAMES = 20_000
FACES = range(1, 7)


class Player(NamedTuple):
    choose: Callable[[FiveThousand], tuple[tuple[int, ...], bool]]  # the keep, and whether to bank
    takes_piggyback: Callable[[FiveThousand], bool] = lambda game: False


def bank_at_350(game: FiveThousand) -> tuple[tuple[int, ...], bool]:
    """The table's rule of thumb, with the sense not to bank a loss or to overshoot by choice."""
    keeps, held, most = game.scorer.keeps(game.offer), game.turn.points, game.most_bank()
    points, keep = next((k for k in keeps if not most or held + k[0] <= most), keeps[-1])
    total, enough = held + points, max(game.needed_to_lead() or 350, game.least_bank())
    if most and total >= most:
        return keep, total == most
    return keep, total >= enough and not game.must_throw_on()


def for_points(game: FiveThousand) -> tuple[tuple[int, ...], bool]:
    """The solver's best play of one turn, which takes no thought for how the game will end."""
    best = Plan(game).best(game)
    return best.keep, best.dice == BANKED


def computer(advisor: Advisor, style: str) -> Player:
    return Player(partial(advisor.choose, style=style), advisor.takes_piggyback)


def play_turn(game: FiveThousand, player: Player, dice: Random) -> None:
    turn = game.turn
    if player.takes_piggyback(game):
        game.play(moves.PIGGYBACK)
    while game.turn is turn:
        game.play(moves.throw(dice.choices(FACES, k=turn.dice)))
        if game.offer:
            keep, bank = player.choose(game)
            game.play(moves.keep(keep))
            if bank:
                game.play(moves.BANK)


def winning_seat(
    rules: Rules, players: list[Player], dice: Random, totals: Sequence[int] = ()
) -> int:
    game = FiveThousand(Setup(rules, [str(seat) for seat in range(len(players))]))
    for seat, total in enumerate(totals):
        game.play(moves.total(seat, total))
    while not game.over:
        play_turn(game, players[game.seat], dice)
    return game.winners()[0]


def wins(rules: Rules, player: Player, opponent: Player, games: int, dice: Random) -> int:
    seatings = [[player, opponent], [opponent, player]]
    return sum(winning_seat(rules, seatings[n % 2], dice) == n % 2 for n in range(games))


def main() -> None:
    rules = load_rules(sys.argv[1] if len(sys.argv) > 1 else "classic")
    games = int(sys.argv[2]) if len(sys.argv) > 2 else GAMES
    advisor = Advisor(build_table(rules))
    players = {"bank at 350": Player(bank_at_350)}
    players |= {style: computer(advisor, style) for style in COMPUTER_STYLES}
    players["play for points"] = Player(for_points, advisor.takes_piggyback)
    players["expert with no table"] = computer(Advisor(), "expert")
    if rules["piggyback"]:
        players["expert who never piggybacks"] = Player(players["expert"].choose)
    rows = []
    for name, opponent in players.items():  # against itself too: that interval should hold 50%
        won = wins(rules, players["expert"], opponent, games, Random(name))
        low, high = binomtest(won, games).proportion_ci(0.95, "wilson")
        rows.append((name, f"{won / games:.1%}", f"{low:.1%} to {high:.1%}"))
    print(f"{rules.name}, {games:,} games a pairing, seats alternated")
    print_table(["Opponent", ">Expert wins", ">95% interval (Wilson)"], rows)


if __name__ == "__main__":
    main()
