"""Checking a backup's parts, so that a bad one is refused before a device makes room for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from rollbox.base.errors import RollboxError
from rollbox_core import layout
from rollbox_core.checking import bad_part, check
from rollbox_core.errors import Refused
from rollbox_core.long_files import format_in
from rollbox_core.packing import Damaged
from rollbox_core.parts import games_parts
from rollbox_core.scanner import Scanner


@dataclass(frozen=True)
class Contents:
    flash_format: int
    archive_bytes: int
    damaged_bytes: int
    """Of the archive. A device backs up what it has, so these cost only the games they touch."""


def check_parts(parts: Mapping[str, bytes]) -> Contents:
    """The device's own check, and then one of every game. Raises RollboxError, naming the part."""

    def read(name: str, offset: int, count: int) -> bytes:
        return parts.get(name, b"")[offset : offset + count]

    sizes = {name: len(data) for name, data in parts.items()}
    try:
        extent = check(sizes, read)
        span = layout.whole_copy(read, "headings", sizes.get("headings", 0)) or (0, 0)
        scanner = Scanner(read("headings", *span), extent.start, extent.end)
    except Damaged:
        raise RollboxError(str(bad_part("headings"))) from None
    except Refused as refusal:
        raise RollboxError(str(refusal)) from None
    unwritten = extent.unwritten.read(0, extent.unwritten.size)
    scanner.feed(b"".join(parts[name] for name, _ in games_parts(extent)) + unwritten)
    damaged = sum(length for _, length in scanner.damage)
    return Contents(format_in(read), extent.end - extent.start, damaged)
