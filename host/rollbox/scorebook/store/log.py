"""The kept tables: the entries, and how far each device has been read."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from typing import Any, NamedTuple
from zlib import crc32

from rollbox.scorebook.entries import Entry, make_stamp, microseconds_of
from rollbox.scorebook.store.seals import Damaged

# As bytes, since damage can leave text that does not decode.
_ROWS = "SELECT checksum, {} FROM entries".format(
    ", ".join(f"coalesce(CAST({name} AS BLOB), x'')" for name in Entry._fields)
)


class Cursor(NamedTuple):
    """How far this computer has read an archive."""

    position: int = 0
    tail: bytes = b""  # the last bytes before there
    rewinds: int = 0


class Log:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self.unsettled: list[Entry] = []  # added, and not yet in the plain tables

    def add(self, kind: str, game: str, details: dict[str, Any]) -> str:
        """Returns its stamp. Needs a transaction."""
        (latest,) = self._sql.execute("SELECT max(stamp) FROM entries").fetchone()
        latest = max(latest or "0", details.get("made", ""))
        now = max(int(time.time() * 1e6), microseconds_of(latest) + 1)
        entry = Entry(make_stamp(now, int.from_bytes(os.urandom(5))), game, kind, details)
        self.join(entry)
        return entry.stamp

    def join(self, entry: Entry) -> None:
        """Add it, unless it is here."""
        texts = (*entry[:3], json.dumps(entry.details, separators=(",", ":")))
        added = self._sql.execute(
            "INSERT OR IGNORE INTO entries (stamp, game, kind, details, checksum)"
            " VALUES (?, ?, ?, ?, ?)",
            (*texts, crc32("\n".join(texts).encode())),
        )
        if added.rowcount:
            self.unsettled.append(entry._replace(details={}))

    def count(self) -> int:
        return int(self._sql.execute("SELECT count(*) FROM entries").fetchone()[0])

    def under(self, game: str) -> list[Entry]:
        return list(self._read("WHERE game = ? ORDER BY stamp", game))

    def has(self, game: str) -> bool:
        return bool(self._sql.execute("SELECT 1 FROM entries WHERE game = ?", (game,)).fetchone())

    def general(self, *kinds: str) -> list[Entry]:
        """Of those that are about no one game."""
        marks = ", ".join("?" * len(kinds))
        return list(self._read(f"WHERE game = '' AND kind IN ({marks}) ORDER BY +stamp", *kinds))

    def stamped(self, stamp: str) -> Entry:
        for entry in self._read("WHERE stamp = ?", stamp):
            return entry
        raise Damaged

    def games(self, kind: str) -> list[str]:
        """What the entries of this kind are filed under."""
        query = "SELECT DISTINCT game FROM entries WHERE kind = ? AND game != ''"
        return [game for (game,) in self._sql.execute(query, (kind,))]

    def every_entry(self) -> Iterator[Entry | None]:
        """None for each that is damaged."""
        return map(_entry, self._sql.execute(f"{_ROWS} NOT INDEXED"))

    def check_every_entry(self) -> None:
        for checksum, *texts in self._sql.execute(_ROWS):
            if crc32(b"\n".join(texts)) != checksum:
                raise Damaged

    def missing(self, epoch: int) -> int:
        """How many of an epoch's games, up to the latest one seen, never got here."""
        (missing,) = self._sql.execute(
            "SELECT max(number) - count(*) FROM (SELECT DISTINCT CAST(substr(game, 10) AS INTEGER)"
            " AS number FROM entries WHERE game BETWEEN :epoch || '-1' AND :epoch || '-:')",
            {"epoch": f"{epoch:08x}"},
        ).fetchone()
        return int(missing or 0)

    @property
    def computer(self) -> str:
        return str(self._sql.execute("SELECT id FROM this_computer").fetchone()[0])

    def cursor(self, device: str, epoch: int) -> Cursor:
        query = "SELECT position, tail, rewinds FROM cursors WHERE device = ? AND epoch = ?"
        position, tail, rewinds = self._sql.execute(query, (device, epoch)).fetchone() or (0, "", 0)
        return Cursor(position, bytes.fromhex(tail), rewinds)

    def move_cursor(self, device: str, epoch: int, cursor: Cursor) -> None:
        values = device, epoch, cursor.position, cursor.tail.hex(), cursor.rewinds
        self._sql.execute("REPLACE INTO cursors VALUES (?, ?, ?, ?, ?)", values)

    def _read(self, condition: str, *values: str) -> Iterator[Entry]:
        for row in self._sql.execute(f"{_ROWS} {condition}", values).fetchall():
            if (entry := _entry(row)) is None:
                raise Damaged
            yield entry


def _entry(row: tuple[Any, ...]) -> Entry | None:
    checksum, stamp, game, kind, details = row
    if crc32(b"\n".join(row[1:])) != checksum:
        return None
    return Entry(stamp.decode(), game.decode(), kind.decode(), json.loads(details))
