"""Replacing and removing files. Each changes all at once or not at all.

littlefs commits whatever was written when a file is closed, even by an exception, so no file that
matters is ever opened "wb": it is replaced by a rename.
"""

import os
from binascii import crc32

from rollbox_core import const, layout
from rollbox_core.long_bytes import PIECE, LongBytes
from rollbox_device.storage import files
from rollbox_device.storage.files import Folder, size_of, writing

if False:  # types only
    from collections.abc import Iterable, Iterator, Sequence

    from rollbox_core.packing import Bytes
    from rollbox_device.storage.log import Log

_DIRECTORY = const(0x4000)


def rename(old: str, new: str) -> None:
    with writing:
        os.rename(old, new)


def remove_tree(path: str) -> None:
    """A file, or a folder with all that is in it, if it is there."""
    if size_of(path) is None:
        return
    is_folder = os.stat(path)[0] & _DIRECTORY
    for name in os.listdir(path) if is_folder else ():
        remove_tree(path + "/" + name)
    with writing:
        (os.rmdir if is_folder else os.remove)(path)


def seal(folder: Folder, name: str, *pieces: "Bytes | LongBytes") -> None:
    """Write a sealed file. Long pieces are read from there from now on."""
    replace(folder, name, _with_checksums(pieces, layout.copies_of(name)))
    offset = 0
    for piece in pieces:
        if isinstance(piece, LongBytes):
            piece.moved_to(folder.source(name), offset)
        offset += piece.size if isinstance(piece, LongBytes) else len(piece)


def seal_making_room(
    log: "Log", name: str, pieces: "Sequence[Bytes | LongBytes]", for_play: bool = False
) -> None:
    """Only synced games make way for the file, unless it is needed `for_play` to go on."""
    while True:
        try:
            return seal(log.folder, name, *pieces)
        except OSError as error:
            _make_room(log, error, for_play)


def append_making_room(log: "Log", name: str, data: "Bytes", for_play: bool = False) -> None:
    while True:
        try:
            return files.append(log.folder.path(name), data)
        except OSError as error:
            _make_room(log, error, for_play)


def _make_room(log: "Log", error: OSError, for_play: bool) -> None:
    from rollbox_device.storage import space

    space.make_room(log, error, for_play)


def replace(folder: Folder, name: str, pieces: "Iterable[Bytes]") -> None:
    folder.changes += 1
    draft = folder.path("draft")
    with writing, open(draft, "wb") as file:
        for piece in pieces:
            file.write(piece)
    rename(draft, folder.path(name))


def _with_checksums(pieces: "Iterable[Bytes | LongBytes]", copies: int) -> "Iterator[Bytes]":
    for _ in range(copies):
        crc = 0
        for piece in pieces:
            for at in range(0, piece.size, PIECE) if isinstance(piece, LongBytes) else (0,):
                data = piece.read(at, PIECE) if isinstance(piece, LongBytes) else piece
                crc = crc32(data, crc)
                yield data
        yield crc.to_bytes(4, "little")
