"""Restoring and erasing, from the backup that is kept first to knowing how it ended."""

from collections.abc import Callable
from contextlib import suppress
from time import sleep

from rollbox.backup.check import Contents
from rollbox.backup.file import Backup
from rollbox.backup.safekeeping import Connect, Sync, keep_backup, sync_afterwards, sync_board
from rollbox.backup.transfer import restore_with_consent
from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.device.client import Client, Unconfirmed
from rollbox.device.consent import consent
from rollbox.device.transport import DeviceError, LinkLost

REPLUG_SECONDS = 600


def restore(
    connect: Connect,
    backup: Backup,
    contents: Contents,
    sync: Sync = sync_board,
    meanwhile: Callable[[Client], None] | None = None,
) -> None:
    def send(client: Client) -> None:
        restore_with_consent(client, backup, contents, meanwhile)

    _replace(connect, "restore", send, sync)
    sync_afterwards(connect, sync)


def erase(connect: Connect) -> None:
    def send(client: Client) -> None:
        with consent(client, "erase"):
            client.erase()

    _replace(connect, "erase", send, sync_board)


def _replace(connect: Connect, action: str, send: Callable[[Client], None], sync: Sync) -> None:
    """Both begin a new epoch in their one decisive step, so the epoch says whether it was taken."""
    try:
        with connect() as client:
            sync(client)
            try:
                keep_backup(client, action)
            except DeviceError as error:  # a board with damaged files must still be mendable
                note(f"Warning: the board gave no backup, so this cannot be taken back: {error}")
            device, epoch = client.hello().id, client.archive_summary().epoch
            try:
                send(client)
            except DeviceError:
                if client.archive_summary().epoch == epoch:
                    raise
    except Unconfirmed:
        note("The connection broke at the last step. Plug the board in again to see how it ended.")
        if _epoch_after_replug(connect, device, action) == epoch:
            raise RollboxError(
                f"the {action} did not happen, and the board is as it was. Try again."
            ) from None
    except LinkLost as error:
        raise RollboxError(f"{error} The board is as it was.") from error


def _epoch_after_replug(connect: Connect, device: str, action: str) -> int:
    for _ in range(REPLUG_SECONDS):
        with suppress(RollboxError), connect() as client:
            if client.hello().id == device:
                return client.archive_summary().epoch
        sleep(1)
    raise RollboxError(
        f"the board has not come back, so it is not known whether the {action} happened. "
        "It happens whole or not at all, and doing it again does no harm."
    )
