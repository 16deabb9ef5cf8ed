"""The Pico's NOR flash chip as a MicroPython block device. It needs nothing else of the bench."""

if False:  # types only
    from collections.abc import Callable
    from typing import BinaryIO

SECTOR = 4096
PAGE = 256
PICO_SECTORS = 352
ERASE_US = 45_000
PROGRAM_US = 400

_BLANK_SECTOR = b"\xff" * SECTOR
_BLANK_PAGE = b"\xff" * PAGE
_BLOCK_COUNT, _BLOCK_SIZE, _BLOCK_ERASE = 4, 5, 6


class NorFlash:
    """An erase sets a sector's bits, and programming can only clear bits, a page at a time.

    `image` is any seekable stream. Before each erase or page takes effect, the chip calls
    `busy(duration_us, tear)`, where `tear(random_bytes)` leaves the operation half done: to cut
    the power there, call it and do not return.
    """

    def __init__(
        self,
        image: "BinaryIO",
        sectors: int,
        busy: "Callable[[int, Callable[[Callable[[int], bytes]], None]], None]",
    ) -> None:
        self._image, self._sectors, self._busy = image, sectors, busy

    def readblocks(self, sector: int, buffer: bytearray, offset: int = 0) -> None:
        self._image.seek(sector * SECTOR + offset)
        self._image.readinto(buffer)  # type: ignore[attr-defined]

    def writeblocks(self, sector: int, data: bytearray, offset: int = 0) -> None:
        if offset % PAGE or len(data) % PAGE:
            raise ValueError("flash is programmed in whole pages")
        for start in range(0, len(data), PAGE):
            address = sector * SECTOR + offset + start
            old, new = self._read(address, PAGE), bytes(data[start : start + PAGE])
            if old != _BLANK_PAGE:
                new = bytes([was & wanted for was, wanted in zip(old, new)])
            self._change(address, new, PROGRAM_US)

    def ioctl(self, operation: int, argument: int) -> int:
        if operation == _BLOCK_COUNT:
            return self._sectors
        if operation == _BLOCK_SIZE:
            return SECTOR
        if operation == _BLOCK_ERASE:
            self._change(argument * SECTOR, _BLANK_SECTOR, ERASE_US)
        return 0

    def _change(self, address: int, new: bytes, duration_us: int) -> None:
        def tear(random_bytes: "Callable[[int], bytes]") -> None:
            # Up to some byte it is done. From there on, any bit that was to change may have.
            chance = random_bytes(len(new))
            done = (chance[0] << 8 | chance[1]) % len(new)
            old = self._read(address, len(new))
            rest = [old[i] ^ (old[i] ^ new[i]) & chance[i] for i in range(done, len(new))]
            self._write(address, new[:done] + bytes(rest))

        self._busy(duration_us, tear)
        self._write(address, new)

    def _read(self, address: int, count: int) -> bytes:
        self._image.seek(address)
        return self._image.read(count)

    def _write(self, address: int, data: bytes) -> None:
        self._image.seek(address)
        self._image.write(data)
