"""What proves to the app, and to the virtual device's port, that a caller owns the data folder.

Every account on a computer can reach 127.0.0.1, but only the owner can read this file.
"""

import os
import re
import secrets
from pathlib import Path

from filelock import FileLock

from rollbox.base.paths import data_dir

FILE_NAME = "secret"
_BYTES = 16


def owners_secret() -> str:
    """The same each time. If its file is missing or damaged, a new one is made."""
    file = data_dir() / FILE_NAME
    with FileLock(file.with_suffix(".lock")):
        kept = file.read_bytes().strip() if file.exists() else b""
        if re.fullmatch(rb"[0-9a-f]{%d}" % (2 * _BYTES), kept):
            file.chmod(0o600)  # a copied folder may have lost its permissions
            return kept.decode()
        secret = secrets.token_hex(_BYTES)
        write_private(file, secret)
        return secret


def write_private(file: Path, text: str) -> None:
    """No other account can open the file, even for a moment."""
    file.unlink(missing_ok=True)
    with open(file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as new:
        new.write(text.encode())
