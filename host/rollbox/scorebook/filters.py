"""Reading what a user typed or chose to narrow the games: a player, rules and a period."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.scorebook.selection import EVERYTHING, Selection
from rollbox.scorebook.store import Scorebook
from rollbox.text.dates import FIRST_YEAR, When, day_of, read_period
from rollbox.text.names import folded
from rollbox.text.rules_file import load_rules
from rollbox_core.games import GAMES, preset_names

_YEARS = range(FIRST_YEAR, 3000)  # Windows has no local time outside these
_NIGHT_ENDS = 5  # o'clock: an evening that runs past midnight is still tonight


def _tonight(now: datetime) -> datetime:
    return datetime.combine((now - timedelta(hours=_NIGHT_ENDS)).date(), time(_NIGHT_ENDS))


# When each began.
PERIODS: dict[str, Callable[[datetime], When]] = {
    "tonight": _tonight,
    "this week": lambda now: now.date() - timedelta(now.weekday()),
    "this month": lambda now: date(now.year, now.month, 1),
    "this year": lambda now: date(now.year, 1, 1),
}


def select(
    book: Scorebook,
    player: str | None = None,
    rules: str | None = None,
    since: str | None = None,
    until: str | None = None,
    among: Selection = EVERYTHING,
) -> Selection:
    """`since` may also be one of PERIODS."""
    people = book.people()
    selection = replace(
        among,
        player=None if player is None else people.shown[people.find(player)],
        rule_sets=None if rules is None else tuple(_matching_rule_sets(book, rules)),
        since=None if since is None else _start_of(since),
        until=None if until is None else _days_of(until)[1],
    )
    if selection.since and selection.until and day_of(selection.since) > selection.until:
        raise RollboxError("the period starts after it ends: swap the two dates")
    return selection


def _start_of(typed: str) -> When:
    period = PERIODS.get(" ".join(typed.lower().split()))
    return period(datetime.now()) if period else _days_of(typed)[0]


def _days_of(typed: str) -> tuple[date, date]:
    first, last = read_period(typed)
    if first.year not in _YEARS:
        raise RollboxError(f"{typed[:24]!r} is not a date from {_YEARS[0]} to {_YEARS[-1]}")
    return first, last


def _matching_rule_sets(book: Scorebook, typed: str) -> list[int]:
    """The sets of this game or of this name, and those that equal this preset or file."""
    stored, word, presets = book.rule_sets(), folded(typed), preset_names()
    for kind in GAMES:
        if word in (folded(kind.name), folded(kind.title)):
            return [row for row, rules in stored.items() if rules.game == kind.name]
    named = [row for row, rules in stored.items() if folded(rules.name) == word]
    try:
        wanted = load_rules(typed, book.named_sets)
    except RollboxError as error:
        if named:
            return named
        if Path(typed).suffix or Path(typed).is_file():
            raise
        games = (kind.name for kind in GAMES)
        known = dict.fromkeys([*(rules.name for rules in stored.values()), *presets, *games])
        raise RollboxError(
            f"there are no rules {typed[:24]!r}: use {', '.join(known)} or a rules file"
        ) from error
    equal = [row for row, rules in stored.items() if rules.values == wanted.values]
    if wanted in book.named_sets().values() and not Path(typed).suffix:
        # Asked for by its name, a set takes in written games, but not a set with another name.
        equal = [row for row in equal if stored[row].name in (wanted.name, *presets)]
    return named + [row for row in equal if stored[row].game == wanted.game]
