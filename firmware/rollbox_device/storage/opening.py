"""Reading a store at start-up: its checkpoint, in any format, and then its journal."""

import json

from rollbox_core import const, settings
from rollbox_core.errors import Refused
from rollbox_core.games import new_game
from rollbox_core.layout import FORMAT
from rollbox_core.long_bytes import LongBytes
from rollbox_core.long_files import READY, STAGED, SUBFOLDERS, LongReader, format_in, read_front
from rollbox_core.packing import Damaged, Reader, checksum, unpack_setup
from rollbox_core.totals import read_totals
from rollbox_device.storage import files, position
from rollbox_device.storage.log import TIMED, Log
from rollbox_device.storage.saved_games import read_game, read_time
from rollbox_device.storage.state import Archive, SavedGame, State

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.game import Game
    from rollbox_core.settings import Settings

    Event = tuple[int, bytes, int | None]  # as Log.apply takes it: a kind, a body and a time
    Warn = Callable[[], None] | None

_LONG_GAME = const(2000)  # bytes: a thousand moves or so


def open_folder(folder: files.Folder) -> None:
    """Nearly always it is in order, and start-up need not load the code that writes."""
    restoring = [end for end in (STAGED, READY) if files.size_of(folder.root + end) is not None]
    found = 0 if restoring else format_in(folder.read)
    if found != FORMAT or None in [files.size_of(folder.path(sub)) for sub in SUBFOLDERS]:
        from rollbox_device.storage import epochs

        epochs.put_in_order(folder)


def read_settings(folder: files.Folder) -> "Settings":
    preferences = folder.load("preferences")
    return settings.validated(json.loads(Reader(preferences).text()) if preferences else {})


def read_log(folder: files.Folder, warn: "Warn") -> "tuple[Log | None, bool]":
    """As much as can be read, and whether that is all. `warn` is called before a long replay."""
    log = None
    try:
        log = read_checkpoint(folder, warn)
        mended = _catch_up(log)
    except Refused:
        return log, False
    if mended or log.format < FORMAT:
        from rollbox_device.storage import checkpoint, crashes

        checkpoint.make(log)
        if mended:
            crashes.report_damage(folder, "it has been mended, and nothing was lost")
    return log, True


def _catch_up(log: Log) -> bool:
    """Apply the journal, and say whether any of it had to be mended.

    Raises Refused at damage that cannot be, with all before it applied and counted in its size.
    """
    name, mended = f"journal/{log.journal}", False
    size = log.folder.size(name)
    journal = log.folder.read(name, 0, size)
    while log.journal_size < size:
        try:
            event, end = entry_at(journal, log.journal_size, log.format)
        except Damaged:
            from rollbox_device.storage.mending import mend

            event, end = mend(journal, log.journal_size)
            mended = True
        log.apply(*event)
        log.journal_size = end
    return mended


def entry_at(journal: bytes, start: int, format: int) -> "tuple[Event, int]":
    """The event, and where the next entry begins. Raises Damaged unless a whole one starts here."""
    reader, check_size = Reader(journal, start), 4 if format > 2 else 2
    event = reader.blob()
    if not event or reader.take(check_size) != checksum(event)[:check_size]:
        raise Damaged
    return unpack_event(event), reader.at


def unpack_event(event: bytes) -> "Event":
    reader = Reader(event)
    kind = reader.number()
    time = reader.number() if kind & TIMED else None
    return kind & ~TIMED, reader.rest(), time


def read_checkpoint(folder: files.Folder, warn: "Warn" = None) -> Log:
    reader, archive = LongReader(folder.open("state") or LongBytes()), Archive(folder)
    number = reader.number
    version, journal = read_front(reader, archive)
    archive.games, archive.room = number(), number()
    archive.synced_end, archive.synced_games = number(), number()
    epoch, last_number = number(), number()
    won_at, tables = None, []
    if version == 2:
        number()  # which nothing uses now
    if version > 1:
        won_at = read_time(reader)
        tables = [reader.blob() for _ in range(number())]
        kinds = [(reader.text(), reader.blob(), reader.blob()) for _ in range(number())]
    else:  # which remembered the setup of one kind of game
        setup = reader.blob()
        kinds = [(unpack_setup(setup).rules.game, setup, b"")] if setup else []
    saved = read_game(reader, version)
    game, count = _resume(folder, (epoch, journal), saved, warn)
    state = State(archive, epoch, saved, (game, read_totals(reader), count))
    state.previous = read_game(reader, version) if reader.more() else None
    state.last_number, state.tables, state.won_at = last_number, tables, won_at
    for name, setup, share in kinds:
        if name != state.game.rules.game:
            state.last_setups[name] = setup
        if share:
            state.waiting[name] = share
    return Log(folder, state, journal, version)


def _resume(
    folder: files.Folder, checkpoint: tuple[int, int], saved: SavedGame, warn: "Warn"
) -> "tuple[Game, int]":
    """The game after its moves, and how many those are."""
    setup = unpack_setup(saved.setup)
    game = new_game(setup)
    count = position.restore(folder, checkpoint, game)
    if count:
        return game, count
    if warn and saved.moves.size > _LONG_GAME:
        warn()
    for move in saved.moves.moves():
        game.play(move)
        count += 1
    return game, count
