"""Reading a saved advice table. It stays on flash: the heap cannot spare up to 6 KB for it.

table_saving.py writes the files, and rollbox_core.advice says what a table holds.
"""

from rollbox_core.layout import table_name
from rollbox_core.long_bytes import PIECE
from rollbox_core.packing import pack

if False:  # types only
    from rollbox_core.advice import LineFinder
    from rollbox_device.storage.files import Folder


def line_finder(folder: "Folder", key: str) -> "LineFinder | None":
    """For the table with this scoring key. None if there is none, or if it is damaged."""
    name, front = table_name(key), pack(key)
    table = folder.open(name)
    if not table or table.read(0, len(front)) != front:
        return None
    path = folder.path(name)
    return lambda label: _line_after(path, label)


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
