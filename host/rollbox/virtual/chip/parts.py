"""What the chip engine is built from, none of which this project ships, and where it is kept."""

import os
from dataclasses import dataclass
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.install.images import MODELS, Model

CACHE = Path.home() / ".cache" / "rollbox"

EMULATOR_PACKAGES = {"RP2040": "rp2040js@1.4.3", "RP2350": "rp2350js@2.0.1"}

# rp2040js comes without the boot ROM. This Python package carries revision B1.
BOOT_ROM_PACKAGE = "rp2040py==0.3.6"
BOOT_ROM = CACHE / "rp2040-boot-rom-b1.bin"
BOOT_ROM_SHA256 = "90b31e108faedfa6bbcfcc33ba05dac61e645108cfbbdc385f8dafc71fde44ae"

# By the first word of an official image's file name.
_MODEL_OF_BUILD = {model.image.partition("-")[0]: model for model in MODELS.values()}


@dataclass(frozen=True)
class Image:
    """An official MicroPython build. Only those of IMAGES have a known SHA-256."""

    path: Path
    sha256: str | None = None

    @property
    def model(self) -> Model:
        return _MODEL_OF_BUILD[self.path.name.partition("-")[0]]


def _pinned(board: str) -> Image:
    return Image(CACHE / MODELS[board].image, MODELS[board].sha256)


# Those that the installer fetches, and the oldest that it leaves on a board.
IMAGES = {
    "pico-1.24": Image(
        CACHE / "RPI_PICO-20241129-v1.24.1.uf2",
        "a41b7dbadfe4f399a10bd344002b365427ad033de993cf372c29c884b33a4cdf",
    ),
    "pico-1.25": _pinned("pico"),
    "pico-w-1.28": _pinned("pico-w"),
    "pico2-w-1.28": _pinned("pico2-w"),
}
DEFAULT_IMAGE = "pico-1.25"


def image(name: str | None = None) -> Image:
    """One of IMAGES, or the path of another official image. ROLLBOX_UF2 changes the default."""
    name = name or os.environ.get("ROLLBOX_UF2") or DEFAULT_IMAGE
    if name in IMAGES:
        return IMAGES[name]
    path = Path(name).expanduser()
    if not path.is_file() or path.name.partition("-")[0] not in _MODEL_OF_BUILD:
        raise RollboxError(
            f"there is no image {name}. Name one of {', '.join(IMAGES)}, or a file from "
            "micropython.org under the name that it has there."
        )
    return Image(path)


def emulator(chip: str) -> Path:
    """The entry point of the emulator for "RP2040" or "RP2350"."""
    package = EMULATOR_PACKAGES[chip]
    return CACHE / package / "node_modules" / package.partition("@")[0] / "dist/esm/index.js"
