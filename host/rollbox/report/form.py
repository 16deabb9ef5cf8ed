"""Form over time: a small chart for each of a league's players, all on one scale."""

from dataclasses import dataclass

from rollbox.report.chart import Axis
from rollbox.stats.figures import Standing
from rollbox.stats.form import Stretch, form_of
from rollbox.stats.players import Player
from rollbox.stats.tallies import League, Tallies

MOST_PLAYERS = 12
_MOST_STRETCHES = 12
_GAMES_IN_A_STRETCH = 3  # at least, once there are games enough: single ones are mostly luck
_FEWEST_STRETCHES = 4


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
        Form(row.player, form_of(tallies, league, row.player, _stretches_for(row.games)))
        for row in rows[:MOST_PLAYERS]
    ]
    if not forms:
        return None
    top = max(stretch.points_per_turn or 0 for form in forms for stretch in form.stretches)
    return FormChart(forms, Axis.covering(0, max(top, 3), 3), len(rows) - len(forms))


def _stretches_for(games: int) -> int:
    return min(games, _MOST_STRETCHES, max(_FEWEST_STRETCHES, games // _GAMES_IN_A_STRETCH))
