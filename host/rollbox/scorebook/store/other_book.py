"""Reading another scorebook, or a copy of this one. The file is left exactly as it was."""

import shutil
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rollbox.base.errors import RollboxError
from rollbox.base.files import read_start
from rollbox.base.formatting import counted
from rollbox.base.progress import note
from rollbox.scorebook.entries import Entry
from rollbox.scorebook.store import file, seals
from rollbox.scorebook.store.log import Log
from rollbox.scorebook.store.migrations import EARLIER
from rollbox_core.errors import Refused

MAX_BYTES = 2**30
_MAGIC = b"SQLite format 3\0"


def is_scorebook(path: Path) -> bool:
    return read_start(path, len(_MAGIC)) == _MAGIC


def read_entries(path: Path, label: str, salvage: bool = False) -> Iterator[Entry]:
    """With `salvage`, a damaged one gives up those whose own checksums are right."""
    if path.stat().st_size > MAX_BYTES:
        raise RollboxError(f"{label} is too large: the limit is {MAX_BYTES >> 20} MiB")
    with TemporaryDirectory(prefix="rollbox-") as folder:
        # A copy, since SQLite writes beside a file even to read it. Its log may hold games too.
        copy = Path(folder, file.FILE_NAME)
        shutil.copyfile(path, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path.resolve()}-wal", f"{copy}-wal")
        readable = yield from _read(copy, label, salvage)
    if not readable:
        remedy = "import a copy of it" + ("" if salvage else ", or salvage what can be read")
        raise RollboxError(
            f"{label} is damaged: {remedy}.", to_type="Add --salvage." * (not salvage)
        )


def _read(path: Path, label: str, salvage: bool) -> Generator[Entry, None, bool]:
    """The error ends here. It holds cursors, and Windows cannot remove a file that has one open."""
    any_read = False
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        try:
            for entry in _entries(sql, label, salvage):
                any_read = True
                yield entry
        except (sqlite3.DatabaseError, Refused, ValueError, LookupError, TypeError):
            if not (salvage and any_read):
                return False
            note(f"The rest of {label} cannot be read. A sync may bring its games again.")
    return True


def _entries(sql: sqlite3.Connection, label: str, salvage: bool) -> Iterator[Entry]:
    version = file.checked_version(sql, label)
    if version and not salvage:
        (EARLIER[version].check if version in EARLIER else seals.check_kept)(sql)
    if version in EARLIER:
        yield from EARLIER[version].entries(sql)
    elif version:
        damaged = 0
        for entry in Log(sql).every_entry():
            if entry:
                yield entry
            elif salvage:
                damaged += 1
            else:
                raise seals.Damaged
        if damaged:
            lost = counted(damaged, "damaged record")
            note(f"Left out of {label}: {lost}. A sync may bring a lost game again.")
