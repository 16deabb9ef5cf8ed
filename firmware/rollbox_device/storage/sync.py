"""What a host asks of the store in a sync. Play needs none of it, so it is loaded only then."""

from rollbox_core.layout import SEGMENT
from rollbox_core.packing import pack
from rollbox_device.storage import Store
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.log import SYNCED, Log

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
    games += [store.waiting_game(name) for name in store.waiting]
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


def read_archive(log: Log, position: int, count: int) -> bytes:
    """Bytes that have gone missing read as zeros, which a scanner reports as damage."""
    archive = log.state.archive
    stop, written, data = min(position + count, archive.end), archive.written, b""
    while position < min(stop, written):
        offset = position % SEGMENT
        wanted = min(stop - position, written - position, SEGMENT - offset)
        piece = log.folder.read(f"games/{archive.file_at(position)}", offset, wanted)
        data += piece + bytes(wanted - len(piece))
        position += wanted
    if position < stop:
        data += archive.unwritten.read(position - written, stop - position)
    return data


def acknowledge(store: Store, epoch: int, end: int, games: int) -> None:
    """A host has committed all that it could read of a summary's games."""
    state = store.log.state
    archive = state.archive
    if epoch != state.epoch or end > archive.end or not 0 <= games <= archive.games:
        raise StoreError(_MOVED_ON)
    if end > archive.synced_end:
        with store as log:
            log.record(SYNCED, pack(end, games))
