"""Luck against skill: what the dice gave each player, and what their choices cost, per turn."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rollbox.analysis.review import Split, review_game
from rollbox.report.chart import Axis
from rollbox.scorebook.people import Player
from rollbox.scorebook.stored import StoredGame

_LEAST_SPAN = 10  # points a turn, so that a trifle does not fill the chart
_MARGIN = 1.1
MOST_MOVES = 30_000  # a hundred games of four players. Longer ones would hold the report up.


@dataclass(frozen=True)
class Fortune:
    """In points a turn: result == par + luck + decisions."""

    player: Player
    turns: int
    par: float
    luck: float
    decisions: float
    result: float


@dataclass(frozen=True)
class LuckChart:
    games: int
    fortunes: list[Fortune]  # the best decisions first
    luck: Axis
    decisions: Axis


def luck_chart(games: Iterable[StoredGame]) -> LuckChart | None:
    """None if no turn can be judged, as with real dice."""
    splits: defaultdict[Player, list[Split]] = defaultdict(list)
    judged = moves = 0
    for game in games:
        if moves >= MOST_MOVES:
            break
        moves += len(game.moves)
        accounts = review_game(game.setup, game.moves, judge_the_end=False)
        for player, account in zip(game.seated, accounts, strict=True):
            if account.points.turns:
                splits[player].append(account.points)
        judged += any(account.points.turns for account in accounts)
    if not judged:
        return None
    fortunes = sorted(map(_per_turn, splits, splits.values()), key=lambda row: -row.decisions)
    widest = _MARGIN * max(_LEAST_SPAN, *(abs(row.luck) for row in fortunes))
    lowest = _MARGIN * min(-_LEAST_SPAN, fortunes[-1].decisions)
    highest = max(0, round(fortunes[0].decisions))
    return LuckChart(judged, fortunes, luck_axis(widest), Axis.covering(lowest, highest, 5))


def luck_axis(widest: float) -> Axis:
    """More than two labels on either side of 0 would run together on a phone."""
    return Axis.covering(-widest, widest, 4)


def _per_turn(player: Player, splits: list[Split]) -> Fortune:
    turns = sum(split.turns for split in splits)
    parts = ((split.par, split.luck, split.decisions, split.result) for split in splits)
    return Fortune(player, turns, *(sum(part) / turns for part in zip(*parts, strict=True)))
