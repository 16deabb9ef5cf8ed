"""Reading a saved game, from the state or from the file in which it waits."""

from rollbox_core.games import kind_named
from rollbox_core.layout import FORMAT, WAITING
from rollbox_core.long_files import LongReader
from rollbox_core.packing import Reader
from rollbox_core.totals import read_totals
from rollbox_device.storage.files import Folder
from rollbox_device.storage.state import SavedGame


def waiting_file(game: str) -> str:
    return WAITING + str(kind_named(game).number)


def read_waiting(folder: Folder, game: str) -> "SavedGame | None":
    """None if it is damaged."""
    packed = folder.open(waiting_file(game))
    return read_game(LongReader(packed)) if packed else None


def read_game(reader: LongReader, version: int = FORMAT) -> SavedGame:
    saved = SavedGame(reader.blob(), reader.long_blob() if version > 1 else read_totals(reader))
    saved.epoch, saved.number, saved.revision = reader.number(), reader.number(), reader.number()
    saved.time, saved.moves = read_time(reader), reader.long_blob()
    marks = reader.number() if version > 1 else 0
    saved.won_earlier, saved.replaced = bool(marks & 1), bool(marks & 2)
    if marks & 4:  # and not by the version, since a waiting game stays as format 2 wrote it
        saved.unpack_pads(reader.blob())
    return saved


def read_time(reader: Reader) -> "int | None":
    time = reader.number()
    return time - 1 if time else None
