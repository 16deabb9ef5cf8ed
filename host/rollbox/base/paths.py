"""Where the user's data and the packaged firmware live."""

import os
from pathlib import Path

import platformdirs

import rollbox_core
from rollbox.base.errors import RollboxError

FIRMWARE_PACKAGES = ("rollbox_core", "rollbox_device")


def data_dir() -> Path:
    """The folder of the stats and the virtual device's flash, created if need be."""
    chosen = os.environ.get("ROLLBOX_HOME")
    folder = Path(os.path.expanduser(chosen or platformdirs.user_data_dir("rollbox", False)))
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)  # other accounts may not read the games
    except OSError as error:
        raise RollboxError(
            f"cannot use {folder} as the data folder: {error.strerror}. "
            "Set ROLLBOX_HOME to a folder that you can write."
        ) from error
    return folder.resolve()


def app_locks_dir() -> Path:
    """Exists once `rollbox app` has been run."""
    return data_dir() / "app"


def virtual_dir() -> Path:
    return data_dir() / "virtual"


def firmware_dir() -> Path:
    """The folder that holds FIRMWARE_PACKAGES: firmware/ in a checkout, else site-packages."""
    return Path(rollbox_core.__file__).parent.parent


def loader_path() -> Path:
    """The board's main.py. The wheel keeps it inside this package, out of the top level."""
    packaged = Path(__file__).parents[1] / "loader" / "main.py"
    return packaged if packaged.exists() else firmware_dir() / "main.py"
