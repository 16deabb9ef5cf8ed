"""Putting a game aside, and taking it up again. One of each kind can wait.

A waiting game has a file of its own, so that it costs no heap and no checkpoint writes it again.
The file means nothing until the state lists it, and so a switch happens in the state's one rename.

The totals go on counting a waiting game's moves. To undo one of those later, it must be possible
to take them out again, so the state keeps the game's share: the faces that it threw, and the
records of its kind as they stood before it. No other game can change those while it waits.
"""

from rollbox_core.games import kind_named
from rollbox_core.packing import Reader
from rollbox_core.totals import Totals, has_top_ten, read_totals
from rollbox_device.storage import checkpoint, crashes, saving
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.log import Log
from rollbox_device.storage.saved_games import read_waiting, waiting_file
from rollbox_device.storage.state import SavedGame, State


def switch(log: Log, name: str, setup: bytes, time: "int | None") -> None:
    """Turn to another kind of game: a new one with this setup, or with none, the waiting one.

    If the waiting game is damaged, its table starts again. A game that was replaced by one with
    no move yet is the one that waits.
    """
    state, whole = log.state, True
    if not setup and name not in state.waiting:
        raise StoreError(f"no game of {name} is waiting")
    checkpoint.flush(log)
    if state.replaced:
        state.reopen()
    if state.under_way or state.present.pad:
        _put_aside(log)
    state.previous = None  # its totals know nothing of the game that is put aside or taken up
    if name in state.waiting:
        whole = _take_up(log, name)
        if setup:
            state.start(setup, time)
    else:
        state.turn_to(SavedGame(setup, state.totals))
    checkpoint.save(log)
    saving.remove_tree(log.folder.path(waiting_file(name)))
    if not whole:
        crashes.report_damage(log.folder, "the waiting game is lost")


def rough_moves(log: Log, name: str) -> int:
    """How long the waiting game is, going by its file: a move takes about two bytes."""
    return log.folder.size(waiting_file(name)) // 2


def _put_aside(log: Log) -> None:
    state = log.state
    saved, name = state.present, state.game.rules.game
    before, share = saved.totals_before(), Totals()
    share.faces = [now - then for now, then in zip(state.totals.faces, before.faces)]
    _copy_records(name, before, share)
    saved.before = Totals()
    saving.seal_making_room(log, waiting_file(name), checkpoint.pack_game(saved), True)
    state.waiting[name] = share.pack()


def _take_up(log: Log, name: str) -> bool:
    state = log.state
    found = read_waiting(log.folder, name)
    saved = found or SavedGame(state.last_setups[name], Totals())
    if saved.number and saved.epoch != state.epoch:  # it may have waited through a restore
        saved.leap(state.epoch)
    saved.before = _totals_without(state, name)
    state.turn_to(saved)
    return bool(found)


def _totals_without(state: State, name: str) -> Totals:
    share, totals = read_totals(Reader(state.waiting.pop(name))), state.totals.copy()
    totals.faces = [now - own for now, own in zip(totals.faces, share.faces)]
    _copy_records(name, share, totals)
    return totals


def _copy_records(name: str, source: Totals, target: Totals) -> None:
    """Those that a game of this kind can change before it is finished."""
    if has_top_ten(kind_named(name)):
        target.turns, target.points, target.top_ten = source.turns, source.points, source.top_ten
    others = [bests for bests in target.bests if bests.game != name]
    target.bests = [bests for bests in source.bests if bests.game == name] + others
