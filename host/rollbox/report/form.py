"""Form over time: a small chart for each of a league's players, all on one scale."""

from dataclasses import dataclass
from datetime import date
from itertools import accumulate, pairwise

from rollbox.report.chart import Axis
from rollbox.scorebook.figures.standings import Standing
from rollbox.scorebook.people import Player
from rollbox.scorebook.store.sums import Outcome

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


def form_chart(outcomes: list[Outcome], standings: list[Standing]) -> FormChart | None:
    """None if nobody has finished two games."""
    rows = sorted((row for row in standings if row.games > 1), key=lambda row: -row.games)
    theirs: dict[Player, list[tuple[Outcome, int]]] = {
        row.player: [] for row in rows[:MOST_PLAYERS]
    }
    # A game with no date came before its sync, and before every game that follows it.
    times = reversed(list(accumulate((each.latest for each in reversed(outcomes)), min)))
    for outcome, time in zip(outcomes, times, strict=True):
        if outcome.player in theirs:
            theirs[outcome.player].append((outcome, time))
    forms = [Form(player, _stretches(games)) for player, games in theirs.items()]
    if not forms:
        return None
    top = max(stretch.points_per_turn or 0 for form in forms for stretch in form.stretches)
    return FormChart(forms, Axis.covering(0, max(top, 3), 3), len(rows) - len(forms))


def _stretches(games: list[tuple[Outcome, int]]) -> list[Stretch]:
    """One player's finished games, oldest first, in stretches of nearly equal size."""
    pieces = min(_MOST_STRETCHES, max(_FEWEST_STRETCHES, len(games) // _GAMES_IN_A_STRETCH))
    pieces = min(pieces, len(games))
    size, longer = divmod(len(games), pieces)
    stretches = []
    for start, end in pairwise(n * size + min(n, longer) for n in range(pieces + 1)):
        piece = [outcome for outcome, _ in games[start:end]]
        turns = sum(each.turns for each in piece)
        stretches.append(
            Stretch(
                games=len(piece),
                contests=sum(each.contest for each in piece),
                wins=sum(each.win for each in piece),
                points_per_turn=sum(each.points for each in piece) / turns if turns else None,
                since=_day(*games[start]),
                until=_day(*games[end - 1]),
            )
        )
    return stretches


def _day(outcome: Outcome, time: int) -> date:
    return date.fromisoformat(outcome.day) if outcome.day else date.fromtimestamp(time)
