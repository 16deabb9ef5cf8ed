"""The emulated Pico's files, read and written from outside the chip while its power is off."""

from collections.abc import Mapping
from pathlib import Path

from littlefs import LittleFS, UserContext

from rollbox.base.files import write_file
from rollbox.virtual.chip import parts
from rollbox.virtual.guest.nor import PAGE, SECTOR


def image_path(flash: Path) -> Path:
    """Where the chip keeps its file system in a bench's flash folder."""
    return flash / "chip.littlefs"


def write_files(flash: Path, files: Mapping[str, bytes], image: str | None = None) -> None:
    """Make these files all that a chip running `image` has. With none, it is factory-new.

    A name that ends in a slash is a folder.
    """
    flash.mkdir(parents=True, exist_ok=True)
    sectors = bytearray(b"\xff" * parts.image(image).model.files_size)
    if files:
        volume = _volume(sectors)
        volume.format()
        volume.mount()
        for name, content in files.items():
            if "/" in name:
                volume.makedirs(name.rpartition("/")[0], exist_ok=True)
            if not name.endswith("/"):
                with volume.open(name, "wb") as file:
                    file.write(content)
    write_file(image_path(flash), bytes(sectors))


def read_files(flash: Path) -> dict[str, bytes]:
    return files_in(image_path(flash).read_bytes())


def files_in(image: bytes | bytearray) -> dict[str, bytes]:
    volume = _volume(bytearray(image))
    volume.mount()
    files = {}
    for folder, _, names in volume.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with volume.open(path, "rb") as file:
                files[path] = file.read()
    return files


def _volume(image: bytearray) -> LittleFS:
    """littlefs with the parameters that MicroPython gives it on a Pico."""
    return LittleFS(
        UserContext(buffer=image),
        mount=False,
        block_size=SECTOR,
        block_count=len(image) // SECTOR,
        read_size=32,
        prog_size=PAGE,
        cache_size=4 * PAGE,
        lookahead_size=32,
    )
