"""What a player and a host do to a store. Runs on CPython too, and the tests use it."""

from rollbox_core import moves, wire
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.layout import table_name
from rollbox_core.packing import pack
from rollbox_core.scanner import Scanner
from rollbox_device.storage import backup, corrections, saved_rules, sync, table_saving
from rollbox_device.storage.restore import Restore

if False:  # types only
    from random import Random
    from typing import Any

    from rollbox_core.kind import Value
    from rollbox_core.long_bytes import LongBytes
    from rollbox_core.moves import Move
    from rollbox_core.record import Record
    from rollbox_core.rules import Rules
    from rollbox_device.storage import Store

NAMES = ["Alexandra", "Bartholomew", "Zoë", "José", "Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
SOLO = Setup(preset("drop-dead"), ["Christabelle"])
FOUR = Setup(preset("classic"), NAMES[:4])
# The longest names there are, so that a few games fill a lot of flash.
WIDE = Setup(preset("drop-dead"), [chr(0x1F400 + seat) * 12 for seat in range(10)], real_dice=True)


def next_moves(game: "Any", random: "Random") -> "list[Move]":
    """What one press would save: a throw, a keep and a throw, or a keep and a bank."""
    if game.setup.real_dice:
        least = 0 if game.rules.game == "drop-dead" else game.least_bank()
        return [moves.points(max(least, random.randint(7, 30) * 50))]
    count, chosen = game.turn.dice, []
    if game.rules.game != "drop-dead" and game.offer:
        points, faces = game.scorer.keeps(game.offer)[0]
        chosen.append(moves.keep(faces))
        count = count - len(faces) or game.dice
        enough = game.turn.points + points >= max(350, game.least_bank())
        if enough and count < game.dice and not game.must_throw_on():
            return chosen + [moves.BANK]
    return chosen + [moves.throw([random.randint(1, 6) for _ in range(count)])]


def idle(store: "Store") -> None:
    """Do the chores of a quiet moment."""
    for _ in range(1000):
        if not store.step():
            return
    raise AssertionError("the chores never end")


def play_game(store: "Store", setup: Setup, random: "Random") -> int:
    """Returns how many times it saved."""
    store.start(setup)
    saves = 0
    while not store.game.over:
        store.play(*next_moves(store.game, random))
        idle(store)
        saves += 1
    return saves


def play_wide_game(store: "Store") -> None:
    store.start(WIDE)
    store.play(*[moves.points(seat) for seat in range(10)])


def change_rules(store: "Store", changes: "dict[str, Value]") -> None:
    """Of the present game, as the menu does."""
    corrections.change_rules(store, saved_rules.edited(store, store.game.rules, changes))


def saved_table(store: "Store", rules: "Rules") -> "bytes | None":
    """All of it at once, as the firmware never reads it."""
    key = rules.scoring_key()
    content = store.table(key) and store.log.folder.load(table_name(key))
    return content[len(pack(key)) :] if content else None


def send_table(store: "Store", table: bytes) -> "LongBytes":
    """In pieces, as a computer does."""
    for at in range(0, len(table), wire.REQUEST_DATA):
        received = table_saving.receive(store, at, table[at : at + wire.REQUEST_DATA])
    return received


def scan(store: "Store", cursor: int = 0, chunk: int = 2048) -> "tuple[list[Record], Scanner]":
    """The records from the cursor on, and the scanner that found them."""
    summary = sync.summary(store)
    scanner = Scanner(sync.headings(store), summary["start"], summary["end"], cursor)
    records: list[Record] = []
    for _ in range(summary["end"] + 1):
        if scanner.done:
            return records, scanner
        records += scanner.feed(sync.read(store, summary["epoch"], scanner.next_read, chunk))
    raise AssertionError("the scanner never reaches the end")


def acknowledge(store: "Store") -> None:
    summary = sync.summary(store)
    sync.acknowledge(store, summary["epoch"], summary["end"], summary["games"])


def back_up(store: "Store") -> dict[str, bytes]:
    stamp, parts = backup.begin(store)
    return {name: backup.read(store, stamp, name, 0, size) for name, size in parts}


def restore(store: "Store", parts: dict[str, bytes]) -> None:
    staged = Restore(store, sum(map(len, parts.values())))
    for name in sorted(parts):
        for offset in range(0, len(parts[name]), 1024):
            staged.write(name, offset, parts[name][offset : offset + 1024])
    staged.commit()
    store.reload()
