"""Opening the scorebook's file, with SQLite's failures as errors that a user can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.scorebook.store import seals

FILE_NAME = "stats.sqlite3"
COPIES = "copies"  # the folder beside it
APPLICATION_ID = int.from_bytes(b"RlBx")
VERSION = 3
LOCK_TIMEOUT_S = 30.0


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=LOCK_TIMEOUT_S, isolation_level=None)) as sql:
            yield sql
    except sqlite3.DatabaseError as error:
        if seals.code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            copies = path.with_name(COPIES)
            copy = f"import the latest copy in {copies}" if copies.is_dir() else "sync again"
            raise RollboxError(
                f"{path} is damaged. Move it away, and {copy}. What else it holds can be salvaged"
                " by importing it.",
                to_type="Use 'rollbox import --salvage' for that.",
            ) from error
        remedy = _remedy(error)
        if remedy is None:
            raise
        raise RollboxError(f"{path}: {error}. {remedy}") from error


@contextmanager
def transaction(sql: sqlite3.Connection, writing: bool = True) -> Iterator[None]:
    """All or nothing. The write lock is taken first, so what is read inside cannot go stale."""
    sql.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    with sql:
        yield


def checked_version(sql: sqlite3.Connection, label: str) -> int:
    """0 for an empty file."""
    with seals.failures_as_damage():
        # One statement, since another command may be creating the tables just now.
        version, application, tables = sql.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    if application != APPLICATION_ID and (version or tables):
        raise RollboxError(f"{label} is another program's database, or is damaged: move it away")
    if version > VERSION:
        raise RollboxError(
            f"{label} was written by a newer rollbox (schema {version}; this one reads up to"
            f" {VERSION}) and was left untouched: upgrade rollbox. If none is newer, it is damaged."
        )
    if version < 0 or bool(version) != bool(tables):
        raise seals.Damaged
    return int(version)


def _remedy(error: sqlite3.DatabaseError) -> str | None:
    """What a user can do about an error, or None if it is a bug of ours."""
    code = seals.code_of(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "Wait for the other program that is using it, then try again."
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "Check the disk and its free space, then try again."
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
        return "Check the permissions of the file and its folder. If they are right, it is damaged."
    return None
