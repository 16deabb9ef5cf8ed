"""The folder that holds a virtual device's flash, and the lock that gives it one user."""

import secrets
from pathlib import Path

from filelock import FileLock, Timeout

from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file


class FlashInUse(RollboxError):
    pass


def claim(folder: Path) -> FileLock:
    """Take the folder's lock. The system drops it when this process ends, however it ends."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise FlashInUse(
            "the virtual device is already running, in another window. Quit that first.",
            to_type="It is in `rollbox app` or `play`. For a second device, set ROLLBOX_HOME to "
            "another folder.",
        ) from None
    return lock


def unique_id(file: Path) -> bytes:
    """The flash chip's serial number, made up the first time it is asked for."""
    if not file.exists() or file.stat().st_size != 8:
        write_file(file, secrets.token_bytes(8))
    return file.read_bytes()
