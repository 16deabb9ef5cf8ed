"""The parts of a backup: a device's files, by name."""

from rollbox_core.layout import SEGMENT, TABLE, WAITING, Extent

GAMES = "games-"
_SEALED = ("state", "headings", "preferences", "renames", "rules", "sittings")


def is_sealed(name: str) -> bool:
    if name.startswith(TABLE):
        return len(name) == len(TABLE) + 8 and not name[len(TABLE) :].strip("0123456789abcdef")
    return name in _SEALED or _is_numbered(name, WAITING)


def is_games(name: str) -> bool:
    return _is_numbered(name, GAMES)


def _is_numbered(name: str, start: str) -> bool:
    return name.startswith(start) and name != start and not name[len(start) :].strip("0123456789")


def games_parts(extent: Extent) -> "list[tuple[str, int]]":
    """The name and size of each, oldest first."""
    return [
        (GAMES + str(extent.file_at(at)), min(SEGMENT, extent.written - at))
        for at in range(extent.start, extent.written, SEGMENT)
    ]
