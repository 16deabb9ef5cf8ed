"""The store's folder: reading its files, and appending to them. saving.py replaces them."""

import os

from rollbox_core import const, layout
from rollbox_core.errors import Refused
from rollbox_core.long_bytes import LongBytes, source_of

if False:  # types only
    from rollbox_core.long_bytes import Source
    from rollbox_core.packing import Bytes

try:
    from micropython import kbd_intr
except ImportError:  # CPython

    def kbd_intr(chr: int) -> None:
        pass


NO_SPACE = 28
_MISSING = const(2)
_CORRUPT = const(84)


class StoreError(Refused):
    """The flash could not do what was asked. What it held before is still there."""


class Writing:
    """The Pico's flash driver raises a Ctrl-C in the middle of littlefs, which then commits a
    half-read file when it is closed. Held back, it arrives as a byte, and the USB port raises it.
    """

    def __init__(self) -> None:
        self.now = False  # the buttons ask, since an erase also holds their interrupts back

    def __enter__(self) -> None:
        self.now = True
        # A loop for the sake of its jump, which is where MicroPython raises a Ctrl-C that is
        # pending. After a plain call, that one would still go off inside littlefs.
        for character in (-1,):
            kbd_intr(character)

    def __exit__(self, *_: object) -> None:
        self.now = False
        kbd_intr(3)


writing = Writing()


def explain(error: OSError) -> str:
    if error.errno == NO_SPACE:
        return "the device's flash is full: remove files that are not Rollbox's"
    return f"the device's flash failed (error {error.errno}): make a backup, then reinstall"


def size_of(path: str) -> "int | None":
    """None if there is no such file or folder."""
    try:
        return int(os.stat(path)[6])
    except OSError as error:
        if error.errno != _MISSING:
            raise
        return None


def read(path: str, offset: int = 0, count: int = -1) -> bytes:
    """As much as there is: nothing, of a file that is missing or that littlefs cannot read."""
    try:
        with open(path, "rb") as file:
            file.seek(offset)
            data: bytes = file.read(count)
            return data
    except OSError as error:
        if error.errno not in (_MISSING, _CORRUPT):
            raise
        return b""


def append(path: str, data: "Bytes") -> None:
    with writing, open(path, "ab") as file:
        file.write(data)


class Folder:
    """The store's folder, and its sealed files: content and checksum, in one or two copies."""

    def __init__(self, root: str, board_id: str = "") -> None:
        self.root = root
        self.board_id = board_id
        self.refusal: str | None = None  # why nothing in it may be read or written
        self.changes = 0  # so that a backup can tell that its parts belong together
        self.damage = ""  # what was found damaged, until the screen has told of it

    def path(self, name: str) -> str:
        return self.root + "/" + name

    def size(self, name: str) -> int:
        return size_of(self.path(name)) or 0

    def read(self, name: str, offset: int, count: int) -> bytes:
        return read(self.path(name), offset, count)

    def open(self, name: str) -> "LongBytes | None":
        """The content of the first copy that is whole, if there is one."""
        span = None if self.refusal else layout.whole_copy(self.read, name, self.size(name))
        return LongBytes().refer(self.source(name), *span) if span else None

    def load(self, name: str) -> bytes:
        """The same in one piece, or empty. Through `open` it would take three more nested calls."""
        span = None if self.refusal else layout.whole_copy(self.read, name, self.size(name))
        content = self.read(name, *span) if span else b""
        if span and len(content) < span[1]:
            raise OSError(5)  # the file has failed since it was checked
        return content

    def source(self, name: str) -> "Source":
        return source_of(self.read, name)
