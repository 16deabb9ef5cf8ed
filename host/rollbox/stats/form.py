"""A player's form: how they have done in a league, from their first games to their latest."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from rollbox.stats.players import Player
from rollbox.stats.tallies import League, Tallies


@dataclass(frozen=True)
class Stretch:
    """Some games in a row. Counting games, not months, keeps undated ones in their place."""

    games: int
    contests: int
    wins: int
    points_per_turn: float | None
    since: date  # of the first one. For a game with no date, the latest day that it can have been
    until: date


def form_of(tallies: Tallies, league: League, player: Player, pieces: int) -> list[Stretch]:
    """Their finished games, oldest first, in so many stretches of nearly equal size."""
    seats = np.flatnonzero(league.is_result & (league.player == tallies.players.index(player)))
    # A game with no date came before its sync, and before every game that follows it.
    times = np.minimum.accumulate(league.times[::-1])[::-1]
    stretches = []
    for piece in np.array_split(seats, pieces):
        tally, contests = league.seats.take(piece), league.is_contest[piece]
        turns = int(tally["turns"].sum())
        stretches.append(
            Stretch(
                games=len(piece),
                contests=int(contests.sum()),
                wins=int(tally["won"][contests].sum()),
                points_per_turn=int(tally["points"].sum()) / turns if turns else None,
                since=date.fromtimestamp(int(times[league.game[piece[0]]])),
                until=date.fromtimestamp(int(times[league.game[piece[-1]]])),
            )
        )
    return stretches
