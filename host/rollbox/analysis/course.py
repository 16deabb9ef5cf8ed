"""How the chances to win went in a whole game: the turn that decided it, and any comeback."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from math import ceil, inf, sqrt
from typing import NamedTuple

from rollbox.analysis.games import final_shares, is_analysed, part_of
from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game, Setup, Turn
from rollbox_core.games import new_game
from rollbox_core.moves import TABLE_KINDS, Move

# A longer game has turns skipped. The work of a moment goes as the square of the players.
MOST_MOMENTS, MOST_WORK = 200, 4500
# By the number of players: how many mean turns behind the leader is far, with one round left. It
# lets through about one win in six, and grows with the root of the rounds left, as luck does.
FAR_BEHIND = {2: 1.3, 3: 1.8}
FAR_BEHIND_MANY = 2.2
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
    *_, (turns, game) = _between_turns(setup, moves)
    if not turns or len(game.players) < 2 or not is_analysed(setup.rules):
        return None
    step = ceil(turns / min(MOST_MOMENTS, MOST_WORK // len(game.players) ** 2))
    moments = _moments(setup, moves, {*range(0, turns, step), turns})
    if len(game.winners()) != 1 or game.cut_short:
        return Course(moments, None)
    deciding = _greatest_rise(moments, game.winners()[0])
    if step > 1:  # it is one of those that were skipped
        turns_within = range(deciding.turn, deciding.turn + step + 1)
        deciding = _greatest_rise(_moments(setup, moves, set(turns_within)), deciding.winner)
    return Course(moments, deciding if deciding.after > deciding.before else None)


def comeback(game: Game, moves: Sequence[Move], turns: Sequence[Turn]) -> float | None:
    """The winner's chance as they began the turn that found them worst placed, if far behind.

    `game` is finished, after these turns, and has no carried totals. A scorebook asks this of every
    game, so a rule of thumb finds the turn, and only that one chance is worked out.
    """
    if not turns or len(game.winners()) > 1 or not is_analysed(game.rules):
        return None
    analysis, winner = part_of(game.rules, "chances"), game.winners()[0]
    mean, target = analysis.mean_turn(game.rules), int(game.rules.values.get("target", 0)) or inf
    totals, rounds_left = [0] * len(game.players), game.rounds or inf
    worst, worst_turn = FAR_BEHIND.get(len(totals), FAR_BEHIND_MANY) * mean, None
    for number, turn in enumerate(turns):
        if turn.seat == winner:
            lead = max(totals)
            rounds = min(rounds_left, max(target - lead, 0) / mean + 1)
            behind = (lead - totals[winner]) / sqrt(rounds)
            if behind > worst:
                worst, worst_turn = behind, number
            rounds_left -= 1
        totals[turn.seat] += turn.banked() - turn.penalty
    if worst_turn is None:
        return None
    _, then = next(islice(_between_turns(game.setup, moves), worst_turn, None))
    chances = analysis.chances_between_turns(then)
    return max(float(chances[winner]), LONGEST_ODDS) if winner < len(chances) else None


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


def _moments(setup: Setup, moves: Sequence[Move], wanted: set[int]) -> list[Moment]:
    chances_of = part_of(setup.rules, "chances").chances_between_turns
    return [
        Moment(turns, final_shares(game) or list(map(float, chances_of(game))))
        for turns, game in _between_turns(setup, moves)
        if turns in wanted and not game.abandoned
    ]


def _greatest_rise(moments: list[Moment], winner: int) -> DecidingTurn:
    """Of the winner's chance, since another was last the favourite."""

    def chance(moment: Moment) -> float:
        return moment.chances[winner] if winner < len(moment.chances) else 0.0

    trailing = [at for at, each in enumerate(moments[:-1]) if chance(each) < max(each.chances)]
    steps = pairwise(moments[max(trailing, default=0) :])
    before, after = max(steps, key=lambda step: chance(step[1]) - chance(step[0]))
    return DecidingTurn(before.turns, winner, chance(before), chance(after))
