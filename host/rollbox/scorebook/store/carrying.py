"""What the earlier schemas share: turning their rows into entries.

A stamp is made from what the entry says, so carrying the same row over twice adds nothing.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from rollbox.base.progress import note
from rollbox.scorebook.entries import (
    ARRIVAL,
    DELETION,
    MERGE,
    SEAT,
    Arrival,
    Entry,
    Key,
    make_stamp,
)
from rollbox.scorebook.people import MADE_UP
from rollbox.scorebook.play import hashed
from rollbox_core.errors import Refused
from rollbox_core.record import Record, decode

LONG_AGO = 1  # the time of a change whose own was not kept, in milliseconds


def entry(milliseconds: int, kind: str, game: str, details: dict[str, Any], step: int = 0) -> Entry:
    unique = hashed(json.dumps([kind, game, details]).encode())
    return Entry(make_stamp(1000 * milliseconds + step, unique), game, kind, details)


def game_rows(sql: sqlite3.Connection) -> Iterator[tuple[dict[str, Any], Record]]:
    """In the order of arrival, each with a few more columns, and its record. Damage is left out."""
    found = sql.execute("SELECT * FROM games NOT INDEXED ORDER BY id")
    names = [name for name, *_ in found.description]
    rows = [dict(zip(names, row, strict=True)) for row in found.fetchall()]
    # A game had come by the time of any later sync, though a fast clock may have said otherwise.
    come_by = list(accumulate((row["synced_at"] for row in reversed(rows)), min))[::-1]
    syncs: dict[int, list[int]] = {}
    for row, by in zip(rows, come_by, strict=True):
        earlier = syncs.setdefault(row["epoch"], [0])
        if by > earlier[-1]:
            earlier.append(by)
        key = Key(row["epoch"], row["number"], row["twin"])
        more = {"key": key, "come_by": by, "after": earlier[-2], "book": rows[0]["synced_at"]}
        if record := _record(sql, row["id"], key):
            yield row | more, record
        else:
            note(f"Game {key} is damaged, and is left out. A sync may bring it again.")


def arrival_entry(row: Mapping[str, Any], arrival: Arrival) -> Entry:
    game = arrival.key.filed_under
    return entry(1000 * row["come_by"], ARRIVAL, game, arrival.details, row["id"])


def forgotten(keys: list[tuple[int, int, int]]) -> Iterator[Entry]:
    """Schema 1 kept nothing of a deleted game but its id."""
    for key in map(Key._make, keys):
        yield entry(LONG_AGO, DELETION, key.filed_under, {"twin": key.twin, "deleted": True})


def given_seat(stamp: int, game: Entry, seat: int, was: str, to: str | None) -> Entry:
    details = {"of": game.stamp, "seat": seat, "was": was, "to": to, "all": True}
    return entry(stamp, SEAT, game.game, details)


def merges(shown: Mapping[str, str], stamps: Mapping[str, int]) -> Iterator[Entry]:
    """Each name joins the person whom it was shown as."""
    for name, player in shown.items():
        if name != (person := person_shown_as(player, shown)):
            details = {"old": name, "person": name, "into": person}
            yield entry(stamps.get(name) or LONG_AGO, MERGE, "", details)


def person_shown_as(player: str, shown: Mapping[str, str]) -> str:
    person = player
    while shown.get(person, player) != player:  # it is someone else's earlier name
        person = MADE_UP + person
    return person


def _record(sql: sqlite3.Connection, row: int, key: Key) -> Record | None:
    query = "SELECT CAST(record AS BLOB) FROM records WHERE game = ?"
    (data,) = sql.execute(query, (row,)).fetchone() or (None,)
    try:
        record = decode(data) if data else None
    except Refused:
        return None
    return record if record and (record.epoch, record.number) == key[:2] else None
