"""Putting right one damaged byte in an entry of the journal, which its CRC-32 is enough for."""

from binascii import crc32

from rollbox_core.layout import SEALED_CRC
from rollbox_core.packing import Damaged, Reader, pack

_POLYNOMIAL = 0xEDB88320
_CRC_SIZE = 4


def mend(journal: bytes, start: int) -> tuple[bytes, int]:
    """The event of the entry at `start`, and where the next begins. Raises Damaged if it cannot."""
    # If the damage is to the length, some other length gives an event that matches its CRC.
    for length in range(1, len(journal) - start):
        first = start + len(pack(length))
        end = first + length + _CRC_SIZE
        if end <= len(journal) and crc32(journal[first:end]) == SEALED_CRC:
            return journal[first : first + length], end
    reader = Reader(journal, start)
    sealed = bytearray(reader.take(reader.number() + _CRC_SIZE))
    _correct(sealed)
    return bytes(sealed[:-_CRC_SIZE]), reader.at


def _correct(sealed: bytearray) -> None:
    """A CRC is out by just what the wrong bits would give alone. Run that backwards a byte at a
    time: where it fits in one byte is the place, and that byte is the wrong bits."""
    error = crc32(sealed) ^ SEALED_CRC
    for at in range(len(sealed) - 1, -1, -1):
        for _ in range(8):
            error = (error ^ _POLYNOMIAL) << 1 | 1 if error >> 31 else error << 1
        if error < 0x100:
            sealed[at] ^= error
            return
    raise Damaged
