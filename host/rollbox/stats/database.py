"""The database of games: what sync writes, and what the other commands ask of it."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rollbox.base.errors import RollboxError
from rollbox.base.paths import data_dir
from rollbox.stats import schema, seals
from rollbox.stats.arrival import Arrival
from rollbox.stats.dating import by_clock
from rollbox.stats.intake import Added, Intake
from rollbox.stats.rows import ON_A_DEVICE, TALLY, GameRows
from rollbox.stats.schema import FILE_NAME
from rollbox.stats.selection import EVERYTHING, Selection
from rollbox.stats.stored import IS_KEY, DamagedGame, Key, StoredGame
from rollbox.stats.tally import DICE, SEATS_START, is_intact
from rollbox_core.record import Record

__all__ = ["FILE_NAME", "Added", "Cursor", "Database", "DiceCounts", "PowerUps"]

_NEWEST_FIRST = "sort_time DESC, id DESC"
_ID = re.compile(r"(?:([0-9a-f]{1,8})-)?([0-9]{1,10})(?:\.([0-9]{1,4}))?")
_ARCHIVE = "epoch = ? AND device = (SELECT id FROM devices WHERE name = ?)"


@dataclass(frozen=True)
class DiceCounts:
    faces: tuple[int, ...]  # face 1 first
    pairs: tuple[int, ...]  # dice 1+2, 3+4 and 5+6 of each throw, at 6 * (first - 1) + second - 1


class Cursor(NamedTuple):
    """How far this computer has read an archive."""

    position: int = 0
    tail: bytes = b""  # the last bytes before there


@dataclass(frozen=True)
class PowerUps:
    """What a device knows of when its games were played, beyond the times in their records."""

    sittings: Sequence[tuple[int, int]] = ()  # the (epoch, number) of each one's first game
    ages: dict[tuple[int, int], int] = field(default_factory=dict)  # seconds since it ended

    def sitting_of(self, record: Record) -> int:
        firsts = (first for epoch, first in self.sittings if epoch == record.epoch)
        return max((first for first in firsts if first <= record.number), default=0)


class Database:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self.sql = sql
        self._checked: set[str] = set()
        self._pages_checked = False

    @classmethod
    @contextmanager
    def open(cls, *, snapshot: bool = False) -> "Iterator[Database]":
        """With `snapshot`, every read sees the same games whatever other commands do meanwhile."""
        with schema.connect(data_dir() / FILE_NAME) as sql:
            if snapshot:
                sql.execute("BEGIN")
            database = cls(sql)
            database.check(*seals.SMALL)
            yield database

    def check(self, *tables: str) -> None:
        """Call this before relying on a large table. Each is checked for damage once."""
        if unchecked := [table for table in tables if table not in self._checked]:
            with self.snapshot():
                seals.check(self.sql, unchecked)
            self._checked.update(unchecked)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        self.sql.execute("SAVEPOINT reading")
        yield
        self.sql.execute("RELEASE reading")

    @contextmanager
    def changing(self, tables: Sequence[str] = seals.LARGE) -> Iterator[None]:
        """A transaction in which the small tables, and these large ones, may change."""
        with schema.transaction(self.sql):
            if not self._pages_checked:
                seals.check_pages(self.sql)
                self._pages_checked = True
            self.check(*tables)
            yield
            seals.renew(self.sql, (*seals.SMALL, *tables))

    def edition(self) -> object:
        """Differs after any change, whichever program made it."""
        written_at = (data_dir() / FILE_NAME).stat().st_mtime_ns
        return written_at, self.sql.execute("SELECT * FROM seals ORDER BY part").fetchall()

    def share_checks(self, checked: set[str]) -> None:
        """Among snapshots of one edition, check each table for damage only once."""
        self._checked = checked

    def refuse_to_overwrite(self, output: Path) -> None:
        if output.exists() and output.samefile(data_dir() / FILE_NAME):
            raise RollboxError(f"{output} is the stats database itself: write to another file")

    # Sync

    def cursor(self, device: str, epoch: int) -> Cursor:
        query = f"SELECT position, tail FROM archives WHERE {_ARCHIVE}"
        return Cursor(*self.sql.execute(query, (epoch, device)).fetchone() or ())

    def rewind(self, device: str, epoch: int) -> None:
        """The flash has gone back in time: from here on, treat it as another archive."""
        with self.changing(tables=()):
            self.sql.execute(f"UPDATE archives SET epoch = -1 WHERE {_ARCHIVE}", (epoch, device))

    def add(
        self,
        device: str,
        epoch: int,
        records: Iterable[Record],
        *,
        cursor: int,
        synced_at: int,
        tail: bytes = b"",
        power_ups: PowerUps | None = None,
    ) -> Added:
        """Store games and move the cursor, all or nothing. Repeating it changes nothing."""
        known = power_ups or PowerUps()
        with self.changing():
            intake = Intake(self.sql, synced_at)
            archive = self._move_cursor(intake.rows.device(device), epoch, Cursor(cursor, tail))
            for key, age in known.ages.items():
                intake.redate(Key(*key), by_clock(None, synced_at, age))
            return intake.take(
                Arrival(
                    record,
                    device,
                    synced_at,
                    by_clock(record.time, synced_at, known.ages.get((record.epoch, record.number))),
                    record.revision,
                    known.sitting_of(record),
                    archive,
                    inherited=record.epoch != epoch,
                    corrected_at=synced_at if record.revision else 0,
                )
                for record in records
            )

    def _move_cursor(self, device: int, epoch: int, cursor: Cursor) -> int:
        query = "SELECT id FROM archives WHERE device = ? AND epoch = ?"
        (row,) = self.sql.execute(query, (device, epoch)).fetchone() or (None,)
        values = row, device, epoch, *cursor
        return (
            self.sql.execute("REPLACE INTO archives VALUES (?, ?, ?, ?, ?)", values).lastrowid or 0
        )

    def missing(self, epoch: int) -> int:
        """How many of an epoch's games, up to the latest one seen, never got here."""
        self.check("games", "forgotten")
        (missing,) = self.sql.execute(
            "SELECT max(number) - count(*) FROM (SELECT number FROM games WHERE epoch = :epoch"
            " UNION SELECT number FROM forgotten WHERE epoch = :epoch) WHERE number > 0",
            {"epoch": epoch},
        ).fetchone()
        return int(missing or 0)

    # Reading

    def games(
        self, selection: Selection = EVERYTHING, latest: int | None = None, skip: int = 0
    ) -> Iterator[StoredGame]:
        """The selected games, oldest first; or the `latest` so many after `skip`, newest first."""
        self.check(*selection.tables)
        order = "sort_time, id" if latest is None else f"{_NEWEST_FIRST} LIMIT {skip:d}, {latest:d}"
        return GameRows(self.sql).read(f"{selection.condition} ORDER BY {order}", selection.values)

    def count(self, selection: Selection = EVERYTHING) -> int:
        self.check(*selection.tables)
        query = f"SELECT count(*) FROM games WHERE {selection.condition}"
        return int(self.sql.execute(query, selection.values).fetchone()[0])

    def players(self, selection: Selection = EVERYTHING) -> list[str]:
        """The present name of everyone who sat in one of these games."""
        self.check("appearances", *selection.tables)
        found = self.sql.execute(
            "SELECT DISTINCT shown FROM names WHERE id IN (SELECT name FROM games"
            f" CROSS JOIN appearances ON game = games.id WHERE {selection.condition})",
            selection.values,
        )
        return sorted((name for (name,) in found), key=lambda name: (name.casefold(), name))

    def find(self, typed: str, among: Selection = EVERYTHING) -> StoredGame:
        for game in self.games(among.also(IS_KEY, *self.find_key(typed, among))):
            return game
        raise RollboxError("that game has just been deleted: 'rollbox history' lists the rest")

    def find_key(self, typed: str, among: Selection = EVERYTHING) -> Key:
        """The game meant by an id, whose epoch may be cut short or left out, or by `last`."""
        self.check(*among.tables)
        word, found = typed.strip().lower(), []
        query = f"SELECT epoch, number, twin FROM games WHERE {among.condition}"
        if word == "last":
            query += f" ORDER BY {_NEWEST_FIRST} LIMIT 1"
            found = self.sql.execute(query, among.values).fetchall()
        elif parts := _ID.fullmatch(word):
            epochs = (int((parts[1] or "").ljust(8, digit), 16) for digit in "0f")
            found = self.sql.execute(
                f"{query} AND epoch BETWEEN ? AND ? AND number = ? AND twin = ? LIMIT 2",
                (*among.values, *epochs, int(parts[2]), int(parts[3] or 0)),
            ).fetchall()
        if not found:
            raise RollboxError(f"there is no {among.noun} {typed[:24]!r}: {among.where_listed}")
        if len(found) > 1:
            raise RollboxError(
                f"{word} fits several games: give the whole id, such as {Key(*found[0])}"
            )
        return Key(*found[0])

    def damaged(self, row: int) -> DamagedGame:
        query = "SELECT epoch, number, twin FROM games NOT INDEXED WHERE +id = ?"
        return DamagedGame(Key(*self.sql.execute(query, (row,)).fetchone()))

    def dice_counts(self) -> DiceCounts:
        """Every die that a device threw, but for those in games that do not add up."""
        import numpy as np

        selection = EVERYTHING.also(ON_A_DEVICE)
        self.check(*selection.tables)
        packed = bytearray()
        query = f"SELECT id, {TALLY} FROM games WHERE {selection.condition}"
        for row, tally in self.sql.execute(query, selection.values):
            if not is_intact(tally):
                raise self.damaged(row)
            packed += tally[1:SEATS_START]
        sums = np.frombuffer(packed, "<u2").reshape(-1, DICE.size // 2).sum(0, np.int64).tolist()
        return DiceCounts(tuple(sums[:6]), tuple(sums[6:]))
