"""What comes before and after anything that changes a board for good: a sync, and a backup."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from itertools import count
from pathlib import Path

from rollbox.backup.file import Backup, pack_backup, read_backup
from rollbox.backup.transfer import take_backup
from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file
from rollbox.base.paths import data_dir
from rollbox.base.progress import note, progress
from rollbox.device.client import Client
from rollbox.device.transport import LinkLost
from rollbox.scorebook.store import Scorebook
from rollbox.sync import sync
from rollbox_core.errors import Refused

Connect = Callable[[], AbstractContextManager[Client]]
Sync = Callable[[Client], object]


def sync_board(client: Client) -> None:
    """Only a lost link is an error. Games that cannot be copied are still in the backup."""
    try:
        with Scorebook.open() as book, progress("Syncing") as advance:
            report = sync(client, book, advance)
    except LinkLost:
        raise
    except (RollboxError, Refused) as error:
        note(f"Warning: the games could not be copied to the scorebook: {error}")
        return
    for warning in report.warnings():
        note(warning)
    if report.added.new or report.added.revised:
        note(f"Copied to the scorebook: {report.added.summary()}.")


def sync_afterwards(connect: Connect, sync: Sync = sync_board) -> None:
    """The job is done by now, so nothing that happens here makes it a failure."""
    try:
        with connect() as client:
            sync(client)
    except RollboxError:
        note("The board went away before it was synced. The next sync will copy its games.")


def keep_backup(client: Client, before: str) -> Path:
    """See that the data folder has a backup of the board as it is now, and say where."""
    with progress("Backing up") as advance:
        backup = take_backup(client, advance)
    folder = data_dir() / "backups"
    folder.mkdir(exist_ok=True)
    board = re.sub("[^0-9a-zA-Z]", "", backup.device)[-6:]
    path = next((path for path in folder.glob(f"*-{board}-*.zip") if _holds(path, backup)), None)
    if not path:
        stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{board}-before-{before}"
        paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.zip" for number in count(1))
        path = next(path for path in paths if not path.exists())
        write_file(path, pack_backup(backup))
    note(f"A backup of the board is in {path}")
    return path


def _holds(path: Path, backup: Backup) -> bool:
    try:
        return read_backup(path).parts == backup.parts
    except RollboxError:  # a damaged file is no copy
        return False
