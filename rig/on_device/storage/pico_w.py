"""Fill a Pico W that has all else on it that it may, and print figures as JSON.

Arguments: "solo" or "four", and how many games; or "overflow"; or "squatter".
"""

import json
import os
import random
import sys

import board
import usage

from rollbox_core.games import preset
from rollbox_core.layout import MAX_TABLE_BYTES, SEGMENT
from rollbox_device.storage import crashes, rule_sets, saving, space, sync

_FOLDERS_COUNTED_TWICE = 6  # by statvfs: the blocks of the store's three


def crowded_board():
    """The code at its limit, test mode, every rule set with the largest table, a game waiting."""
    chip = board.power_on(board.formatted(board.PICO_W_SECTORS))
    board.fill("slot", space.SLOT_BLOCKS)
    usage.play_game(board.Store("scratch", lambda: None), usage.FOUR, random)
    store = board.open_store()
    store.set_roster([f"Player no {number:02}" for number in range(30)])
    for number in range(rule_sets.MAX_SETS):
        rules = preset("classic").changed({"three_ones": 50 * number}, f"House {number}")
        rule_sets.save(store, rules, bytes(MAX_TABLE_BYTES))
    for number in range(3):
        crashes.log(store.folder, str(number) * 600)
    saving.seal(store.log.folder, "sittings", bytes(2000))
    return chip, store


def update():
    """Write a second slot beside all else, as an installer does. Gives the blocks left over."""
    saving.remove_tree("scratch")
    board.fill("second slot", space.SLOT_BLOCKS)
    left = os.statvfs(".")[3]
    left = (left - 2**32 if left > board.PICO_W_SECTORS else left) + _FOLDERS_COUNTED_TWICE
    saving.remove_tree("second slot")
    return left


def leave_waiting(store, setup):
    store.start(setup)
    for _ in range(100 if setup is usage.FOUR else 1):
        store.play(*usage.next_moves(store.game, random))


def costs(chip):
    """Flash reads for a start, a throw and a sync with nothing new, just after a checkpoint."""
    chip = board.power_on(chip.copy())
    store = board.open_store()
    store.start(usage.SOLO)
    usage.acknowledge(store)
    store.make_checkpoint()
    chip = board.power_on(chip.copy())
    store, reads = board.open_store(), [chip.reads]
    store.play(*usage.next_moves(store.game, random))
    reads.append(chip.reads)
    usage.acknowledge(store)
    return {"start": reads[0], "throw": reads[1] - reads[0], "sync": chip.reads - reads[1]}


def fill(setup, games):
    chip, store = crowded_board()
    leave_waiting(store, usage.FOUR if setup is usage.SOLO else usage.WIDE)
    erases, saves, moves, warned = chip.erases, 0, 0, None
    for game in range(games):
        saves += usage.play_game(store, setup, random)
        moves += store.move_count
        warned = warned or (game + 1 if store.space_low else None)
    erases = chip.erases - erases
    store = board.open_store()
    records, scanner = usage.scan(store)
    return {
        "held": len(records),
        "whole": not scanner.gap and not scanner.damage,
        "bytes": sync.summary(store)["end"],
        "warned_at": warned,
        "free_blocks": board.free_blocks(),
        "erases_per_save": erases / saves,
        "erases_per_move": erases / moves,
        "reads": costs(chip),
    }


def overflow(squatter):
    """Play on until unsynced games have been dropped twice. A squatter is someone else's file."""
    _, store = crowded_board()
    leave_waiting(store, usage.FOUR)
    games, warned, lost, least_free, start = 0, None, None, board.PICO_W_SECTORS, 0
    after_update = None
    while start < 30_000:
        usage.play_wide_game(store)
        games += 1
        if games == 150 and squatter:
            board.fill("squatter", board.free_blocks())
        start = sync.summary(store)["start"]
        warned = warned or (sync.summary(store)["end"] if store.space_low else None)
        lost = lost or (sync.summary(store)["end"] if start else None)
        least_free = min(least_free, board.free_blocks()) if games % 10 == 0 else least_free
        if not squatter and after_update is None and sync.summary(store)["end"] > 15.9 * SEGMENT:
            after_update = update()
    store = board.open_store()
    records, scanner = usage.scan(store)
    return {
        "games": games,
        "counted": store.totals.games,
        "numbers": [record.number for record in records],
        "damage": scanner.damage,
        "warned_at": warned,
        "lost_at": lost,
        "least_free": least_free,
        "after_update": after_update,
    }


random.seed(1)
if sys.argv[1] in ("overflow", "squatter"):
    print(json.dumps(overflow(sys.argv[1] == "squatter")))
else:
    print(json.dumps(fill(usage.SOLO if sys.argv[1] == "solo" else usage.FOUR, int(sys.argv[2]))))
