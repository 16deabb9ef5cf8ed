"""The layout of a device's files and of its backups. See docs/internals/storage.md."""

from binascii import crc32

from rollbox_core.long_bytes import PIECE, LongBytes

if False:  # types only
    from collections.abc import Callable
    from typing import TypeAlias

    from rollbox_core.rules import Rules

    # (a file's name, an offset, a count) -> as many of those bytes as there are
    Read: TypeAlias = Callable[[str, int, int], bytes]

FORMAT = 3
SEGMENT = 16368  # bytes in a file of games: exactly four blocks, with littlefs's pointers
MAX_TABLE_BYTES = 6144  # of an advice table: with its key and checksum, two blocks
TABLE, WAITING = "table-", "waiting-"  # how the names of those files start
# Added to a game's next revision by a restore, so that its corrections outrank the first board's.
REVISION_LEAP = 100
SEALED_CRC = 0x2144DF1C  # the CRC-32 of any content followed by its own CRC-32
SITTING_ROW = "<II"  # in the file `sittings`: an epoch, and the number of the first game


def table_name(scoring_key: str) -> str:
    return TABLE + "%08x" % crc32(scoring_key.encode())


def table_heading(rules: "Rules") -> bytes:
    """How their advice table starts. advice.py describes the rest."""
    return b"advice 1 " + rules.scoring_key().encode() + b"\ng "


def copies_of(name: str) -> int:
    """A table is large and can be sent again. Every other sealed file is written twice over."""
    return 1 if name.startswith(TABLE) else 2


def whole_copy(read: "Read", name: str, size: int) -> "tuple[int, int] | None":
    """The offset and length of the first copy that matches its checksum, if one does."""
    copies = copies_of(name)
    size //= copies
    for start in range(0, copies * size, size) if size >= 4 else ():
        crc = 0
        for at in range(0, size, PIECE):
            crc = crc32(read(name, start + at, min(PIECE, size - at)), crc)
        if crc == SEALED_CRC:
            return start, size - 4
    return None


class Extent:
    """Where the archive's bytes are. The file `state` starts with this."""

    def __init__(self) -> None:
        self.first_file = 0  # the number of the file that holds position 0
        self.start = 0  # earlier bytes were dropped
        self.end = 0
        self.unwritten = LongBytes()  # the last bytes before `end`, which no file of games has yet

    @property
    def written(self) -> int:
        return self.end - self.unwritten.size

    def file_at(self, position: int) -> int:
        return self.first_file + position // SEGMENT
