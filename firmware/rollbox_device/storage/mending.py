"""Getting what can be had from a damaged journal."""

from binascii import crc32

from rollbox_core import const
from rollbox_core.errors import Refused
from rollbox_core.layout import SEALED_CRC
from rollbox_core.packing import Damaged, Reader, pack
from rollbox_device.storage.log import MOVES, PAD, START, SYNCED, Log
from rollbox_device.storage.opening import entry_at, unpack_event

if False:  # types only
    from rollbox_device.storage.opening import Event

_POLYNOMIAL = 0xEDB88320
_CRC_SIZE = const(4)
_SHORTEST_SETUP_ENTRY = const(11)


def mend(journal: bytes, start: int) -> "tuple[Event, int]":
    """As `entry_at`, for an entry with one wrong byte: its CRC-32 is enough to put that right."""
    # If the damage is to the length, some other length gives an event that matches its CRC.
    for length in range(1, len(journal) - start):
        first = start + len(pack(length))
        end = first + length + _CRC_SIZE
        if end <= len(journal) and crc32(journal[first:end]) == SEALED_CRC:
            return unpack_event(journal[first : first + length]), end
    reader = Reader(journal, start)
    sealed = bytearray(reader.take(reader.number() + _CRC_SIZE))
    _correct(sealed)
    return unpack_event(bytes(sealed[:-_CRC_SIZE])), reader.at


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


def salvage(log: Log) -> None:
    """Play the games that began after damage which could not be mended."""
    try:
        for game in _later_games(log):
            for event in game:
                log.apply(*event)
    except Refused:
        pass


def _later_games(log: Log) -> "list[list[Event]]":
    """Without those that a host already has, since they would come to it again under new ids."""
    journal = log.folder.read(f"journal/{log.journal}", 0, -1)
    games: list[list[Event]] = []
    game: list[Event] = []  # empty while the moves are those of a game that has lost some
    setup, at, lost = log.state.present.setup, log.journal_size + 1, 1
    while at < len(journal):
        try:
            event, at = entry_at(journal, at, log.format)
        except Damaged:
            at, lost = at + 1, lost + 1
            continue
        if lost >= _SHORTEST_SETUP_ENTRY:  # "the same again" may now mean other players
            setup = b""
        if lost:
            game, lost = [], 0
        kind, body, time = event
        if kind == START and (body or setup):
            setup = body or setup
            game = [(START, setup, time)]
        elif kind in (MOVES, PAD) and game:
            game.append(event)
        else:
            games = [] if kind == SYNCED else games
            continue
        if not games or games[-1] is not game:
            games.append(game)
    return games
