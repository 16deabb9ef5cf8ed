"""Form over time: a small chart for each of a league's players, all on one scale."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from rollbox.report.chart import Axis
from rollbox.stats.figures import Standing
from rollbox.stats.players import Player
from rollbox.stats.tallies import League, Tallies

MOST_PLAYERS = 12
_MOST_STRETCHES = 12
_GAMES_IN_A_STRETCH = 3  # at least, once there are games enough: single ones are mostly luck
_FEWEST_STRETCHES = 4


@dataclass(frozen=True)
class Stretch:
    """Some games in a row. Counting games, not months, keeps undated ones in their place."""

    games: int
    contests: int
    wins: int
    points_per_turn: float | None
    since: date  # of the first one. For a game with no date, the latest day that it can have been
    until: date


@dataclass(frozen=True)
class Form:
    player: Player
    stretches: list[Stretch]  # oldest first


@dataclass(frozen=True)
class FormChart:
    forms: list[Form]  # those with the most games first
    points: Axis  # a turn
    left_out: int  # players


def form_chart(tallies: Tallies, league: League, standings: list[Standing]) -> FormChart | None:
    """None if nobody has finished two games."""
    rows = sorted((row for row in standings if row.games > 1), key=lambda row: -row.games)
    forms = [
        Form(row.player, _stretches(tallies, league, row.player)) for row in rows[:MOST_PLAYERS]
    ]
    if not forms:
        return None
    top = max(stretch.points_per_turn or 0 for form in forms for stretch in form.stretches)
    return FormChart(forms, Axis.covering(0, max(top, 3), 3), len(rows) - len(forms))


def _stretches(tallies: Tallies, league: League, player: Player) -> list[Stretch]:
    """Their finished games, oldest first, in stretches of nearly equal size."""
    seats = np.flatnonzero(league.is_result & (league.player == tallies.players.index(player)))
    pieces = min(_MOST_STRETCHES, max(_FEWEST_STRETCHES, len(seats) // _GAMES_IN_A_STRETCH))
    # A game with no date came before its sync, and before every game that follows it.
    times = np.minimum.accumulate(league.times[::-1])[::-1]
    stretches = []
    for piece in np.array_split(seats, min(pieces, len(seats))):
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
