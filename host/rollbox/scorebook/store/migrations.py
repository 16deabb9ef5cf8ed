"""Making the tables of a new file, and upgrading one from an earlier schema."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from rollbox.base.progress import note
from rollbox.scorebook.store import plain, schema_1, schema_2, seals
from rollbox.scorebook.store.file import (
    APPLICATION_ID,
    LOCK_TIMEOUT_S,
    VERSION,
    checked_version,
    transaction,
)
from rollbox.scorebook.store.log import Log
from rollbox.scorebook.store.tables import KEPT, drop

# Each turns its own tables into today's entries, for an upgrade and an import alike.
EARLIER = {1: schema_1, 2: schema_2}
_SLOW_FROM = 5000  # entries


def bring_up_to_date(sql: sqlite3.Connection, path: Path) -> None:
    """An upgrade is one transaction, and leaves the old file beside the new for going back."""
    if checked_version(sql, str(path)) == VERSION:
        return
    from filelock import FileLock

    # SQLite does not always wait for a rival when it changes the journal mode.
    with FileLock(path.with_suffix(".lock"), timeout=LOCK_TIMEOUT_S):
        sql.execute("PRAGMA journal_mode = WAL")  # a slow reader never holds up a sync
        if (version := checked_version(sql, str(path))) in EARLIER:
            with closing(sqlite3.connect(path.with_stem(f"{path.stem}-schema-{version}"))) as copy:
                sql.backup(copy)
        if version != VERSION:
            with transaction(sql):
                _make_tables(sql, version)


def _make_tables(sql: sqlite3.Connection, version: int) -> None:
    entries, cursors = [], []
    if earlier := EARLIER.get(version):
        with seals.failures_as_damage():
            earlier.check(sql)
            entries, cursors = list(earlier.entries(sql)), earlier.cursors(sql)
        drop(sql, earlier.TABLES)
    if len(entries) >= _SLOW_FROM:
        note("Upgrading the scorebook. This is done once.")
    KEPT.run(sql)
    sql.execute("INSERT INTO this_computer VALUES (?)", (os.urandom(4).hex(),))
    log = Log(sql)
    for entry in entries:
        log.join(entry)
    for cursor in cursors:
        log.move_cursor(*cursor)
    plain.rebuild(sql, log)
    seals.renew(sql)
    sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    sql.execute(f"PRAGMA user_version = {VERSION}")
