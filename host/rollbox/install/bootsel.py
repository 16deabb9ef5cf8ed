"""A Pico in BOOTSEL mode, which shows up as a USB drive and has no serial port."""

import os
import string
import sys
from contextlib import suppress
from dataclasses import dataclass
from glob import glob
from pathlib import Path

from rollbox.install.uf2 import Uf2

MOUNT_POINTS = (
    [f"{letter}:/" for letter in string.ascii_uppercase[3:]]
    if sys.platform == "win32"
    else ["/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*", "/mnt", "/mnt/*"]
)
_INFO_FILE = "INFO_UF2.TXT"
_CHIP_OF_BOARD_ID = {b"Board-ID: RPI-RP2": "RP2040", b"Board-ID: RP2350": "RP2350"}


@dataclass(frozen=True)
class Drive:
    path: Path
    chip: str

    def flash(self, image: Uf2) -> OSError | None:
        """Copy an image to the board, and return the error that the copy ended with, if any.

        The board restarts on the last block without answering, so a good copy can end in an error,
        and macOS reports it while the drive still seems to be there. Only the port tells.
        """
        try:
            with (self.path / "firmware.uf2").open("wb") as file:
                file.write(image.content)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            return error
        return None


def drives() -> list[Drive]:
    folders = [Path(folder) for pattern in MOUNT_POINTS for folder in sorted(glob(pattern))]
    return [
        Drive(folder, chip)
        for folder in folders
        for board_id, chip in _CHIP_OF_BOARD_ID.items()
        if board_id in _info(folder)
    ]


def _info(folder: Path) -> bytes:
    with suppress(OSError), (folder / _INFO_FILE).open("rb") as file:
        return file.read(512)
    return b""
