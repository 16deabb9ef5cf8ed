"""Putting a backup in place of the store: staged beside it, checked, and then one rename."""

from rollbox_core import checking, const, parts
from rollbox_core.errors import Refused
from rollbox_core.long_files import READY, STAGED
from rollbox_device.storage import Store, checkpoint, files, opening, saving, space
from rollbox_device.storage.epochs import make_folders, new_epoch
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.log import Log

_STAGING_BLOCKS = const(18)  # three folders, and the unused end of each file's last block


def _make_room(log: Log, size: int) -> None:
    """Drop as many synced games as it takes, and none if that would not be enough."""
    archive = log.state.archive
    saving.remove_tree(log.folder.root + STAGED)
    lacking = size // space.BLOCK + _STAGING_BLOCKS - space.measure()[1]
    drops = (lacking + space.SEGMENT_BLOCKS - 1) // space.SEGMENT_BLOCKS
    if drops >= archive.files_up_to(min(archive.synced_end, archive.written) + 1) and drops > 0:
        raise StoreError(
            "the backup does not fit beside the device's games: sync or erase them first,"
            " or use a board with more flash"
        )
    for _ in range(drops):
        space.drop_oldest(log)


class Restore:
    """Takes a backup part by part. Until `commit`, the store is as it was, but for room.

    To make that for `size` bytes, games that have been synced may be dropped at the start.
    """

    def __init__(self, store: Store, size: int) -> None:
        with store as log:
            _make_room(log, size)
        self._store = store
        self._folder = log.folder
        self._staged = files.Folder(log.folder.root + STAGED)
        self._missing = size
        self._sizes: dict[str, int] = {}

    def write(self, name: str, offset: int, data: bytes) -> None:
        checking.check_name(name)
        size = self._sizes.get(name, 0)
        if offset + len(data) <= size:
            return
        if offset != size or len(data) > self._missing:
            raise StoreError("the backup arrived out of order: restore again")
        try:
            if not self._sizes:
                make_folders(self._staged)
            files.append(self._path(name), data)
        except OSError as error:
            self.close()
            raise StoreError(files.explain(error))
        self._sizes[name] = size + len(data)
        self._missing -= len(data)

    def commit(self) -> None:
        """Reload the store next, once this object has gone: its code holds 20 KB of heap."""
        try:
            self._prepare()
            saving.rename(self._staged.root, self._folder.root + READY)
        except OSError as error:
            raise StoreError(files.explain(error))
        finally:
            self.close()

    def _path(self, part: str) -> str:
        return self._staged.path(part.replace(parts.GAMES, "games/"))

    def _read(self, part: str, offset: int, count: int) -> bytes:
        return files.read(self._path(part), offset, count)

    def _prepare(self) -> None:
        if self._missing:
            raise StoreError("only part of the backup arrived: restore again")
        checking.check(self._sizes, self._read)
        try:
            log = opening.read_checkpoint(self._staged)
        except Refused:
            raise checking.bad_part("state")
        state, archive = log.state, log.state.archive
        archive.room = space.room_for(archive.end - archive.start)
        state.epoch = new_epoch(self._folder, state.epoch, self._store.log.state.epoch)
        state.last_number = 0
        for saved in (state.present, state.previous):
            if saved and saved.number:
                saved.leap(state.epoch)
        saving.seal(self._staged, "state", *checkpoint.pack_state(log, log.journal))

    def close(self) -> None:
        """Discard whatever is staged."""
        self._sizes = {}
        saving.remove_tree(self._staged.root)
