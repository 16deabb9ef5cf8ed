"""Whether the parts of a backup make a whole store. Host and device both check, with this code."""

from rollbox_core import layout
from rollbox_core.errors import Refused
from rollbox_core.layout import SEGMENT, Extent
from rollbox_core.long_bytes import LongBytes, source_of
from rollbox_core.long_files import LongReader, format_in, read_front
from rollbox_core.packing import Damaged
from rollbox_core.parts import games_parts, is_games, is_sealed


def check_name(name: str) -> None:
    if not (name == "format" or is_sealed(name) or is_games(name)):
        raise Refused(f"the backup holds an unknown part, {name[:24]!r}: use another")


def check_format(number: int) -> None:
    if number > layout.FORMAT:
        raise Refused("the backup is from newer firmware: update rollbox and the device")


def bad_part(name: str) -> Refused:
    return Refused(f"the backup's part {name[:24]!r} is missing or damaged: use another")


def check(sizes: dict[str, int], read: "layout.Read") -> Extent:
    """Refuse parts that do not make a whole store, naming one. The games are not looked into."""
    number = format_in(read)
    check_format(number)
    if not number:
        raise bad_part("format")
    for name in sorted(sizes):
        check_name(name)
        if is_sealed(name) and not layout.whole_copy(read, name, sizes[name]):
            raise bad_part(name)
    extent, span = Extent(), layout.whole_copy(read, "state", sizes.get("state", 0)) or (0, 0)
    try:
        read_front(LongReader(LongBytes().refer(source_of(read, "state"), *span)), extent)
    except Damaged:
        raise bad_part("state")
    if not 0 <= extent.written - extent.start <= SEGMENT * (len(sizes) + 1000):
        raise bad_part("state")  # and do not list the endless parts that it asks for
    wanted = dict(games_parts(extent))
    for name in sorted(sizes) + sorted(wanted):
        if is_games(name) and sizes.get(name) != wanted.get(name):
            raise bad_part(name)
    return extent
