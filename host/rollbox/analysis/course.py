"""How the chances to win went in a whole game: the turn that decided it, and any comeback."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from math import inf, sqrt
from typing import NamedTuple

from rollbox.analysis.games import is_analysed, part_of, win_chances
from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game, Setup, Turn
from rollbox_core.games import new_game
from rollbox_core.moves import TABLE_KINDS, Move

# By the number of players: how many mean turns behind the leader is far, with one round left. It
# grows with the root of the rounds left, as luck does, and lets through about one win in nine.
FAR_BEHIND = {2: 2.2, 3: 2.8}
FAR_BEHIND_MANY = 3.5
NEARLY_AS_FAR = 0.5  # the chance is at its lowest somewhere within this share of the farthest
LONGEST_ODDS = 1e-6


class Moment(NamedTuple):
    turns: int  # how many have ended
    chances: list[float]  # by seat, of those who have sat down by then


class DecidingTurn(NamedTuple):
    turn: int  # counted over the whole game, from 0
    winner: int
    before: float  # the winner's chance
    after: float


@dataclass(frozen=True)
class Course:
    moments: list[Moment]
    deciding: DecidingTurn | None  # None unless it was played out, and one player won


def course_of(setup: Setup, moves: Sequence[Move]) -> Course | None:
    """Up to any move that breaks the rules. None if there was no contest, or no turn."""
    if not is_analysed(setup.rules):
        return None
    moments = []
    for turns, game in _between_turns(setup, moves):
        if not game.abandoned:
            moments.append(Moment(turns, win_chances(game) or [1.0]))  # alone, until others join
    if not turns or len(game.players) < 2:
        return None
    if len(game.winners()) != 1 or game.cut_short:
        return Course(moments, None)
    deciding = _greatest_rise(moments, game.winners()[0])
    return Course(moments, deciding if deciding.after > deciding.before else None)


def comeback(game: Game, moves: Sequence[Move], turns: Sequence[Turn]) -> float | None:
    """The winner's lowest chance in the game's course, if they were ever far behind.

    `game` is finished, after these turns, and has no carried totals. A scorebook asks this of every
    game, so chances are worked out only for the turns at which the lowest can be.
    """
    if not turns or len(game.winners()) > 1 or not is_analysed(game.rules):
        return None
    winner = game.winners()[0]
    behind = list(_how_far_behind(game, winner, turns))
    farthest = max(behind)
    if farthest < FAR_BEHIND.get(len(game.players), FAR_BEHIND_MANY):
        return None
    chances = [
        win_chances(then)[winner]
        for far, (_, then) in zip(behind, _between_turns(game.setup, moves), strict=False)
        if far >= NEARLY_AS_FAR * farthest and winner < len(then.players) and not then.left[winner]
    ]
    return max(min(chances), LONGEST_ODDS) if chances else None


def _how_far_behind(game: Game, seat: int, turns: Sequence[Turn]) -> Iterator[float]:
    """As each turn begins: see FAR_BEHIND."""
    mean = part_of(game.rules, "chances").mean_turn(game.rules)
    target = int(game.rules.values.get("target", 0)) or inf
    totals, rounds_left = [0] * len(game.players), game.rounds or inf
    for turn in turns:
        lead = max(totals)
        rounds = max(min(rounds_left, (target - lead) / mean + 1), 1)
        yield (lead - totals[seat]) / mean / sqrt(rounds)
        totals[turn.seat] += turn.banked() - turn.penalty
        rounds_left -= turn.seat == seat


def _between_turns(setup: Setup, moves: Sequence[Move]) -> Iterator[tuple[int, Game]]:
    """How many turns have ended, and the game: as each next one begins, and at the very end.

    So whatever changes the table between two turns counts with the first of them.
    """
    game, ended, told = new_game(setup), 0, False
    with suppress(IllegalMove):
        for move in moves:
            if not told and move[0] not in TABLE_KINDS:
                yield ended, game
                told = True
            turn = game.turn
            game.play(move)
            if game.last_turn is turn:
                ended, told = ended + 1, False
    if not told:
        yield ended, game


def _greatest_rise(moments: list[Moment], winner: int) -> DecidingTurn:
    """Of the winner's chance, since another was last the favourite."""

    def chance(moment: Moment) -> float:
        return moment.chances[winner] if winner < len(moment.chances) else 0.0

    trailing = [at for at, each in enumerate(moments[:-1]) if chance(each) < max(each.chances)]
    steps = pairwise(moments[max(trailing, default=0) :])
    before, after = max(steps, key=lambda step: chance(step[1]) - chance(step[0]))
    return DecidingTurn(before.turns, winner, chance(before), chance(after))
