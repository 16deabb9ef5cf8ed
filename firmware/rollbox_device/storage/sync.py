"""What a host asks of the store in a sync. Play needs none of it, so it is loaded only then."""

from rollbox_core.packing import pack
from rollbox_device.storage import Store
from rollbox_device.storage.archive_reading import read_archive
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.log import SYNCED
from rollbox_device.storage.saved_games import read_waiting

_MOVED_ON = "the device's games changed meanwhile: sync again"


def summary(store: Store) -> dict[str, int]:
    state = store.log.state
    archive = state.archive
    return {
        "epoch": state.epoch,
        "start": archive.start,
        "end": archive.end,
        "games": archive.games,
        "unsynced": store.unsynced,
    }


def reopened(store: Store) -> list[tuple[int, int]]:
    """The ids of the games that are in the archive, and yet under way again."""
    state = store.log.state
    games = [state.present if state.under_way else None]
    games += [read_waiting(store.log.folder, name) for name in store.waiting]
    return [(saved.epoch, saved.number) for saved in games if saved and saved.number]


def headings(store: Store) -> bytes:
    return pack(*store.log.state.archive.headings)


def sittings(store: Store) -> bytes:
    """The rows of the file `sittings`."""
    return store.log.folder.load("sittings")


def read(store: Store, epoch: int, position: int, count: int) -> bytes:
    state = store.log.state
    if epoch != state.epoch or position < state.archive.start:
        raise StoreError(_MOVED_ON)
    return read_archive(store.log, position, count)


def acknowledge(store: Store, epoch: int, end: int, games: int) -> None:
    """A host has committed all that it could read of a summary's games."""
    state = store.log.state
    archive = state.archive
    if epoch != state.epoch or end > archive.end or not 0 <= games <= archive.games:
        raise StoreError(_MOVED_ON)
    if end > archive.synced_end:
        with store as log:
            log.record(SYNCED, pack(end, games))
