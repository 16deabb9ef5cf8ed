"""Copies of the whole scorebook: one on request, and a few that keep themselves."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from rollbox.base.errors import RollboxError
from rollbox.base.files import replacing
from rollbox.base.progress import note
from rollbox.scorebook.store.file import COPIES, FILE_NAME
from rollbox.scorebook.store.log import Log

DAYS_KEPT = 5


def write(sql: sqlite3.Connection, output: BinaryIO) -> None:
    """A file that can be imported, or put in the scorebook's place. Damage is never copied."""
    Log(sql).check_every_entry()
    with TemporaryDirectory(prefix="rollbox-") as folder:
        path = Path(folder, FILE_NAME)
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            sql.backup(copy)
        with path.open("rb") as file:
            shutil.copyfileobj(file, output)


def keep_one(sql: sqlite3.Connection, path: Path) -> None:
    """One for each of the last few days with a change.

    Their names say which scorebook they are of, so that a new one, begun after damage, neither
    replaces the old one's copies nor pushes them out.
    """
    folder, ending = path.with_name(COPIES), f"-{Log(sql).computer}.sqlite3"
    todays = folder / f"{date.today()}{ending}"
    try:
        folder.mkdir(exist_ok=True)
        with replacing(todays) as output:
            write(sql, output)
        earlier = sorted(set(folder.glob(f"*{ending}")) - {todays}, reverse=True)
        for old in earlier[DAYS_KEPT - 1 :]:
            old.unlink(missing_ok=True)
    except (OSError, RollboxError, sqlite3.OperationalError) as error:
        note(f"The scorebook is saved, but no copy of it could be made: {error}")
