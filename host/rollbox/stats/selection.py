"""Narrowing the stored games by player, rules and date."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from rollbox.base.errors import RollboxError
from rollbox.stats.dating import UNDATED
from rollbox.stats.players import Names
from rollbox.stats.rule_sets import RuleSets
from rollbox.text.names import folded
from rollbox.text.rules_file import load_rules
from rollbox_core.games import GAMES, preset_names

if TYPE_CHECKING:
    from rollbox.stats.database import Database

# When a game was played, or else the sync that it was played before.
TIME = f"CASE dated_by WHEN {UNDATED} THEN synced_at ELSE played_at END"
_PERIOD = re.compile(r"([0-9]{4})(?:[-/.]([0-9]{1,2})(?:[-/.]([0-9]{1,2}))?)?")
_YEARS = range(1971, 3000)  # Windows has no local time outside these


@dataclass(frozen=True)
class Selection:
    """A condition on the games table. The default selects every game that is not deleted."""

    condition: str = "NOT deleted"
    values: tuple[object, ...] = ()
    player: str | None = None
    tables: tuple[str, ...] = ("games",)  # the large ones that the condition reads
    noun: str = "game"
    where_listed: str = "'rollbox history' lists the ids"

    @property
    def why_empty(self) -> str:
        if self == EVERYTHING:
            return "No games yet: play some, then run 'rollbox sync'."
        if self == DELETED:
            return "There are no deleted games."
        return f"No stored {self.noun} passes these filters."

    def also(self, condition: str, *values: object) -> "Selection":
        joined = f"{self.condition} AND {condition}"
        return replace(self, condition=joined, values=self.values + values)

    def among(self, rows: Iterable[int]) -> "Selection":
        return self.also(f"id IN ({', '.join(map(str, rows))})")

    def under(self, rule_sets: list[int]) -> "Selection":
        return self.also(f"rule_set IN ({', '.join(map(str, rule_sets))})")

    def with_names(self, rows: list[int]) -> "Selection":
        """Games in which someone sat under one of these rows of the names table."""
        return replace(self, tables=(*self.tables, "appearances")).also(
            "EXISTS (SELECT 1 FROM appearances WHERE appearances.game = games.id"
            f" AND appearances.name IN ({', '.join(map(str, rows))}))"
        )


EVERYTHING = Selection()
DELETED = Selection(
    "deleted", noun="deleted game", where_listed="'rollbox history --deleted' lists them"
)
DELETED_OR_NOT = Selection("1")


def select(
    database: "Database",
    player: str | None = None,
    rules: str | None = None,
    since: str | None = None,
    until: str | None = None,
    among: Selection = EVERYTHING,
) -> Selection:
    """The games that match what a user typed. An undated game goes by the time of its sync."""
    selection = among
    if player is not None:
        names = Names(database.sql)
        player = names.find(player)
        rows = [names.row(name) for name in names.names_of(player)]
        selection = replace(selection, player=player).with_names(rows)
    if rules is not None:
        selection = selection.under(_matching_rule_sets(RuleSets(database.sql), rules))
    if since is not None:
        selection = selection.also(f"{TIME} >= ?", _period(since)[0])
    if until is not None:
        selection = selection.also(f"{TIME} < ?", _period(until)[1])
    if since is not None and until is not None and _period(since)[0] >= _period(until)[1]:
        raise RollboxError("--since is later than --until: swap them")
    return selection


def _matching_rule_sets(sets: RuleSets, typed: str) -> list[int]:
    """The sets of this game or of this name, and those that equal this preset or file."""
    stored, word, presets = sets.by_row, folded(typed), preset_names()
    for kind in GAMES:
        if word in (folded(kind.name), folded(kind.title)):
            return [row for row, rules in stored.items() if rules.game == kind.name]
    named = [row for row, rules in stored.items() if folded(rules.name) == word]
    try:
        wanted = load_rules(typed, sets.named)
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
    if wanted.name not in presets and wanted in sets.named().values() and not Path(typed).suffix:
        # Asked for by its name, a set takes in written games, but not a set with another name.
        equal = [row for row in equal if stored[row].name in (wanted.name, *presets)]
    return named + [row for row in equal if stored[row].game == wanted.game]


def _period(typed: str) -> tuple[int, int]:
    """When a year, month or day starts and ends, in local time."""
    refusal = RollboxError(f"{typed[:24]!r} is not a date: write 2026-03-14, 2026-03 or 2026")
    found = _PERIOD.fullmatch(typed.strip())
    if not found or int(found[1]) not in _YEARS:
        raise refusal
    year, month, day = found.groups()
    try:
        start = datetime(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise refusal from None
    if day:
        end = start + timedelta(days=1)
    elif month:
        end = (start + timedelta(days=31)).replace(day=1)
    else:
        end = start.replace(year=start.year + 1)
    return int(start.timestamp()), int(end.timestamp())
