"""Who a name stands for. Games keep the names typed on the device; renames lie over them."""

import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from rollbox.base.errors import RollboxError
from rollbox.text.names import folded, read_name
from rollbox_core.names import MAX_NAME, is_guest

_MOST_LISTED = 12
MADE_UP = "#"  # starts a name that stands for a player, but that no device can have


class Player(NamedTuple):
    """A computer's play never joins that of a person with the same name."""

    name: str
    computer: bool

    def __str__(self) -> str:
        return f"{self.name} (computer)" if self.computer else self.name


class Names:
    """The names table, read whole. It goes stale outside the transaction that read it."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self._rows: dict[str, int] = {}
        self._stamps: dict[str, int] = {}
        self.shown: dict[str, str] = {}  # by the name on the device
        self.shown_by_row: dict[int, str] = {}
        for row, name, shown, stamp in sql.execute("SELECT * FROM names"):
            self._note(row, name, shown, stamp)

    def row(self, name: str) -> int:
        """The row of a name as typed on a device, added if it is new."""
        if name not in self._rows:
            added = self._sql.execute("INSERT INTO names VALUES (NULL, ?, ?, 0)", (name, name))
            self._note(added.lastrowid or 0, name, name, 0)
        return self._rows[name]

    def stamp(self, name: str) -> int:
        return self._stamps.get(name, 0)

    def show_as(self, name: str, shown: str, stamp: int) -> None:
        row = self.row(name)
        self._sql.execute("UPDATE names SET shown = ?, stamp = ? WHERE id = ?", (shown, stamp, row))
        self._note(row, name, shown, stamp)
        self.row(shown)  # so that a device which takes up this name follows the next rename too

    def present(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.shown.get(name, name) for name in names)

    def names_of(self, player: str) -> list[str]:
        """Every name that is shown as this one."""
        return [name for name, shown in self.shown.items() if shown == player]

    def find(self, typed: str) -> str:
        """The present name of the player meant by `typed`, which may be an earlier name."""
        return match(typed, set(self.shown.values())) or self.shown[self.find_on_device(typed)]

    def find_on_device(self, typed: str) -> str:
        found = match(typed, self.shown)
        if found is None:
            players = sorted(set(self.shown.values()))
            listed = ", ".join(players[:_MOST_LISTED]) + ", ..." * (len(players) > _MOST_LISTED)
            remedy = f"use one of {listed}" if players else "run 'rollbox sync' first"
            raise RollboxError(f"there is no player {typed[:24]!r}: {remedy}")
        return found

    def take_in(self, theirs: Mapping[str, tuple[str, int]]) -> None:
        """Another database's renames. Where both have renamed a name, the later one stands."""
        ours, their_shown = dict(self.shown), {name: shown for name, (shown, _) in theirs.items()}
        taken = {name for name, (_, stamp) in theirs.items() if stamp > self.stamp(name)}
        for name in [name for name in theirs if name in taken]:
            self.show_as(name, *theirs[name])
        # If one side made Bobby into Bob, and the other made Bob into Robert, both are Robert.
        for name, shown in list(self.shown.items()):
            side = their_shown if name in taken else ours
            if (name in taken) != (shown in taken) and side.get(shown) == shown:
                self.show_as(name, self.shown[shown], self.stamp(name))

    def _note(self, row: int, name: str, shown: str, stamp: int) -> None:
        self._rows[name], self._stamps[name] = row, stamp
        self.shown[name] = self.shown_by_row[row] = shown


def name_for(player: str, shown: Mapping[str, str]) -> str:
    """The name to give this player a seat under, so that the seat follows their later renames.

    It is one that is shown as theirs, or else one that is free to be.
    """
    for name in (player, *shown):
        if shown.get(name) == player and (name == player or not is_guest(name)):
            return name
    name = player
    while name in shown:  # it is somebody else's earlier name
        name = MADE_UP + name
    return name


def suggested_merges(players: Iterable[str]) -> list[tuple[str, str]]:
    """(old, new) for names that differ only in accents, case, or spaces that cannot be seen."""
    groups = defaultdict(list)
    for name in sorted(set(players)):
        if not is_guest(name):
            groups[_bare(name)].append(name)
    merges = []
    for names in groups.values():
        best = max(names, key=_care_taken)
        merges += [(name, best) for name in names if name != best]
    return merges


def told_apart(names: Iterable[str]) -> list[str]:
    """One game's names, numbered where a merge has put one player in two seats."""
    names = list(names)
    taken = {name.lower() for name in names}
    distinct: dict[str, str] = {}
    for name in names:
        label, copy = name, 1
        while label.lower() in distinct or (copy > 1 and label.lower() in taken):
            copy += 1
            suffix = f" ({copy})"
            label = name[: MAX_NAME - len(suffix)].rstrip() + suffix
        distinct[label.lower()] = label
    return list(distinct.values())


def match(typed: str, names: Collection[str]) -> str | None:
    """`typed` itself, or else the one name that differs from it only in how it is written."""
    if typed not in names and "\\u{" in typed:  # as `show` spells an invisible character
        typed = read_name(typed)
    if typed in names:
        return typed
    alike = [name for name in names if folded(name) == folded(typed)]
    return alike[0] if len(alike) == 1 else None


def _bare(name: str) -> str:
    """Without the accents of Latin letters. In other scripts such marks make another name."""
    bare = ""
    for letter in unicodedata.normalize("NFD", folded(name)):
        if not (unicodedata.combining(letter) and bare[-1:].isascii()):
            bare += letter
    return bare


def _care_taken(name: str) -> tuple[bool, bool, bool]:
    plain = name.isprintable() and unicodedata.is_normalized("NFC", name)
    return plain, not name.isascii(), name.istitle()
