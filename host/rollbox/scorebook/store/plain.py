"""Bringing the plain tables up to date with the entries."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rollbox.scorebook.clocks import Clocks
from rollbox.scorebook.dossier import Dossier
from rollbox.scorebook.entries import (
    APART,
    ARRIVAL,
    COPY,
    MERGE,
    PAPER,
    RENAME,
    TAKE_BACK,
    VISIT,
    Entry,
    Key,
)
from rollbox.scorebook.filing import Filing
from rollbox.scorebook.order import Timing, order_of_play
from rollbox.scorebook.people import People, Player
from rollbox.scorebook.play import hashed
from rollbox.scorebook.store.log import Log
from rollbox.scorebook.store.sums import FEATS
from rollbox.scorebook.store.tables import PLAIN
from rollbox.scorebook.tally import FACES, Tally, tally
from rollbox_core.rules import Rules


class Change(NamedTuple):
    """A game that is new, or whose id, moves, names or status are not what they were."""

    row: int
    key: Key
    was: Key | None
    differs: bool  # in more than its id
    deleted: bool
    problem: str | None

    @property
    def is_new(self) -> bool:
        return not self.was


def read_people(sql: sqlite3.Connection, log: Log) -> People:
    names = (name for (name,) in sql.execute("SELECT name FROM names"))
    return People(log.general(RENAME, MERGE, APART, TAKE_BACK), names)


def read_filing(log: Log) -> Filing:
    return Filing(log.under, log.general(COPY))


def rebuild(sql: sqlite3.Connection, log: Log) -> None:
    PLAIN.run(sql)
    log.unsettled.clear()
    _Update(sql, log).run(log.games(ARRIVAL))


def settle(sql: sqlite3.Connection, log: Log) -> list[Change]:
    """Work out again each game that the latest entries bear on."""
    if not log.unsettled:
        return []
    news, log.unsettled = log.unsettled, []
    update = _Update(sql, log)
    return update.run(update.stale_after(news))


class _Update:
    def __init__(self, sql: sqlite3.Connection, log: Log) -> None:
        self._sql, self._log = sql, log
        self._visits = log.general(VISIT)
        self._clocks = Clocks(self._visits)
        self._filing = read_filing(log)
        self._people = read_people(sql, log)
        self._replacing: set[str] = set()
        self._row = cache(self._find_or_add)

    def stale_after(self, news: list[Entry]) -> list[str]:
        stamps = {entry.stamp for entry in news}
        if Clocks(v for v in self._visits if v.stamp not in stamps).wrong != self._clocks.wrong:
            return self._log.games(ARRIVAL)
        stale = [entry.game for entry in news if entry.game]
        stale += [self._log.stamped(e.stamp).details["copy"] for e in news if e.kind == COPY]
        if visits := [entry.stamp for entry in news if entry.kind == VISIT]:
            # Another computer's syncs narrow down when the games after them were played.
            stale += self._filed_under("device != '' AND arrived > ?", min(visits))
        for row, name, person in self._sql.execute(
            "SELECT names.id, names.name, known_as FROM names JOIN people ON people.id = person"
        ).fetchall():
            if self._people.person(name) != person:
                stale += self._filed_under("id IN (SELECT game FROM seats WHERE name = ?)", row)
        return stale + [self._filing.home_of(game) for game in stale]

    def run(self, stale: Iterable[str]) -> list[Change]:
        games = list(dict.fromkeys(stale))
        changes = [change for filed_under in games for change in self._refresh(filed_under)]
        # A game that takes the place of its own copy is no news.
        changes = [c for c in changes if not (c.is_new and c.key.filed_under in self._replacing)]
        self._tidy()
        if games:
            self._put_in_order()
        return changes

    def _filed_under(self, condition: str, value: object) -> list[str]:
        found = self._sql.execute(f"SELECT epoch, number FROM games WHERE {condition}", (value,))
        return [Key(*key).filed_under for key in found]

    def _refresh(self, filed_under: str) -> list[Change]:
        key, changes = Key.read(filed_under), []
        assert key
        query = "SELECT arrived, id, twin, digest FROM games WHERE epoch = ? AND number = ?"
        before = {stamp: rest for stamp, *rest in self._sql.execute(query, key[:2]).fetchall()}
        for row, *_ in before.values():
            for table in ("seats", "ranked_turns", "versions"):
                self._sql.execute(f"DELETE FROM {table} WHERE game = ?", (row,))
        for dossier in self._filing.dossiers(filed_under):
            arrived = next((each.stamp for each in dossier.arrivals if each.stamp in before), "")
            if dossier.original:
                self._replacing.update([dossier.original] if arrived else [])
                continue
            row, twin, digest = before.pop(arrived, (None, None, None))
            was = key._replace(twin=twin) if row else None
            row, tallied = self._write(dossier, row)
            differs, deleted = digest != _digest(dossier, tallied), bool(dossier.deletion)
            if differs or was != dossier.key:
                changes.append(Change(row, dossier.key, was, differs, deleted, tallied.problem))
        self._sql.executemany("DELETE FROM games WHERE id = ?", [v[:1] for v in before.values()])
        return changes

    def _write(self, dossier: Dossier, row: int | None) -> tuple[int, Tally]:
        play, names, given = dossier.play, dossier.names, dossier.given_seats
        computers = tuple("" if n in given else style for n, style in enumerate(play.computers))
        play = replace(play, computers=computers)  # a seat that is given away is a person's
        seats = zip(names, play.styles, strict=True)
        players = [Player(self._people.person(name), bool(style)) for name, style in seats]
        tallied = tally(play, players, bool(dossier.reopened_on))
        row = self._insert("games", self._game_row(dossier, tallied) | {"id": row})
        people = [self._row("people", known_as=player.name) for player in players]
        for number, seat in enumerate(tallied.seats):
            counts = dict(vars(seat))
            counts.update(zip(FEATS, counts.pop("feats"), strict=True))
            name = self._row("names", name=names[number], person=people[number])
            who = {"name": name, "person": people[number], "computer": players[number].computer}
            self._insert("seats", {"game": row, "seat": number, **who, **counts})
        turns = [(row, n, people[seat], s) for n, (seat, s) in enumerate(tallied.ranked_turns)]
        self._sql.executemany("INSERT INTO ranked_turns VALUES (?, ?, ?, ?)", turns)
        versions = {(row, each.play.signature, each.file) for each in dossier.wordings}
        versions |= {(row, s, "") for s in dossier.signatures - {s for _, s, _ in versions}}
        self._sql.executemany("INSERT INTO versions VALUES (?, ?, ?)", sorted(versions))
        return row, tallied

    def _game_row(self, dossier: Dossier, tallied: Tally) -> dict[str, object]:
        first, deletion = dossier.arrivals[0], dossier.deletion
        dating, synced_at = dossier.dating(self._clocks), self._clocks.synced_at(first)
        sitting = next((each.sitting for each in dossier.arrivals if each.sitting), 0)
        # Anybody may have thrown the dice of a paper game.
        faces = [0] * len(FACES) if dossier.key.number == PAPER else tallied.faces
        return {
            **dossier.key._asdict(),
            "rule_set": self._rule_set_row(dossier.play.rules),
            "status": tallied.status,
            "problem": tallied.problem,
            "deleted": deletion.details.get("with", deletion.stamp) if deletion else "",
            "of_results": dossier.play.of_results,
            "dated_by": dating.by,
            "earliest": dating.earliest,
            "latest": dating.latest,
            "day": dating.day,
            "note": dossier.note,
            "device": first.device,
            "sitting": sitting,
            "evening": _evening(dossier, sitting),
            "synced_at": synced_at,
            "corrected_at": dossier.corrected_at,
            "digest": _digest(dossier, tallied),
            "arrived": first.stamp,
            "version": (dossier.rewriting or dossier.version).stamp,
            **{f"threw_{face}": times for face, times in zip(FACES, faces, strict=True)},
        }

    def _rule_set_row(self, rules: Rules) -> int:
        values = json.dumps(rules.values, sort_keys=True)
        return self._row("rule_sets", game=rules.game, name=rules.name, json=values)

    def _find_or_add(self, table: str, **columns: object) -> int:
        condition = " AND ".join(f"{name} = :{name}" for name in columns)
        found = self._sql.execute(f"SELECT id FROM {table} WHERE {condition}", columns).fetchone()
        return int(found[0]) if found else self._insert(table, {"name": ""} | columns)

    def _insert(self, table: str, row: dict[str, object]) -> int:
        """Returns its id, if it has one."""
        query = f"REPLACE INTO {table} ({', '.join(row)}) VALUES (?{', ?' * (len(row) - 1)})"
        return self._sql.execute(query, tuple(row.values())).lastrowid or 0

    def _tidy(self) -> None:
        """What no game uses any more goes, and each person gets their present name."""
        self._sql.execute("DELETE FROM names WHERE id NOT IN (SELECT name FROM seats)")
        self._sql.execute("DELETE FROM people WHERE id NOT IN (SELECT person FROM names)")
        self._sql.execute("DELETE FROM rule_sets WHERE id NOT IN (SELECT rule_set FROM games)")
        shown = read_people(self._sql, self._log).shown
        people = self._sql.execute("SELECT known_as, id FROM people").fetchall()
        named = [(shown[person], row) for person, row in people]
        self._sql.executemany("UPDATE people SET name = ? WHERE id = ?", named)

    def _put_in_order(self) -> None:
        columns = ", ".join(Timing._fields[1:])
        found = self._sql.execute(f"SELECT id, {columns} FROM games ORDER BY arrived")
        placed = order_of_play(list(map(Timing._make, found)))
        self._sql.executemany(
            "UPDATE games SET (position, not_before, not_after) = (:position, :start, :end)"
            " WHERE id = :row AND (position, not_before, not_after) != (:position, :start, :end)",
            (
                {"position": position, "row": row, "start": start, "end": end}
                for position, (row, start, end) in enumerate(placed, start=1)
            ),
        )


def _digest(dossier: Dossier, tallied: Tally) -> int:
    play = dossier.play
    return hashed(ascii([play.signature, play.players, play.totals, tallied.status]).encode())


def _evening(dossier: Dossier, sitting: int) -> str:
    """A power-up, or else a sync, or the games of one day in one file. Undated paper has none."""
    first = dossier.arrivals[0]
    if sitting:
        return str(Key(dossier.key.epoch, sitting))
    if dossier.key.number != PAPER:
        return f"{first.device}@{first.at}"
    return f"{first.file}@{first.time // 86_400}" if first.time else ""
