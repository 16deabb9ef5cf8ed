"""Making a checkpoint: games that are over go into the archive's files, and the state is replaced.

opening.py reads what this writes.
"""

import os
import struct

from rollbox_core import const
from rollbox_core.layout import FORMAT, SEGMENT, SITTING_ROW
from rollbox_core.long_bytes import PIECE, LongBytes
from rollbox_core.packing import pack
from rollbox_device.storage import saving, space
from rollbox_device.storage.log import Log

if False:  # types only
    from rollbox_device.storage.state import SavedGame

_QUICK_TO_REPLAY = const(40)  # moves
_MAX_SITTINGS_BYTES = const(2000)  # 250 rows, and with their second copy, one block


def make(log: Log) -> None:
    flush(log)
    save(log)


def make_half(log: Log) -> None:
    """About one erase."""
    if log.state.archive.unwritten.size:
        flush(log)
    else:
        make(log)


def flush(log: Log) -> None:
    """Move the games that only the journal holds into the archive's files.

    Safe to repeat: a file's size says how far the last try got.
    """
    archive = log.state.archive
    held = archive.files_up_to(archive.written)
    if archive.files_up_to(archive.end) > held:
        space.remove_dropped(log)
        allowed, spare = space.measure()
        archive.room = max(1, min(allowed, held + spare // space.SEGMENT_BLOCKS))
        while archive.files_up_to(archive.end) > archive.room and space.drop_oldest(log, True):
            pass
    _save_headings(log)
    while archive.unwritten.size:
        unwritten, offset = archive.unwritten, archive.written % SEGMENT
        name = f"games/{archive.file_at(archive.written)}"
        count, done = min(unwritten.size, SEGMENT - offset), log.folder.size(name) - offset
        while done < count:
            # Zeros stand in for an end that the file has lost: later games keep their places.
            size = min(PIECE, -done if done < 0 else count - done)
            data = bytes(size) if done < 0 else unwritten.read(done, size)
            saving.append_making_room(log, name, data, for_play=True)
            done += size
        archive.unwritten = LongBytes().refer(unwritten.read, count, unwritten.size - count)


def save(log: Log) -> None:
    """Write the state. Any unwritten games go with it, so that both are saved or neither.

    It names a new journal, so an old one can never be applied twice.
    """
    _save_headings(log)
    while True:  # packed afresh each time, since making room changes it
        try:
            saving.seal(log.folder, "state", *pack_state(log, log.journal + 1))
            break
        except OSError as error:
            space.make_room(log, error, True)
    log.journal, log.journal_size, log.format = log.journal + 1, 0, FORMAT
    log.position_due = log.state.move_count > _QUICK_TO_REPLAY
    remove_old_journals(log)


def pack_state(log: Log, journal: int) -> "list[bytes | LongBytes]":
    state, archive = log.state, log.state.archive
    out = pack(archive.first_file, archive.start, archive.end, archive.games, archive.room)
    out += pack(archive.synced_end, archive.synced_games, state.epoch, state.last_number)
    out += pack(_packed_time(state.won_at), len(state.tables), *state.tables)
    out += pack(len(state.last_setups))
    for name, setup in state.last_setups.items():
        out += pack(name, setup, state.waiting.get(name, b""))
    front = bytes(FORMAT - 1) + pack(journal, archive.unwritten.size)
    pieces: list[bytes | LongBytes] = [front, archive.unwritten]
    pieces += [out] + pack_game(state.present) + [state.totals.pack()]
    return pieces + pack_game(state.previous) if state.previous else pieces


def pack_game(saved: "SavedGame") -> "list[bytes | LongBytes]":
    before = saved.before if isinstance(saved.before, LongBytes) else saved.before.pack()
    size = before.size if isinstance(before, LongBytes) else len(before)
    time = _packed_time(saved.time)
    marks = saved.won_earlier + 2 * saved.replaced + 4  # 4: the amounts on the pads follow
    fields = pack(saved.epoch, saved.number, saved.revision, time, saved.moves.size)
    return [pack(saved.setup, size), before, fields, saved.moves, pack(marks, saved.pack_pads())]


def _packed_time(time: "int | None") -> int:
    return 0 if time is None else time + 1


def _save_headings(log: Log) -> None:
    archive = log.state.archive
    if len(archive.headings) != archive.saved_headings:
        saving.seal_making_room(log, "headings", [pack(*archive.headings)], True)
        archive.saved_headings = len(archive.headings)


def note_sitting(log: Log) -> None:
    """Add a row to the file `sittings`, unless the last sitting finished no game."""
    row = struct.pack(SITTING_ROW, log.state.epoch, log.state.last_number + 1)
    rows = log.folder.load("sittings")
    if not rows.endswith(row):
        saving.seal_making_room(
            log, "sittings", [rows[len(row) - _MAX_SITTINGS_BYTES :], row], True
        )


def remove_old_journals(log: Log) -> None:
    for name in os.listdir(log.folder.path("journal")):
        if name != str(log.journal):
            saving.remove_tree(log.folder.path("journal/" + name))
