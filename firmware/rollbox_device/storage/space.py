"""How the flash is shared out, in blocks. When it is full, the oldest games make way."""

import os

from rollbox_core import const
from rollbox_core.layout import SEGMENT
from rollbox_core.packing import pack
from rollbox_device.storage import files, saving
from rollbox_device.storage.log import DROPPED, Log

BLOCK = 4096
SEGMENT_BLOCKS = 4
SLOT_BLOCKS = 57  # the most that one firmware may take

# Two slots, the root folder and two blocks to spare. The second slot is empty but during an
# update, and meanwhile its room serves test mode and a restore.
_CODE = 2 * SLOT_BLOCKS + 4
# Eight advice tables 16, three folders 6, and 5 for the state and the other small files.
_OTHER_DATA = const(27)
# What must really be free for play to go on: a draft, a copied block, a folder splitting.
_WORKING = const(6)


def measure() -> tuple[int, int]:
    """(How many archive files this board may hold, how many blocks are spare right now.)

    littlefs is slow to answer, so ask rarely.
    """
    figures = os.statvfs(".")
    total, free = int(figures[2]), int(figures[3])
    if not 0 <= free <= total:  # the count wraps on a full disk
        free = 0
    listing = total // 64  # the archive's folder grows with its files
    return max(1, (total - _CODE - _OTHER_DATA - listing) // SEGMENT_BLOCKS), free - _WORKING


def room_for(archive_bytes: int) -> int:
    """How many files of games this board may hold, provided that this many bytes fit in them."""
    room = measure()[0]
    if archive_bytes > room * SEGMENT:
        raise files.StoreError("the backup holds more games than this board can: use a larger one")
    return room


def make_room(log: Log, error: OSError, even_unsynced: bool) -> None:
    """Raises the error again if there is none to be made, or if that is not the trouble."""
    archive = log.state.archive
    saving.remove_tree(log.folder.path("draft"))
    if error.errno != files.NO_SPACE or not drop_oldest(log, even_unsynced):
        raise error
    archive.room = max(1, archive.files_up_to(archive.end))


def drop_oldest(log: Log, even_unsynced: bool = False) -> bool:
    """Give up one full file of games, if there is one. Synced games are always the oldest."""
    archive = log.state.archive
    start = archive.start + SEGMENT
    if start > archive.written or (start > archive.synced_end and not even_unsynced):
        return False
    log.record(DROPPED, pack(start))
    remove_dropped(log)
    return True


def file_numbers(folder: files.Folder) -> list[int]:
    return [int(name) for name in os.listdir(folder.path("games")) if name.isdigit()]


def remove_dropped(log: Log) -> None:
    archive = log.state.archive
    for number in file_numbers(log.folder):
        if number < archive.file_at(archive.start):
            saving.remove_tree(log.folder.path(f"games/{number}"))
