"""Reading the archive's bytes, for a sync or a backup."""

from rollbox_core.layout import SEGMENT
from rollbox_device.storage.log import Log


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
