"""Noticing damage. SQLite has no checksums, and believes a bit that has flipped.

The kept tables have one seal and the plain tables another. Every change renews both, and both are
checked whenever the file is opened. An entry's own checksum is checked whenever it is read.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from zlib import crc32

from rollbox.scorebook.store.tables import KEPT, PLAIN, Script


class Damaged(sqlite3.DatabaseError):
    """Handled as the damage that SQLite finds for itself is."""

    def __init__(self) -> None:
        super().__init__("the scorebook is damaged")
        self.sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def code_of(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def failures_as_damage() -> Iterator[None]:
    """For sound statements on tables that are not checked yet: only damage makes them fail so."""
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if code_of(error) not in (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG):
            raise
        raise Damaged from error


def check_pages(sql: sqlite3.Connection) -> None:
    with failures_as_damage():
        if sql.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damaged


def check_kept(sql: sqlite3.Connection) -> None:
    """Needs a transaction, lest another command change a table between its seal and its rows."""
    check_pages(sql)
    with failures_as_damage():
        if _kept_seal(sql) != stored(sql).get("kept"):
            raise Damaged


def plain_is_sound(sql: sqlite3.Connection) -> bool:
    try:
        with failures_as_damage():
            return _plain_seal(sql) == stored(sql).get("plain")
    except Damaged:
        return False


def renew(sql: sqlite3.Connection) -> None:
    seals = [("kept", _kept_seal(sql)), ("plain", _plain_seal(sql))]
    sql.executemany("REPLACE INTO seals VALUES (?, ?)", seals)


def stored(sql: sqlite3.Connection) -> dict[str, int]:
    return dict(sql.execute("SELECT part, seal FROM seals"))


def seal_of(sql: sqlite3.Connection, queries: Iterable[str], start: str = "") -> int:
    results = [sql.execute(query).fetchall() for query in queries]
    return crc32((start + ascii(results)).encode())


def _kept_seal(sql: sqlite3.Connection) -> int:
    entries = "SELECT count(*), sum(checksum) FROM entries"
    small = ["SELECT * FROM this_computer", "SELECT * FROM cursors ORDER BY device, epoch"]
    return seal_of(sql, [_definitions(KEPT), entries, *small])


def _plain_seal(sql: sqlite3.Connection) -> int:
    sql.create_function("crc32", 1, crc32)
    sums = (_sums(sql, table) for table in PLAIN.tables)
    return seal_of(sql, [_definitions(PLAIN), *sums], PLAIN.text)


def _definitions(script: Script) -> str:
    """Ours alone: the owner may add views and indexes."""
    names = ", ".join(f"'{name}'" for name in (*script.tables, *script.indexes))
    return f"SELECT name, sql FROM sqlite_master WHERE name IN ({names}) ORDER BY name"


def _sums(sql: sqlite3.Connection, table: str) -> str:
    """SQLite adds columns up far faster than Python could read them."""
    sums = ["count(*)"]
    for _, name, declared, required, *_ in sql.execute(f"PRAGMA table_info({table})"):
        text = f"crc32(CAST(coalesce(group_concat({name}), '') AS BLOB))"
        blobs = f"sum({name} >= x'')"  # one bit tells a text from a blob of the same bytes
        sums += [text, blobs] if declared == "TEXT" else [f"sum({name})"]
        if not required:
            sums.append(f"count({name})")
    return f"SELECT {', '.join(sums)} FROM {table} NOT INDEXED"
