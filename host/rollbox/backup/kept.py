"""The backups that are kept in the data folder. None is deleted that alone holds something."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from rollbox.backup.file import Backup, pack_backup, read_backup
from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file
from rollbox.base.paths import data_dir

INSTALLS_KEPT = 3
_CHANGED_BY_PLAY = ("state", "headings", "sittings")


def keep(backup: Backup, before: str) -> Path:
    """`before` is "install", "restore" or "erase". Doing one twice keeps no second copy."""
    folder = data_dir() / "backups"
    folder.mkdir(exist_ok=True)
    label = f"{re.sub('[^0-9a-zA-Z]', '', backup.device)[-6:]}-before-{before}"
    earlier = _readable(sorted(folder.glob(f"*-{label}*.zip")))
    for path, old in earlier:
        if (old.device, old.parts) == (backup.device, backup.parts):
            return path

    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{label}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.zip" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_file(path, pack_backup(backup))
    if before == "install":  # the other two end a game under way, which only their backup holds
        _drop_outgrown([*earlier, (path, backup)])
    return path


def _readable(paths: list[Path]) -> list[tuple[Path, Backup]]:
    found = []
    for path in paths:
        with suppress(RollboxError):
            found.append((path, read_backup(path)))
    return found


def _drop_outgrown(oldest_first: list[tuple[Path, Backup]]) -> None:
    for at, (path, old) in enumerate(oldest_first[:-INSTALLS_KEPT], 1):
        if any(_has_outgrown(later, old) for _, later in oldest_first[at:]):
            path.unlink(missing_ok=True)


def _has_outgrown(later: Backup, old: Backup) -> bool:
    """Whether it has the same names, rules and settings, and all of the old one's games."""
    return later.device == old.device and all(
        later.parts.get(name, b"").startswith(data)
        for name, data in old.parts.items()
        if name not in _CHANGED_BY_PLAY
    )
