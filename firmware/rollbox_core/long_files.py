"""Opening a store's files, or a backup's. A state or a waiting game may not fit in memory."""

from rollbox_core.layout import Extent
from rollbox_core.long_bytes import PIECE, LongBytes
from rollbox_core.packing import Damaged, Reader

if False:  # types only
    from rollbox_core.layout import Read

SUBFOLDERS = ("games", "journal")
# Added to the store's own name: a restore that is arriving, and one that is about to replace it.
STAGED, READY = ".staged", ".ready"


def format_in(read: "Read") -> int:
    """0 if the files do not say."""
    text = read("format", 0, 8).strip()
    return int(text.decode()) if text.isdigit() else 0


class LongReader(Reader):
    """Holds a piece at a time."""

    def __init__(self, whole: LongBytes) -> None:
        super().__init__(b"")
        self._whole = whole
        self._origin = 0  # of the piece

    def more(self) -> bool:
        return self._origin + self.at < self._whole.size

    def number(self) -> int:
        if self.at + 10 > len(self.data):
            self._move_on(0)
        return Reader.number(self)

    def take(self, count: int) -> bytes:
        if self.at + count > len(self.data):
            self._move_on(count)
        return Reader.take(self, count)

    def long_blob(self) -> LongBytes:
        count, blob = self.number(), LongBytes()
        if count <= PIECE:
            blob.add(self.take(count))
        elif self._origin + self.at + count > self._whole.size:
            raise Damaged
        else:
            blob.refer(self._whole.read, self._origin + self.at, count)
            self.at += count
        return blob

    def _move_on(self, count: int) -> None:
        if self._origin + len(self.data) < self._whole.size:
            self._origin, self.at = self._origin + self.at, 0
            self.data = self._whole.read(self._origin, max(count, PIECE))


def read_front(state: LongReader, extent: Extent) -> tuple[int, int]:
    """Fill in the extent. Returns the state's format, and the number of its journal.

    The journal's number is never 0, and each format after the first puts one more 0 before it.
    """
    version, journal = 1, state.number()
    while not journal:
        version, journal = version + 1, state.number()
    extent.unwritten = state.long_blob()
    extent.first_file, extent.start, extent.end = state.number(), state.number(), state.number()
    return version, journal
