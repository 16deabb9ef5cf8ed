"""What comes before and after anything that changes a board for good: a sync, and a backup."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from rollbox.backup import kept
from rollbox.backup.transfer import take_backup
from rollbox.base.errors import RollboxError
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
    with progress("Backing up") as advance:
        path = kept.keep(take_backup(client, advance), before)
    note(f"A backup of the board is in {path}")
    return path
