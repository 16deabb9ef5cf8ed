"""Runs the firmware on MicroPython's Unix port, with real littlefs on a simulated flash chip."""

import io
import os
import sys

from rollbox.virtual.guest import nor, usb
from rollbox.virtual.guest.boot import boot, byte_source
from rollbox.virtual.guest.world import world

if False:  # types only
    from collections.abc import Callable
    from typing import Any, NoReturn

_IMAGE = "littlefs.bin"
_MOUNT_POINT = "/rollbox-flash"


def _mount() -> None:
    """As a Pico does, format whatever will not mount."""
    random_bytes = byte_source(f"torn {world.ask('seed')}")

    def busy(duration_us: int, tear: "Callable[[Callable[[int], bytes]], None]") -> None:
        world.spend(0)  # As on a Pico, a Ctrl-C is raised between operations, inside littlefs.
        if duration_us == nor.ERASE_US:
            world.emit("erase")
        if world.now + duration_us > world.until:  # The run ends meanwhile, and so may the power.
            tear(random_bytes)
        before = world.set_interrupts(False)
        world.spend(duration_us)
        world.set_interrupts(before)

    image = open(_IMAGE, "r+b")  # noqa: SIM115 (open until the power goes)
    vfs = __import__("vfs")
    chip = nor.NorFlash(image, nor.PICO_SECTORS, busy)
    try:
        littlefs = vfs.VfsLfs2(chip, progsize=nor.PAGE)
    except OSError:
        vfs.VfsLfs2.mkfs(chip, progsize=nor.PAGE)
        littlefs = vfs.VfsLfs2(chip, progsize=nor.PAGE)
    vfs.mount(littlefs, _MOUNT_POINT)
    os.chdir(_MOUNT_POINT)


def _print_exception(error: BaseException, file: "Any" = None) -> None:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    (file or usb.stdout).write(text.getvalue())


def _halt() -> "NoReturn":
    # A normal exit would close, and so commit, the files that the firmware has open.
    os.system("kill -9 $PPID")
    sys.exit(1)


def main() -> None:
    world.halt = _halt
    world.next_run()
    _mount()
    boot("MicroPython", os, open, _print_exception)
