"""One game as the archive holds it. docs/internals/storage.md has the layout, which only grows.

A record starts with its heading: the epoch and the setup. Thousands of short solo games share one,
so a record may instead give its place in the device's list of headings.
"""

from rollbox_core.game import Setup
from rollbox_core.moves import KIND_JOIN
from rollbox_core.packing import (
    Damaged,
    Reader,
    checksum,
    pack_setup,
    unpack_moves,
    unpack_setup,
)
from rollbox_core.record_writer import (
    FINISHED,
    GROWN_MARK,
    LISTED,
    MARK,
    MAX_MOVES,
    REVISED,
    TIMED,
    encode,
    heading_of,
)

if False:  # types only
    from collections.abc import Sequence

    from rollbox_core.moves import Move


_MAX_BODY = 6 * MAX_MOVES + 2048  # a carried total is the longest move that can be repeated


class Record:
    """A game that is over. (epoch, number) is its id, and a higher revision replaces a lower.

    `time` is when it first ended, or None if the clock was not set. `finished` is false for an
    abandoned game. `totals` are those that the device showed, for a replay to be checked against.
    """

    def __init__(
        self,
        epoch: int,
        number: int,
        revision: int,
        time: "int | None",
        setup: Setup,
        packed_moves: bytes,
        finished: bool,
        totals: "Sequence[int]",
        moves: "list[Move] | None" = None,
    ) -> None:
        """Give `moves` if they are at hand, to save unpacking them."""
        self.epoch = epoch
        self.number = number
        self.revision = revision
        self.time = time
        self.setup = setup
        self.packed_moves = packed_moves
        self.moves = moves or list(unpack_moves(packed_moves))
        self._latecomers = [name for kind, name in self.moves if kind == KIND_JOIN]
        self.finished = finished
        self.totals = tuple(totals)

    @property
    def players(self) -> list[str]:
        """The name in each seat, latecomers included."""
        return list(self.setup.players) + self._latecomers

    @property
    def computers(self) -> list[str]:
        """Each seat's style, or "". A latecomer is always a person."""
        return list(self.setup.computers) + [""] * len(self._latecomers)

    def encode(self) -> bytes:
        """As bytes that need no list of headings."""
        heading = heading_of(self.epoch, pack_setup(self.setup))
        latecomers = max(0, len(self.totals) - len(self.setup.players))
        outcome = (self.finished, self.totals, self.packed_moves, latecomers)
        return encode(heading, (), self.number, self.revision, self.time, *outcome)


def size_at(data: bytes, at: int) -> int:
    """The size of the record that would start here. Raises Damaged if none can."""
    reader = Reader(data, at + 1)
    length = reader.number()
    if data[at] & 0xF0 not in (MARK, GROWN_MARK) or length > _MAX_BODY:
        raise Damaged
    return reader.at - at + length + 4


def decode(data: bytes, headings: "Sequence[bytes]" = ()) -> Record:
    """The record that is all of `data`. Its moves may be illegal: only a replay can tell."""
    if size_at(data, 0) != len(data):
        raise Damaged
    first, reader = data[0], Reader(data[:-4], 1)
    reader.number()
    heading = reader.choice(headings) if first & LISTED else reader.blob()
    if checksum(heading, reader.data) != data[-4:]:
        raise Damaged
    epoch, setup = int.from_bytes(heading[:4], "little"), unpack_setup(heading[4:])
    number = reader.number()
    revision = reader.number() if first & REVISED else 0
    time = int.from_bytes(reader.take(4), "little") if first & TIMED else None
    seats = len(setup.players) + (reader.number() if first & 0xF0 == GROWN_MARK else 0)
    totals = [reader.number() for _ in range(seats)]
    finished = bool(first & FINISHED)
    return Record(epoch, number, revision, time, setup, reader.rest(), finished, totals)
