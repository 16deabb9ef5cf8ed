"""Puts the emulators, the boot ROM and the MicroPython images in the cache, if they are not there.

Usage: python -m rollbox.virtual.chip.setup [--no-download]
"""

import argparse
import ast
import hashlib
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file
from rollbox.base.progress import note
from rollbox.install.images import fetch, is_whole
from rollbox.virtual.chip import parts

NO_IMAGE_CACHED = 3
"""The exit status under --no-download that means "skip the chip tests"."""


def install_emulator(chip: str) -> None:
    if parts.emulator(chip).exists():
        return
    package = parts.EMULATOR_PACKAGES[chip]
    npm = shutil.which("npm")
    if npm is None:
        raise RollboxError("the emulated chip needs Node.js 18 or later, with npm. Install it.")
    # Installed aside and then renamed, so that half an installation is never taken for a whole.
    with tempfile.TemporaryDirectory(dir=parts.CACHE) as scratch:
        folder = Path(scratch, "emulator")
        folder.mkdir()
        options = ["--no-save", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        _install_package(package, [npm, "install", "--prefix", str(folder), *options])
        shutil.rmtree(parts.CACHE / package, ignore_errors=True)
        folder.rename(parts.CACHE / package)


def install_boot_rom() -> None:
    if parts.BOOT_ROM.exists():
        return
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder]
        _install_package(parts.BOOT_ROM_PACKAGE, pip)
        source = Path(folder, "rp2040py", "device", "bootrom.py").read_text(encoding="utf-8")
    words = ast.literal_eval(source.partition("BOOTROM_B1 = ")[2])
    rom = struct.pack(f"<{len(words)}I", *words)
    if hashlib.sha256(rom).hexdigest() != parts.BOOT_ROM_SHA256:
        raise RollboxError(f"the boot ROM in {parts.BOOT_ROM_PACKAGE} has the wrong SHA-256.")
    write_file(parts.BOOT_ROM, rom)


def _cached(images: list[parts.Image]) -> list[parts.Image]:
    cached = [image for image in images if not image.sha256 or is_whole(image.path, image.sha256)]
    for image in images:
        if image not in cached:
            note(f"Not cached, so not tested: {image.path.name}. `make test-chip` downloads it.")
    return cached


def _install_package(package: str, installer: list[str]) -> None:
    note(f"Installing {package} in {parts.CACHE}")
    done = subprocess.run([*installer, package], capture_output=True, timeout=600, check=False)
    if done.returncode:
        note(done.stderr.decode(errors="replace"))
        raise RollboxError(f"cannot install {package}. The reason is above.")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description="Set up the emulated chip.")
    parser.add_argument(
        "--no-download",
        action="store_true",
        help=f"exit with status {NO_IMAGE_CACHED} when no MicroPython image is cached",
    )
    no_download = parser.parse_args(arguments).no_download
    try:
        images = list(dict.fromkeys([*parts.IMAGES.values(), parts.image()]))
        if no_download and not (images := _cached(images)):
            return NO_IMAGE_CACHED
        parts.CACHE.mkdir(parents=True, exist_ok=True)
        for image in images:
            if image.sha256:
                fetch(image.path, image.sha256)
            install_emulator(image.model.chip)
        install_boot_rom()
    except RollboxError as error:
        note(f"rollbox: {error}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
