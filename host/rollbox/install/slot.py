"""What goes in a code slot: every firmware module, compiled, in one bundle.

The bundle is an index, and then the .mpy files end to end. The index is a hash table that the board
searches on flash, so that it takes no heap. Each row is a key and an offset, 32-bit little-endian,
and an empty row is zeros. A key comes from a path's CRC-32, and stands in the first empty row from
the one that its low byte names. A folder has the offset 0.
"""

import struct
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from rollbox.base import paths
from rollbox.base.errors import RollboxError
from rollbox.install.compiler import compile_module
from rollbox_core import __version__

SLOTS = ("slot_a", "slot_b")
POINTER = "active_slot"
VERSION_FILE = "version"  # lets an older installer see that it would downgrade
ON_BOARD = Path(__file__).with_name("on_board")

BLOCK = 4096
_INLINE = 512  # littlefs keeps a file of up to this size in its folder's blocks
_KEY_BITS, _TAKEN = 0x1FFFFFFF, 0x20000000  # a key is never 0, and is a small integer on the board
_HOME_ROWS = 256


@cache
def slot_files() -> Mapping[str, bytes]:
    """This version of the firmware, by file name within a slot."""
    return pack(compiled_firmware()) | {VERSION_FILE: __version__.encode()}


@cache
def compiled_firmware() -> Mapping[str, bytes]:
    root = paths.firmware_dir()
    sources = sorted(
        source for package in paths.FIRMWARE_PACKAGES for source in (root / package).rglob("*.py")
    )
    names = {path: path.relative_to(root).as_posix() for path in sources}
    return {
        name: compile_module(path, _module_name(name), lean=True) for path, name in names.items()
    }


def _module_name(path: str) -> str:
    """What tracebacks show in place of a path: the board has to keep this name in any case."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def pack(modules: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files of a slot that holds these compiled modules, given by the path of their source."""
    code = {_path_in_bundle(name): mpy for name, mpy in modules.items()}
    if len(code) < len(modules):
        raise RollboxError("both packages have a module of the same name. Rename one.")
    offsets = {folder: 0 for path in code for folder in path.parents}
    position = len(_index(offsets | dict.fromkeys(code, 0)))
    for path, mpy in code.items():
        offsets[path] = position
        position += len(mpy)
    return {
        "code.bin": b"".join([_index(offsets), *code.values()]),
        "rollbox_slot.mpy": compile_module(ON_BOARD / "rollbox_slot.py", "rollbox_slot", lean=True),
    }


def _index(offsets: Mapping[PurePosixPath, int]) -> bytes:
    rows = [(0, 0)] * (_HOME_ROWS + 1)
    for path, offset in offsets.items():
        key = zlib.crc32(str(path).encode()) & _KEY_BITS | _TAKEN
        if key in dict(rows):
            raise RollboxError(f"the key of {path} is already in the bundle. Rename the module.")
        rows[rows.index((0, 0), key % _HOME_ROWS)] = key, offset
        if rows[-1] != (0, 0):  # every search must end at an empty row
            rows.append((0, 0))
    return b"".join(struct.pack("<II", *row) for row in rows)


def _path_in_bundle(source: str) -> PurePosixPath:
    """The board keeps the path of each module for good, so both packages' start at the root."""
    package, _, inner = source.partition("/")
    return PurePosixPath("/", package if inner == "__init__.py" else "", inner).with_suffix(".mpy")


def blocks_needed(file_sizes: Iterable[int]) -> int:
    """What a slot takes of littlefs: two blocks for the folder, and 8 bytes a block in pointers."""
    return 2 + sum(-(-size // (BLOCK - 8)) for size in file_sizes if size > _INLINE)


def loader() -> bytes:
    # A checkout on Windows may have turned the line ends.
    return paths.loader_path().read_text(encoding="utf-8").encode()


def installed_files() -> dict[str, bytes]:
    """The files of a new board after `rollbox install`."""
    in_slot = {f"{SLOTS[0]}/{name}": content for name, content in slot_files().items()}
    return {**in_slot, POINTER: SLOTS[0].encode(), "main.py": loader()}
