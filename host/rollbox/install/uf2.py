"""UF2 files, the form in which a Pico in BOOTSEL mode takes MicroPython."""

import struct
from dataclasses import dataclass
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import read_file

MOST_BYTES = 8 * 1024 * 1024  # each 512-byte block carries 256, and a Pico 2 holds 4 MiB

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_FLASH_START = 0x10000000
# An image for the RP2350 starts with a block of this family, for the last sector of the flash,
# where it would erase part of a file. Only a flash with a partition table needs it (RP2350-E10),
# and MicroPython makes none, so the block is left out.
_ERRATUM_FAMILY = 0xE48BFF57
_CHIP_OF_FAMILY = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350"}


@dataclass(frozen=True)
class Uf2:
    content: bytes
    pieces: dict[int, bytes]
    """What goes where, by offset in flash."""

    def program(self) -> bytes:
        """The start of the flash, as the file leaves it."""
        image = bytearray()
        for offset, piece in sorted(self.pieces.items()):
            image += b"\xff" * (offset - len(image)) + piece
        return bytes(image)

    def is_for(self, machine: str) -> bool:
        """Whether this is MicroPython for the board that it would call `machine`."""
        return machine.encode() in self.program()


def load(path: Path, chip: str) -> Uf2:
    """Read a file, and refuse it unless it is a whole image for `chip`, RP2040 or RP2350."""
    content = read_file(path, MOST_BYTES)
    blocks = list(_BLOCK.iter_unpack(content[: len(content) - len(content) % _BLOCK.size]))
    if not blocks or any((block[0], block[1], block[-1]) != _MAGIC for block in blocks):
        raise RollboxError(f"{path} is not a UF2 file. Download the one that ends in .uf2.")

    pieces, expected, chips = {}, 0, set()
    for _, _, _, address, size, _, count, family, data, _ in blocks:
        chips.add(_CHIP_OF_FAMILY.get(family))
        if _CHIP_OF_FAMILY.get(family) == chip and 0 <= address - _FLASH_START < MOST_BYTES:
            pieces[address - _FLASH_START] = data[:size]
            expected = count
    if chip not in chips:
        meant_for = next((f"{other} chips" for other in chips if other), "another kind of chip")
        raise RollboxError(
            f"{path} is for {meant_for}, and this board has an {chip}. "
            "Download the image for this board."
        )
    if not pieces or len(pieces) != expected or len(content) % _BLOCK.size:
        raise RollboxError(f"{path} is incomplete. Download it again.")
    return Uf2(content[_BLOCK.size :] if blocks[0][7] == _ERRATUM_FAMILY else content, pieces)
