"""Reading the saved sets of house rules, which every sync does. rule_sets.py changes them.

They come one at a time: each takes about 40 ms to read, and 300 bytes of heap.
"""

from rollbox_core.packing import Reader, read_rules

if False:  # types only
    from collections.abc import Iterator

    from rollbox_core.rules import Rules
    from rollbox_device.storage.files import Folder
    from rollbox_device.storage.log import Log


def load(folder: "Folder") -> "Iterator[Rules]":
    reader = Reader(folder.load("rules"))
    while reader.more():
        yield read_rules(reader)


def saved_or_in_use(log: "Log") -> "Iterator[Rules]":
    """In use are the rules of a game that can still be played, and those that the next offers."""
    yield from load(log.folder)
    state = log.state
    setups = [saved.setup for saved in (state.present, state.previous) if saved]
    for setup in setups + list(state.last_setups.values()):
        yield read_rules(Reader(setup))
