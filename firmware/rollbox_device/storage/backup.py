"""A backup is the store's own files, as they stand after a checkpoint."""

import os

from rollbox_core.layout import SEGMENT
from rollbox_core.parts import GAMES, games_parts, is_games, is_sealed
from rollbox_device.storage import Store
from rollbox_device.storage.archive_reading import read_archive
from rollbox_device.storage.files import StoreError

_CHANGED = "the device's data changed during the backup: try again"


def begin(store: Store) -> "tuple[int, list[tuple[str, int]]]":
    """A stamp for `read`, and the name and size of each part.

    The games come last: they only grow, so play may go on while they are read.
    """
    log = store.log
    if log.journal_size or log.state.archive.unwritten.size:
        store.make_checkpoint()
    folder = log.folder
    sealed = sorted(filter(is_sealed, os.listdir(folder.root)))
    sizes = [(name, folder.size(name)) for name in ["format"] + list(filter(folder.open, sealed))]
    return folder.changes, sizes + games_parts(log.state.archive)


def read(store: Store, stamp: object, name: str, offset: int, count: int) -> bytes:
    log = store.log
    archive = log.state.archive
    if is_games(name):
        position = (int(name[len(GAMES) :]) - archive.first_file) * SEGMENT
        if position < archive.start:
            raise StoreError(_CHANGED)
        return read_archive(log, position + offset, min(count, SEGMENT - offset))
    if name != "format" and not is_sealed(name):
        raise StoreError("a backup has no such part: update rollbox")
    if stamp != log.folder.changes:
        raise StoreError(_CHANGED)
    return log.folder.read(name, offset, count)
