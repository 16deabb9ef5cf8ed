"""Reading a scorebook of schema 2."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rollbox.scorebook.dating import BY_CLOCK, BY_HAND, DAY_ALONE, UNDATED, Dating, from_moment
from rollbox.scorebook.entries import (
    DATE,
    DELETION,
    FROM_DEVICE,
    FROM_EXPORT,
    FROM_PAPER,
    PAPER,
    SAVED_RULES,
    VISIT,
    Arrival,
    Entry,
)
from rollbox.scorebook.play import Play, rules_as_text
from rollbox.scorebook.store import carrying, seals
from rollbox.scorebook.store.carrying import entry
from rollbox.scorebook.store.log import Cursor
from rollbox_core.games import kind_named
from rollbox_core.record import Record
from rollbox_core.rules import Rules

_SMALL = ("devices", "archives", "names", "rule_sets")
_LARGE = ("games", "records", "versions", "given_seats", "forgotten")
TABLES = (*_SMALL, *_LARGE, "appearances", "twins_shown", "seals")
_INDEXES = {"games": ("games_by_key", "games_in_order")}
_DATED_BY = (UNDATED, BY_CLOCK, BY_HAND, DAY_ALONE)


def check(sql: sqlite3.Connection) -> None:
    """Each table that is carried over, against the seal that the old program gave it."""
    seals.check_pages(sql)
    for table in (*_SMALL, *_LARGE):
        queries = [f"SELECT * FROM {table} NOT INDEXED"] if table in _SMALL else _sums(sql, table)
        if seals.seal_of(sql, queries) != seals.stored(sql).get(table):
            raise seals.Damaged


def cursors(sql: sqlite3.Connection) -> list[tuple[str, int, Cursor]]:
    found = sql.execute(
        "SELECT name, epoch, position, tail FROM archives"
        " JOIN devices ON devices.id = device WHERE epoch >= 0"
    )
    return [(device, epoch, Cursor(position, tail)) for device, epoch, position, tail in found]


def entries(sql: sqlite3.Connection) -> Iterator[Entry]:
    def rows(query: str, *values: int) -> list[Any]:
        return sql.execute(query, values).fetchall()

    names = {row: rest for row, *rest in rows("SELECT id, on_device, shown, stamp FROM names")}
    shown = {name: player for name, player, _ in names.values()}
    yield from carrying.merges(shown, {name: stamp for name, _, stamp in names.values()})
    yield from carrying.forgotten(rows("SELECT * FROM forgotten"))
    for game, name, values, stamp in rows(
        "SELECT game, name, json, stamp FROM rule_sets WHERE stamp"
    ):
        rules = Rules(kind_named(game), name, json.loads(values))
        yield entry(stamp, SAVED_RULES, "", {"rules": rules_as_text(rules)})

    devices, versions, last_syncs = (
        dict(rows("SELECT id, name FROM devices")),
        defaultdict(list),
        {},
    )
    for signature, fingerprint, game in rows("SELECT * FROM versions"):
        versions[game].append((signature, fingerprint))
    for row, record in carrying.game_rows(sql):
        query = "SELECT revision, rebuilt, original_seen FROM records WHERE game = ?"
        row |= zip(("revision", "rebuilt", "original_seen"), *rows(query, row["id"]), strict=True)
        row |= {"device": devices.get(row["device"], ""), "versions": versions[row["id"]]}
        yield (game := carrying.arrival_entry(row, _arrival(row, record)))
        yield from _edits(row, game)
        query = "SELECT seat, name, stamp FROM given_seats WHERE game = ?"
        for seat, name, stamp in rows(query, row["id"]):
            for was in record.players[seat : seat + 1]:
                person = carrying.person_shown_as(names[name][1], shown) if name else None
                yield carrying.given_seat(stamp, game, seat, was, person)
        last_syncs[row["device"]] = row
    for device, row in last_syncs.items():
        visit = {"computer": f"schema 2 {device}", "at": row["synced_at"], "device": device}
        yield entry(1000 * row["come_by"], VISIT, "", visit, row["id"] + 1)


def _arrival(row: dict[str, Any], record: Record) -> Arrival:
    on_paper = record.number == PAPER
    return Arrival(
        row["key"],
        Play.of_record(record),
        FROM_PAPER if on_paper else FROM_EXPORT if row["rebuilt"] else FROM_DEVICE,
        row["synced_at"],
        device=row["device"],
        archive=f"schema 2 {row['book']}",
        file=f"@{row['synced_at']}" * on_paper,  # its name was not kept
        revision=row["revision"],
        time=record.time,
        sitting=row["sitting"],
        dating=_dating(row),
        corrected_at=row["corrected_at"],
        earlier=tuple(row["versions"]) if len(row["versions"]) > 1 else (),
        original_seen=bool(row["original_seen"] and row["revision"]),
    )


def _edits(row: dict[str, Any], game: Entry) -> Iterator[Entry]:
    if row["date_stamp"]:
        yield entry(row["date_stamp"], DATE, game.game, {"of": game.stamp, "dating": _dating(row)})
    if stamp := row["deletion_stamp"]:
        details = {"deleted": bool(row["deleted"]), "with": entry(stamp, "", "", {}).stamp}
        yield entry(stamp, DELETION, game.game, {"of": game.stamp} | details)


def _dating(row: dict[str, Any]) -> Dating:
    if by := _DATED_BY[row["dated_by"]]:
        return from_moment(by, row["played_at"], row["synced_at"])
    return Dating(earliest=row["after"] * (row["number"] != PAPER), latest=row["synced_at"])


def _sums(sql: sqlite3.Connection, table: str) -> list[str]:
    """Of each column of whole numbers, in the table and in each of its indexes."""
    columns = sql.execute(f"PRAGMA table_info({table})")
    sources = {f"{table} NOT INDEXED": [name for _, name, kind, *_ in columns if kind == "INTEGER"]}
    for index in _INDEXES.get(table, ()):
        keys = [name for *_, name in sql.execute(f"PRAGMA index_info({index})")]
        sources[f"{table} INDEXED BY {index}"] = [*keys, "rowid"]
    return [
        f"SELECT {', '.join(f'sum({name})' for name in names)}, count(*),"
        f" count({' + '.join(names)}) FROM {source} WHERE {names[0]} >= 0"
        for source, names in sources.items()
    ]
