"""The sets of rules that stored games were played under, or that a device has by name."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rollbox.base.paths import data_dir
from rollbox.stats.dating import new_stamp
from rollbox.stats.schema import FILE_NAME
from rollbox_core.games import kind_named, preset_names
from rollbox_core.rules import Rules

if TYPE_CHECKING:
    from rollbox.stats.database import Database


class RuleSets:
    """The rule_sets table, read whole. It goes stale outside the transaction that read it."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self._rows: dict[tuple[str, str, str], int] = {}
        self.by_row: dict[int, Rules] = {}
        self.stamps: dict[int, int] = {}
        for row, game, name, values, stamp in sql.execute("SELECT * FROM rule_sets"):
            self._note(row, Rules(kind_named(game), name, json.loads(values)), stamp)

    def row(self, rules: Rules) -> int:
        """Added if it is new."""
        columns = _columns(rules)
        if columns not in self._rows:
            added = self._sql.execute("INSERT INTO rule_sets VALUES (NULL, ?, ?, ?, 0)", columns)
            self._note(added.lastrowid or 0, rules, 0)
        return self._rows[columns]

    def mark_saved(self, rules: Rules, stamp: int) -> None:
        row = self.row(rules)
        self.stamps[row] = max(stamp, self.stamps[row])
        self._sql.execute("UPDATE rule_sets SET stamp = ? WHERE id = ?", (self.stamps[row], row))

    def named(self) -> dict[str, Rules]:
        """What each name means now: the set last saved under it, or else the last to turn up."""
        presets, rows = preset_names(), sorted(self.by_row, key=self.stamps.__getitem__)
        sets = (self.by_row[row] for row in rows)
        return {rules.name: rules for rules in sets if rules.name not in presets}

    def _note(self, row: int, rules: Rules, stamp: int) -> None:
        self._rows[_columns(rules)] = row
        self.by_row[row], self.stamps[row] = rules, stamp


def named_sets() -> dict[str, Rules]:
    """For a command that has no other use for the database, and so must not create one."""
    from rollbox.stats.database import Database

    if not (data_dir() / FILE_NAME).exists():
        return {}
    with Database.open() as database:
        return RuleSets(database.sql).named()


def remember(database: "Database", saved: Iterable[Rules]) -> None:
    """Let sets that are saved on a device be used by their names."""
    known = RuleSets(database.sql).named()
    if news := [rules for rules in saved if known.get(rules.name) != rules]:
        with database.changing(tables=()):
            sets = RuleSets(database.sql)
            for rules in news:
                sets.mark_saved(rules, new_stamp(max(sets.stamps.values(), default=0)))


def rules_label(rules: Rules) -> str:
    """The set's name, with its changes if that is the name of a preset."""
    return _spelled_out(rules) if rules.name in preset_names() else rules.name


def distinct_labels(sets: Iterable[Rules]) -> list[str]:
    """Labels for sets shown side by side: one name may have meant different rules over time."""
    sets = list(sets)
    uses = Counter(rules.name for rules in sets)
    return [_spelled_out(rules) if uses[rules.name] > 1 else rules_label(rules) for rules in sets]


def _columns(rules: Rules) -> tuple[str, str, str]:
    return rules.game, rules.name, json.dumps(rules.values, sort_keys=True)


def _spelled_out(rules: Rules) -> str:
    base = rules.nearest_preset()
    parts = [] if base.name == rules.name else [base.name]
    parts += [f"{key} {str(value).lower()}" for key, value in rules.differences(base)]
    return f"{rules.name} ({', '.join(parts)})" if parts else rules.name
