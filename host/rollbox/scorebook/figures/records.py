"""The best, the closest and the longest in a league.

Only people hold records, and a tie goes to the first. A total that was carried in from paper
sets no record, for its player or against them.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from rollbox.scorebook.figures.leagues import League
from rollbox.scorebook.people import Player
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.sums import FEATS, Best, Outcome
from rollbox_core.kind import GameKind


@dataclass(frozen=True)
class LeagueRecord:
    kind: GameKind
    rules: str
    title: str
    value: int
    unit: str
    holder: Player
    game_row: int
    beat: "LeagueRecord | None" = None  # as it stood without the new games, if they broke it


@dataclass(frozen=True)
class _Category:
    title: str
    unit: str
    best: Callable[[Scorebook, Selection], Best | None]


def records(
    book: Scorebook, league: League, outcomes: list[Outcome], new_rows: tuple[int, ...] = ()
) -> list[LeagueRecord]:
    """`outcomes` are the league's. A record's `beat` says whether one of `new_rows` broke it."""

    def held(category: _Category, selection: Selection) -> LeagueRecord | None:
        if not (best := category.best(book, selection)):
            return None
        what = category.title, best.value, category.unit
        return LeagueRecord(league.kind, league.label, *what, best.player, best.game)

    found = []
    for category in _categories(league.kind, outcomes):
        record = held(category, league.selection)
        if record and record.game_row in new_rows:
            before = held(category, replace(league.selection, but_for=new_rows))
            if before and before.value != record.value:
                record = replace(record, beat=before)
        found += [record] if record else []
    return found


def _categories(kind: GameKind, outcomes: list[Outcome]) -> Iterator[_Category]:
    yield _Category("Best turn", "points", partial(_column, "best_turn"))
    if not kind.ranks_turns:
        yield _Category("Highest total", "points", partial(_column, "total"))
        yield _Category("Widest win", "points ahead", partial(_column, "lead"))
        yield _Category("Closest win", "points ahead", partial(_column, "lead", lowest=True))
    yield _Category("Greatest comeback", "to 1 against", _greatest_comeback)
    yield _Category("Longest streak", "wins in a row", partial(_longest_streak, outcomes))
    for (_, heading, is_rate), column in zip(kind.feats, FEATS, strict=False):
        if not is_rate:
            yield _Category(f"Most {heading}", "in one game", partial(_column, column))


def _column(name: str, book: Scorebook, selection: Selection, lowest: bool = False) -> Best | None:
    return book.sums.best(selection, name, lowest)


def _greatest_comeback(book: Scorebook, selection: Selection) -> Best | None:
    best = book.sums.best(selection, "comeback", lowest=True)
    return best and best._replace(value=round(1 / best.value) - 1)


def _longest_streak(outcomes: list[Outcome], _: Scorebook, selection: Selection) -> Best | None:
    runs, longest, left_out = Counter[Player](), None, set(selection.but_for)
    for outcome in outcomes:
        if outcome.contest and not (outcome.player.computer or outcome.game in left_out):
            run = runs[outcome.player] = runs[outcome.player] + 1 if outcome.win else 0
            if run > (longest.value if longest else 1):
                longest = Best(run, outcome.player, outcome.game)
    return longest
