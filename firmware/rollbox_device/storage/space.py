"""How the flash is shared out, in blocks. Asking littlefs is slow, so it is done rarely."""

import os

from rollbox_core import const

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
    """(How many archive files this board may hold, how many blocks are spare right now.)"""
    figures = os.statvfs(".")
    total, free = int(figures[2]), int(figures[3])
    if not 0 <= free <= total:  # the count wraps on a full disk
        free = 0
    listing = total // 64  # the archive's folder grows with its files
    return max(1, (total - _CODE - _OTHER_DATA - listing) // SEGMENT_BLOCKS), free - _WORKING
