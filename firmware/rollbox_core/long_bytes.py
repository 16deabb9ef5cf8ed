"""Bytes that may not fit in a Pico W's heap, such as a long game's moves: most stay in a file."""

from binascii import crc32

from rollbox_core.packing import unpack_moves

if False:  # types only
    from collections.abc import Callable, Iterator
    from typing import TypeAlias

    from rollbox_core.moves import Move

    # (an offset, a count) -> as many of those bytes as there are
    Source: TypeAlias = Callable[[int, int], bytes]

PIECE = 512  # the most that is read at once; anything shorter is simply kept in memory


def source_of(read: "Callable[[str, int, int], bytes]", name: str) -> "Source":
    """Made here, in code that is always loaded: a function keeps its whole module alive."""
    return lambda offset, count: read(name, offset, count)


class LongBytes:
    """A row of parts, which only grows. Each is bytes, or (source, offset, count)."""

    def __init__(self) -> None:
        self.size = 0
        self._parts: list[bytes | tuple[Source, int, int]] = []

    def add(self, data: bytes) -> None:
        parts = self._parts
        last = parts[-1] if parts else None
        if isinstance(last, bytes) and len(last) + len(data) <= PIECE:
            parts[-1] = last + data
        else:
            parts.append(data)
        self.size += len(data)

    def refer(self, source: "Source", offset: int, count: int) -> "LongBytes":
        """Add bytes that will stay where they are, or until `moved_to` says otherwise."""
        if count <= PIECE:
            self.add(source(offset, count))
        else:
            self._parts.append((source, offset, count))
            self.size += count
        return self

    def moved_to(self, source: "Source", offset: int) -> None:
        if self.size > PIECE:
            self._parts = [(source, offset, self.size)]

    def read(self, at: int, count: int) -> bytes:
        data = b""
        for part in self._parts:
            size = len(part) if isinstance(part, bytes) else part[2]
            if count > 0 and at < size:
                n = min(count, size - at)
                piece = part[at : at + n] if isinstance(part, bytes) else part[0](part[1] + at, n)
                if len(piece) < n:
                    raise OSError(5)  # the file has failed since it was checked
                data, at, count = data + piece, size, count - n
            at -= size
        return data

    def crc(self, start: int, count: int) -> int:
        """The CRC-32 that is `start` so far, carried on over the first `count` bytes."""
        for at in range(0, count, PIECE):
            start = crc32(self.read(at, min(PIECE, count - at)), start)
        return start

    def moves(self) -> "Iterator[Move]":
        at = 0
        while at < self.size:
            at += yield from unpack_moves(self.read(at, PIECE), at + PIECE < self.size)
