"""Changes to the present game that are too large for the journal, and so make a checkpoint."""

from rollbox_core.game import Setup
from rollbox_core.long_bytes import PIECE, LongBytes
from rollbox_core.moves import END, join
from rollbox_core.names import check_names
from rollbox_core.packing import pack_move, pack_setup
from rollbox_core.record_writer import MAX_MOVES
from rollbox_core.replay import moves_under
from rollbox_device.storage import checkpoint, saving
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.log import Log

if False:  # types only
    from collections.abc import Iterable

    from rollbox_core.moves import Move
    from rollbox_core.rules import Rules
    from rollbox_device.storage import Store

_OVERFLOW = "rewritten"  # a file for new moves that are too many for the heap, until they are saved


def rewrite(
    log: Log, moves: "Iterable[Move]", setup: "Setup | None", pad: "int | None", time: "int | None"
) -> None:
    state, present = log.state, log.state.present
    checkpoint.flush(log)
    try:
        packed = _packed(log, moves)
        if setup:
            present.setup = pack_setup(setup)
        state.open(present, packed)
        present.correction = ()
        if pad is not None:
            present.pad, present.dropped = pad, 0
        if state.game.over:
            present.pad = 0  # nobody is up
            state.file(time)
        checkpoint.save(log)
    finally:
        saving.remove_tree(log.folder.path(_OVERFLOW))


def reopen(log: Log) -> None:
    if not (log.state.blank and log.state.previous):
        raise StoreError("only the last game can be reopened, before the next has a move")
    checkpoint.flush(log)
    log.state.reopen()
    checkpoint.save(log)


def change_rules(store: "Store", rules: "Rules") -> None:
    """As if the game had begun under these. Refused if its turns would not stand as played."""
    setup = store.game.setup
    if rules != setup.rules:
        changed = Setup(rules, setup.players, setup.computers, setup.real_dice)
        store.rewrite(moves_under(changed, setup, store.moves()), changed)


def rename(store: "Store", seat: int, name: str) -> None:
    """From the start of the present game, and in no other. A seat is named in the setup or, if it
    came late, in the move that joined it."""
    names, setup = store.game.players[:], store.game.setup
    old, names[seat] = names[seat], name
    if old == name:
        return
    check_names(names)
    renamed = Setup(setup.rules, names[: len(setup.players)], setup.computers, setup.real_dice)
    was = join(old)
    store.rewrite((join(name) if move == was else move for move in store.moves()), renamed)


def _packed(log: Log, moves: "Iterable[Move]") -> LongBytes:
    """A piece that is as it was stays where it is, as all but the last do in an undo."""
    folder, old = log.folder, log.state.present.moves
    packed, piece, overflowed = LongBytes(), bytearray(), 0
    saving.remove_tree(folder.path(_OVERFLOW))
    for count, move in enumerate(moves):
        if count >= MAX_MOVES and move != END:
            raise StoreError(f"a game cannot have more than {MAX_MOVES} moves")
        piece.extend(pack_move(move))
        if len(piece) <= PIECE:
            continue
        if piece == old.read(packed.size, len(piece)):
            packed.refer(old.read, packed.size, len(piece))
        else:
            saving.append_making_room(log, _OVERFLOW, piece, for_play=True)
            packed.refer(folder.source(_OVERFLOW), overflowed, len(piece))
            overflowed += len(piece)
        piece = bytearray()
    packed.add(bytes(piece))
    return packed
