"""Runs on the board, from its slot: lets `import` find the modules packed in code.bin.

littlefs spends 4 KiB on every file over 512 bytes, so two slots of loose modules would take most
of a Pico W. install/slot.py writes the bundle and describes it.
"""

import binascii
import io
import struct
import sys

import vfs
from micropython import const

if False:  # types only
    from collections.abc import Iterator
    from typing import BinaryIO

_MOUNT_POINT = const("/r")  # short, because every module keeps its whole path in the heap
_FOLDER = const(0x4000)
_FILE = const(0x8000)
_ENOENT = const(2)
_EROFS = const(30)
_GET_BUFFER_SIZE = const(11)
_LARGEST_BUFFER = const(255)
_KEY_BITS = const(0x1FFFFFFF)
_TAKEN = const(0x20000000)
_HOME_ROWS = const(256)


class Cursor(io.IOBase):
    """A file that stays open when the importer closes it: each opening costs a 1 KB buffer."""

    def __init__(self, file: "BinaryIO") -> None:
        self.readinto = file.readinto

    def ioctl(self, request: int, argument: int) -> int:
        return _LARGEST_BUFFER if request == _GET_BUFFER_SIZE else 0


class Bundle:
    """As much of a read-only file system as `import` needs."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "rb")  # noqa: SIM115
        self._cursor = Cursor(self._file)

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int]]":
        return iter(())  # The names are not kept, but a tool that walks the board must not fail.

    def stat(self, path: str) -> tuple[int, ...]:
        return (_FILE if self._offset(path) else _FOLDER, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, mode: str) -> object:
        if mode != "rb":
            raise OSError(_EROFS)
        # An .mpy says where it ends, and is read whole before any import of its own begins.
        self._file.seek(self._offset(path))
        return self._cursor

    def _offset(self, path: str) -> int:
        wanted = binascii.crc32(path.encode()) & _KEY_BITS | _TAKEN
        self._file.seek(wanted % _HOME_ROWS * 8)
        while True:
            key, offset = struct.unpack("<II", self._file.read(8))
            if key == wanted:
                return int(offset)
            if not key:
                raise OSError(_ENOENT)


vfs.mount(Bundle(sys.path[0] + "/code.bin"), _MOUNT_POINT)
sys.path[0] = _MOUNT_POINT
# Otherwise every import of one of these would first search the bundle for a replacement.
for built_in in ("array", "binascii", "hashlib", "io", "json", "machine", "os", "time"):
    sys.modules[built_in] = __import__(built_in)
# MicroPython's own start-up leaves a module of 1.4 KB behind, and main.py a closed file of 1.1 KB.
sys.modules.pop("rp2", None)
for leftover in ("rp2", "pointer"):
    __import__("__main__").__dict__.pop(leftover, None)
for package in ("rollbox_core", "rollbox_device"):
    __import__(package).__path__ = _MOUNT_POINT  # type: ignore[assignment]  # a string here
