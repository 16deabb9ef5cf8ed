"""Real littlefs, with the Pico's parameters, on a NOR chip whose contents are cheap to copy."""

import gc
import os
import sys

import vfs

_PROJECT = __file__.rsplit("/", 4)[0]
sys.path += [_PROJECT + "/firmware", _PROJECT + "/host"]

from rollbox.virtual.guest import nor  # noqa: E402
from rollbox_device.storage import Store  # noqa: E402

PICO_W_SECTORS = 212
NOW = 1_800_000_000
_ERASE = 6
_MOUNT_POINT = "/rollbox-flash"


class Image:
    """A stream over a list of sectors, each replaced and never altered."""

    def __init__(self, sectors):
        self.sectors = sectors
        self._sector = self._offset = 0

    def seek(self, address):
        self._sector, self._offset = address // nor.SECTOR, address % nor.SECTOR

    def read(self, count):
        return self.sectors[self._sector][self._offset : self._offset + count]

    def write(self, data):
        old = self.sectors[self._sector]
        self.sectors[self._sector] = old[: self._offset] + data + old[self._offset + len(data) :]


class Chip(nor.NorFlash):
    """Counts what is done to it, and lets a test step in before or after each operation."""

    def __init__(self, sectors):
        self.image = Image(sectors[:])
        self.erases = self.pages = self.reads = 0
        self.before_change = None  # called with `tear`
        self.after_call = None  # called with "read" or "write"
        self.left_open = None  # a file that is not to be collected before the reset
        self.port = Port(self)
        super().__init__(self.image, len(sectors), self._changing)

    def copy(self):
        return self.image.sectors[:]

    def _changing(self, duration_us, tear):
        self.erases += duration_us == nor.ERASE_US
        self.pages += duration_us == nor.PROGRAM_US
        if self.before_change:
            self.before_change(tear)

    def readblocks(self, sector, buffer, offset=0):
        buffer[:] = self.image.sectors[sector][offset : offset + len(buffer)]  # directly, for speed
        self.reads += 1
        if self.after_call:
            self.after_call("read")

    def writeblocks(self, sector, data, offset=0):
        super().writeblocks(sector, data, offset)
        if self.after_call:
            self.after_call("write")

    def ioctl(self, operation, argument):
        erases = self.erases
        answer = super().ioctl(operation, argument)
        if self.after_call and self.erases != erases:
            self.after_call("write")
        return answer


class Port:
    """What littlefs holds. The chip behind it can be changed."""

    def __init__(self, chip):
        self.chip = chip

    def readblocks(self, sector, buffer, offset=0):
        self.chip.readblocks(sector, buffer, offset)

    def writeblocks(self, sector, data, offset=0):
        self.chip.writeblocks(sector, data, offset)

    def ioctl(self, operation, argument):
        return self.chip.ioctl(operation, argument)


class FrugalChip:
    """The chip again, never allocating: the collector closes files with the heap locked."""

    def __init__(self, sectors):
        self.sectors = [bytearray(sector) for sector in sectors]

    def readblocks(self, sector, buffer, offset):
        for index in range(len(buffer)):
            buffer[index] = self.sectors[sector][offset + index]

    def writeblocks(self, sector, data, offset):
        for index in range(len(data)):
            self.sectors[sector][offset + index] &= data[index]

    def ioctl(self, operation, argument):
        for index in range(nor.SECTOR if operation == _ERASE else 0):
            self.sectors[argument][index] = 0xFF
        return 0


def formatted(count):
    chip = Chip([b"\xff" * nor.SECTOR] * count)
    vfs.VfsLfs2.mkfs(chip, progsize=nor.PAGE)
    return chip.copy()


def littlefs_on(chip):
    """Unlike a Pico, fail if it will not mount: reformatting would hide that all is lost."""
    return vfs.VfsLfs2(chip.port, progsize=nor.PAGE)


def switch_to(littlefs):
    try:
        vfs.umount(_MOUNT_POINT)
    except OSError:
        pass
    vfs.mount(littlefs, _MOUNT_POINT)
    os.chdir(_MOUNT_POINT)


def power_on(sectors):
    chip = Chip(sectors)
    switch_to(littlefs_on(chip))
    return chip


def soft_reset(chip):
    """MicroPython closes the files that were left open, and then mounts afresh."""
    frugal = chip.port.chip = FrugalChip(chip.copy())
    chip.left_open = None
    gc.collect()
    return power_on([bytes(sector) for sector in frugal.sectors])


def open_store():
    store = Store("data", lambda: NOW)
    assert store.refusal is None, store.refusal
    return store


def fill(path, blocks):
    """Write a file that takes this many blocks, or all that are left."""
    with open(path, "ab") as file:
        for _ in range(blocks):
            file.write(bytes(nor.SECTOR - 16))
            file.flush()


def free_blocks():
    return os.statvfs(".")[3]
