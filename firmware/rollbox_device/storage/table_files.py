"""Reading a saved advice table. It stays on flash: the heap cannot spare up to 6 KB for it.

rule_sets.py writes the files, and rollbox_core.advice says what a table holds.
"""

from binascii import crc32

from rollbox_core.layout import SEALED_CRC, table_name
from rollbox_core.long_bytes import PIECE
from rollbox_core.packing import pack

if False:  # types only
    from rollbox_core.advice import LineFinder
    from rollbox_device.storage.files import Folder


def line_finder(folder: "Folder", key: str) -> "LineFinder | None":
    """For the table with this scoring key. None if there is none, or if it is damaged."""
    path = folder.path(table_name(key))
    if folder.refusal or not _is_whole(path, pack(key)):
        return None
    return lambda label: _line_after(path, label)


def _is_whole(path: str, front: bytes) -> bool:
    """Not by `long_files.unseal_long`, whose module would add 1 KB to the heap in every sync."""
    piece = bytearray(PIECE)
    try:
        with open(path, "rb") as file:
            if file.read(len(front)) != front:
                return False
            crc: int = crc32(front)
            while count := file.readinto(piece):
                crc = crc32(memoryview(piece)[:count], crc)
    except OSError:
        return False
    return crc == SEALED_CRC


def _line_after(path: str, label: bytes) -> bytes:
    window = bytearray(PIECE + len(label))  # a label may straddle two pieces
    with open(path, "rb") as file:
        end = file.seek(-4, 2)  # where the checksum starts
        for start in range(0, end, PIECE):
            file.seek(start)
            file.readinto(window)
            at = window.find(label, 0, end - start)
            if at >= 0:
                file.seek(start + at + len(label))
                line: bytes = file.readline()
                return line
    return b""
