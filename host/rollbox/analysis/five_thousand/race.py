"""Each player's chance to win 5000, as a turn begins.

Until someone reaches the target, or the final round begins, all play for points, and so nobody's
total depends on another's. Then comes the chase: one by one, players pass the lead or fail to.
docs/internals/chances.md has the method, and what it leaves out.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, exp, sqrt
from typing import NamedTuple

import numpy as np

from rollbox.analysis.five_thousand.pace import (
    MOST_TURNS,
    Chances,
    LastTurn,
    Pace,
    pace_of,
    shares,
    summed_by,
)
from rollbox_core.five_thousand import FiveThousand

NEGLIGIBLE = 1e-5  # the race is followed until it is this unlikely to be still going on
MOST_CHASES = 200  # about so many are followed, of all the turns at which one could begin
# Under "until-unbeaten", how often a leader who has been passed wins after all
COMES_BACK = 0.45
_WINNING_THROWS = {"none": 0, "all-ones": 1, "all-alike": 6}


class Chaser(NamedTuple):
    """Its arrays have a row for each way in which the chase may begin."""

    turn: LastTurn
    tries: Chances  # how many turns the player has left, with stars


def chances_between_turns(game: FiveThousand) -> Chances:
    """By seat, as if the turn under way had not begun, and with no piggyback on offer."""
    pace, seats = pace_of(game.rules), len(game.players)
    if game.finished:
        return summed_by(game.winners(), np.ones(1), seats)
    if game.is_last_turn():
        order = [game.seat, *(game.still_to_play() or ())]
        chances, turns = _last_turns(game, pace, order), float(len(order))
    else:
        order = [seat % seats for seat in range(game.seat, game.seat + seats)]
        order = [seat for seat in order if not game.left[seat]]
        chances = _Race(game, pace, order).chances()
        rounds = 1 + (game.rules["target"] - max(game.totals)) / pace.mean_turn
        turns = len(order) * min(rounds, game.rounds - game.round + 1 if game.rounds else rounds)
    # An instant win is as likely for one as for another, and cuts across all of that.
    instant = 1 - exp(-turns * instant_win_chance(game))
    return (1 - instant) * chances + instant * np.bincount(order, minlength=seats) / len(order)


def instant_win_chance(game: FiveThousand) -> float:
    """Of one throw of all the dice."""
    return float(_WINNING_THROWS[str(game.instant_win)] / 6**game.dice)


def _last_turns(game: FiveThousand, pace: Pace, order: list[int]) -> Chances:
    """`order` has a seat once if it is owed a turn, and once more if it has stars."""
    leader, lead = game.standings()[0], max(game.totals)
    seats = list(dict.fromkeys(order))
    chasers = []
    for seat in seats:
        behind = pace.cells(lead - game.totals[seat])
        turn = pace.last_turn(np.ones((1, 1)), behind, pace.over, game.on_board[seat])
        tries = order.count(seat) + max(game.stars[seat] - 1, 0)
        chasers.append(Chaser(turn, np.array([tries])))
    if pace.ends_at_once:
        chasers = [_stopped_at(pace.cells(game.rules["target"] - lead), each) for each in chasers]
    wins, passes = _chase(pace, np.eye(1, pace.over), chasers)
    if game.round != game.rounds:
        wins = _with_replies(game, wins, passes, np.array([game.stars[leader]]), chasers)
    return summed_by([leader, *seats], wins, len(game.players))


class _Race:
    """The turns to come are numbered from 0, and go round the seats in `order`."""

    def __init__(self, game: FiveThousand, pace: Pace, order: list[int]) -> None:
        self._game, self._pace, self._order = game, pace, order
        lacking = [pace.cells(game.rules["target"] - total) for total in game.totals]
        # A far target is brought nearer. With no limit on rounds, the leads shrink with it as the
        # spread of luck does, by the square root.
        least = min(lacking if game.rounds else [lacking[seat] for seat in order])
        near = min(least, pace.far)
        scale = 1 if game.rounds else sqrt(near / least)
        self._lacking = [min(near + round((each - least) * scale), pace.span) for each in lacking]
        self._starts = [(self._lacking[seat], game.on_board[seat]) for seat in order]

    def chances(self) -> Chances:
        game, order = self._game, self._order
        going_on = np.prod([self._pace.still_short(*start) for start in self._starts], axis=0)
        rounds = min(int((going_on > NEGLIGIBLE).sum()), MOST_TURNS - 1)
        turns = rounds * len(order)
        final_round = (game.rounds - game.round) * len(order) - sum(s < game.seat for s in order)
        has_final_round = 0 < final_round <= turns
        won = self._won_at_the_target if self._pace.ends_at_once else self._won_in_the_chase
        chances, unfinished = won(final_round if has_final_round else turns)
        if has_final_round:
            chances += unfinished * self._in_the_final_round(final_round)
        if not chances.any():  # nobody can get anywhere
            chances[order] = 1
        return shares(chances, chances.sum(keepdims=True))

    def _won_at_the_target(self, turns: int) -> tuple[Chances, float]:
        """By seat, the chance of winning within so many turns. Also the chance that nobody does."""
        pace, size = self._pace, len(self._order)
        finishes = _by_turn([pace.finishing(*start) for start in self._starts])[:turns]
        all_out = np.array([pace.all_out(*start) for start in self._starts])
        # In their next turn, each goes all out as far as a rival is about to win.
        for turn in range(min(size, turns)):
            hurry = 1 - np.delete(1 - all_out, turn).prod()
            finishes[turn] += hurry * (all_out[turn] - finishes[turn])
        unfinished = np.append(1, (1 - finishes).cumprod())
        seats = np.resize(self._order, turns)
        return summed_by(seats, unfinished[:-1] * finishes, len(self._game.players)), unfinished[-1]

    def _won_in_the_chase(self, turns: int) -> tuple[Chances, float]:
        """The same, for a chase that begins within so many turns."""
        game, pace, size = self._game, self._pace, len(self._order)
        rounds = ceil(turns / size) + 1  # and one for the chase
        seats = np.resize(self._order, rounds * size)
        outlooks = [_outlook(pace, rounds, *start) for start in self._starts]
        reaches, beats = map(_by_turn, zip(*outlooks, strict=True))
        unfinished = np.append(1, (1 - reaches[:turns, 0]).clip(0).cumprod())
        stars = np.take(game.stars, seats).astype(float)
        if game.gives_stars:
            stars += pace.star_chance * (np.arange(len(seats)) // size)
        # In a long race one round's chase is much like the next's, so a sample of rounds will do.
        first = np.flatnonzero(np.arange(turns) // size % ceil(turns / MOST_CHASES) == 0)
        chasers, places = [], [seats[first]]
        for later in (first + step for step in range(1, size)):
            owed = seats[later] > seats[first] if game.ending == "equal-turns" else 1
            chasers.append(Chaser(LastTurn(reaches[later], beats[later]), owed + stars[later]))
            places.append(seats[later])
        wins, passes = _chase(pace, unfinished[first, None] * _exactly(reaches[first]), chasers)
        wins = _with_replies(game, wins, passes, stars[first], chasers)
        if len(first) < turns and wins.any():
            wins *= (unfinished[:-1] @ reaches[:turns, 0]) / wins.sum()
        return summed_by(places, wins.T, len(game.players)), unfinished[-1]

    def _in_the_final_round(self, first_turn: int) -> Chances:
        game, pace, order = self._game, self._pace, self._order
        leader = game.standings()[0]
        to_target = self._lacking[leader]
        seats, chasers = [leader], []
        for turn in range(first_turn, first_turn + len(order)):
            played, place = divmod(turn, len(order))
            last = _final_turn(pace, played, to_target, *self._starts[place])
            chaser = Chaser(last, np.ones(1))
            chasers.append(_stopped_at(to_target, chaser) if pace.ends_at_once else chaser)
            seats.append(order[place])
        wins, _ = _chase(pace, np.eye(1, to_target + pace.over), chasers)
        return summed_by(seats, wins, len(game.players))


@lru_cache(maxsize=64)
def _outlook(pace: Pace, turns: int, lacking: int, on_board: bool) -> LastTurn:
    """By [turn, total from the target up], for a player who has not reached it before."""
    return pace.last_turn(pace.gains(turns, lacking, on_board), lacking, pace.over, on_board)


@lru_cache(maxsize=64)
def _final_turn(pace: Pace, played: int, to_target: int, lacking: int, on_board: bool) -> LastTurn:
    """After `played` turns more, against each total from that of a leader `to_target` away."""
    gains = pace.gains(played + 1, lacking, on_board)[-1:]
    return pace.last_turn(gains, lacking - to_target, to_target + pace.over, on_board)


def _chase(pace: Pace, lead: Chances, chasers: list[Chaser]) -> tuple[Chances, Chances]:
    """From the chances of each `lead`: by row, those of its holder's winning, then each chaser's.

    Also, by row, how often the lead changes hands. A chaser who would pass it by playing for points
    does so. Otherwise they throw on until they pass it or lose the turn.
    """
    taken, holds = [lead], []
    for (reaches, beats), tries in chasers:
        reaches = reaches * tries.clip(max=1)[:, None]
        with_ease = np.zeros_like(lead)
        with_ease[:, :-1] = reaches[:, 1:]
        fails = np.maximum(1 - beats, 0)
        if (tries != 1).any():
            fails **= tries[:, None]
        fails = np.minimum(fails, 1 - with_ease)
        gambles = (lead * (1 - fails - with_ease)) @ pace.overtaking(lead.shape[1])
        taken.append((lead.cumsum(axis=1) - lead) * _exactly(reaches) + gambles)
        holds.append(fails)
        lead = lead * fails + taken[-1]
    passes = np.sum(taken, axis=(0, 2)) - taken[0].sum(axis=1)
    wins, stands = [taken.pop().sum(axis=1)], np.ones_like(lead)
    while taken:
        stands *= holds.pop()
        wins.append((taken.pop() * stands).sum(axis=1))
    return np.transpose(wins[::-1]).clip(0), passes


def _with_replies(
    game: FiveThousand, wins: Chances, passes: Chances, stars: Chances, chasers: list[Chaser]
) -> Chances:
    """Gives the first leader, who has these `stars`, the games won back after being passed."""
    # A reply is worth most when the lead has been passed only once.
    once = shares(wins[:, 1:].sum(axis=1), passes).clip(0, 1)
    for column, chaser in enumerate(chasers, 1):
        if game.ending == "until-unbeaten":
            won_back = wins[:, column] * once * COMES_BACK
        else:
            won_back = wins[:, column] * stars / np.maximum(stars + chaser.tries, 1)
        wins[:, 0] += won_back
        wins[:, column] -= won_back
    return wins


def _stopped_at(target: int, chaser: Chaser) -> Chaser:
    """For endings under which a lead that has reached the target cannot be passed."""
    reaches, beats = (each.copy() for each in chaser.turn)
    reaches[:, target + 1 :] = beats[:, target:] = 0
    return chaser._replace(turn=LastTurn(reaches, beats))


def _exactly(reaches: Chances) -> Chances:
    """From the chance of each total or more, that of each total. The last stands for any more."""
    exactly = reaches.copy()
    exactly[:, :-1] -= reaches[:, 1:]
    return exactly


def _by_turn(by_player: Sequence[Chances]) -> Chances:
    """Each player's rows, dealt out in the order of play."""
    return np.stack(by_player, axis=1).reshape(-1, *by_player[0].shape[1:])
