"""A store's rare fresh starts: first use, the end of a restore, damage, and erasing.

Game numbers then start again in a new random epoch, so that no host takes a new game for an old.
"""

import os
from hashlib import sha256

from rollbox_core import const
from rollbox_core.game import Setup
from rollbox_core.games import GAMES
from rollbox_core.layout import FORMAT, SEGMENT
from rollbox_core.long_bytes import LongBytes
from rollbox_core.long_files import READY, STAGED, SUBFOLDERS, format_in
from rollbox_core.names import GUEST
from rollbox_core.packing import pack, pack_setup
from rollbox_core.rules import presets_of
from rollbox_core.totals import Totals
from rollbox_device.storage import checkpoint, crashes, files, saving, space
from rollbox_device.storage.log import Log
from rollbox_device.storage.mending import salvage
from rollbox_device.storage.state import Archive, SavedGame, State

_TYPICAL_RECORD = const(23)


def new_epoch(folder: files.Folder, *old: int) -> int:
    """Hashed, as urandom's bits are biased; with the board and old epochs, in case it is stuck."""
    digest = sha256(os.urandom(32) + pack(folder.board_id, *old)).digest()
    return int.from_bytes(digest[:4], "little")


def put_in_order(folder: files.Folder) -> None:
    """Finish a restore that was committed, discard one that was not, and settle the format."""
    ready = folder.root + READY
    if files.size_of(ready) is not None:
        saving.remove_tree(folder.root)
        saving.rename(ready, folder.root)
        folder.changes += 1
    found = format_in(folder.read)
    if found > FORMAT:
        folder.refusal = "the device's data is from newer firmware: update rollbox and install"
        return
    saving.remove_tree(folder.root + STAGED)
    make_folders(folder)
    if found < FORMAT:  # first, to shut out older firmware before it could misread anything
        saving.replace(folder, "format", (str(FORMAT).encode() + b"\n",))


def make_folders(folder: files.Folder) -> None:
    for path in [folder.root] + [folder.path(name) for name in SUBFOLDERS]:
        if files.size_of(path) is None:
            with files.writing:
                os.mkdir(path)


def blank_log(folder: files.Folder) -> Log:
    """In memory only."""
    saved = SavedGame(pack_setup(Setup(presets_of(GAMES[0])[0], [GUEST + "1"])), Totals())
    return Log(folder, State(Archive(folder), new_epoch(folder), saved), 0)


def recover(folder: files.Folder, log: "Log | None") -> Log:
    """A log to go on with. `log` is as much as could be read, if anything."""
    if folder.refusal:
        return blank_log(folder)
    if log:
        _carry_on(log)
        crashes.report_damage(folder, "some of the latest moves were lost")
        return log
    lost = files.size_of(folder.path("state")) is not None
    log = _create(folder)
    if lost:
        crashes.report_damage(folder, "the totals and the latest games were lost")
    return log


def _create(folder: files.Folder) -> Log:
    """A log for a folder without a usable state. Games that are in its archive stay there."""
    log = blank_log(folder)
    checkpoint.remove_old_journals(log)
    archive = log.state.archive
    archive.first_file = min(space.file_numbers(folder) or [0])
    archive.room = space.measure()[0]
    _adopt_files(log)
    checkpoint.save(log)
    return log


def _carry_on(log: Log) -> None:
    """After damage to the journal, whose lost part may have held games that a host has seen."""
    end = log.state.archive.end
    _adopt_files(log)
    log.state.epoch, log.state.last_number = new_epoch(log.folder, log.state.epoch), 0
    if log.state.archive.end == end:  # or else the files have those games already
        salvage(log)
    checkpoint.save(log)


def _adopt_files(log: Log) -> None:
    """If the files hold more than the archive knows of, believe the files."""
    archive, last = log.state.archive, max(space.file_numbers(log.folder) or [0])
    end = (last - archive.first_file) * SEGMENT + log.folder.size(f"games/{last}")
    if end > archive.end:
        archive.games += (end - archive.end) // _TYPICAL_RECORD + 1
        archive.end, archive.unwritten = end, LongBytes()


def erase(log: Log) -> None:
    """Forget the totals and every game that is over. Those under way go on."""
    old, archive = log.state, Archive(log.folder)
    # Past the old files, so that they are as good as gone once the state is saved.
    archive.first_file = old.archive.file_at(old.archive.end) + 1
    archive.room = space.measure()[0]
    saved = SavedGame(old.present.setup, Totals()) if old.game.over else old.present
    saved.before = Totals()
    log.state = State(archive, new_epoch(log.folder, old.epoch), saved)
    log.state.last_setups, log.state.tables = old.last_setups, old.tables_now()
    log.state.waiting = {name: Totals().pack() for name in old.waiting}
    checkpoint.save(log)
    space.remove_dropped(log)
    for name in ("headings", "position", "sittings"):
        saving.remove_tree(log.folder.path(name))
    archive.headings, archive.saved_headings = [], 0
