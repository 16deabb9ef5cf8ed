"""Do all that can be done to a game at the move limit, in a heap with no room for its moves.

Works in the present folder. Prints, as JSON, what the store showed along the way.
"""

import gc
import json
import sys

sys.path.append(__file__.rsplit("/", 4)[0] + "/firmware")

from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.record_writer import MAX_MOVES
from rollbox_device.storage import Store, backup, corrections, epochs, sync, waiting  # noqa: F401
from rollbox_device.storage.restore import Restore

HOLE, HOLES = 3000, 14  # what is left free: on this port, objects are twice the chip's size


def crowd_the_heap():
    """Leave holes of at most HOLE bytes, as a long-running device has."""
    gc.collect()
    ballast = [None] * 4000
    for at in range(len(ballast)):
        try:
            ballast[at] = bytearray(HOLE)
        except MemoryError:
            break
    for hole in range(HOLES):
        ballast[at - 1 - 2 * hole] = None
    gc.collect()
    return ballast


def copy_to_a_second_store(store):
    stamp, parts = backup.begin(store)
    other = Store("other", lambda: None)
    staged = Restore(other, sum([size for _, size in parts]))
    for name, size in parts:
        for offset in range(0, size, 512):
            data = backup.read(store, stamp, name, offset, min(512, size - offset))
            staged.write(name, offset, data)
    staged.commit()
    other.reload()
    return other


def main():
    ballast, seen = crowd_the_heap(), {}
    store = Store("data", lambda: None)
    rules = preset("classic").changed({"target": 1_000_000, "opening": 0})
    store.start(Setup(rules, ["Ann", "Bob"], real_dice=True))
    store.play(moves.points(350), moves.points(400))
    while store.move_count < MAX_MOVES:
        store.play(*[moves.points(50), moves.points(100)] * 3)
        store.step()
    store = Store("data", lambda: None)
    seen["resumed"] = store.game.totals[:]
    store.rewrite(move for _, move in zip(range(MAX_MOVES - 1), store.moves()))
    seen["undone"] = store.game.totals[:]
    store.rewrite(move for move in store.moves() if move != moves.points(350))
    seen["corrected"] = store.game.totals[:]
    store.start(Setup(preset("drop-dead"), ["Cy"]))
    store.resume("5000")
    store.play(moves.END)
    corrections.rename(store, 0, "Anna")
    store = copy_to_a_second_store(store)
    seen["restored"] = store.game.players + store.game.totals
    seen["archived"] = sync.summary(store)["games"]
    del ballast
    print(json.dumps(seen))


main()
