"""What a host asks of the store in a sync. Play needs none of it, so it is loaded only then."""

from rollbox_core.layout import FORMAT, SEGMENT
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


def acknowledge(store: Store, epoch: int, end: int, games: int, host_format: int = FORMAT) -> None:
    """A host has committed all that it could read of a summary's games.

    If it had to skip one, they all stay unsynced, and so are kept for when it has been updated.
    """
    state = store.log.state
    archive = state.archive
    if epoch != state.epoch or end > archive.end or not 0 <= games <= archive.games:
        raise StoreError(_MOVED_ON)
    skipped_one = host_format < FORMAT and archive.newer_end > archive.synced_end
    if end > archive.synced_end and not skipped_one:
        with store as log:
            log.record(SYNCED, pack(end, games))
