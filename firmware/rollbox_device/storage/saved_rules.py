"""Reading the saved sets of house rules and their advice tables.

Sets come one at a time: each takes about 40 ms to read, and 300 bytes of heap. A table stays on
flash, since the heap cannot spare up to 6 KB for it. rollbox_core.advice says what one holds.
"""

from rollbox_core.games import preset_names
from rollbox_core.layout import table_name
from rollbox_core.long_bytes import PIECE
from rollbox_core.packing import Reader, pack, read_rules
from rollbox_core.rules import MAX_RULES_NAME, presets_of

if False:  # types only
    from collections.abc import Iterator, Mapping

    from rollbox_core.advice import LineFinder
    from rollbox_core.kind import GameKind, Value
    from rollbox_core.rules import Rules
    from rollbox_device.storage import Store
    from rollbox_device.storage.files import Folder


def load(store: "Store") -> "Iterator[Rules]":
    reader = Reader(store.folder.load("rules"))
    while reader.more():
        yield read_rules(reader)


def renames(store: "Store") -> list[tuple[str, str]]:
    """The old names of the sets that were lately renamed, each with the new one. In lower case."""
    names = Reader(store.folder.load("renames")).texts()
    return [(names[at], names[at + 1]) for at in range(0, len(names), 2)]


def same_set(store: "Store", rules: "Rules") -> "Rules | None":
    """As it stands now, under any new name. None if it has gone. Unsaved changes to a set stay."""
    if rules.name in preset_names():
        return rules
    sets = {known.name.lower(): known for known in on_offer(store, rules.kind)}
    for old, new in renames(store):
        if new in sets and old not in sets:
            sets[old] = sets[new]
    name = rules.name.lower()
    return sets.get(name) or (rules if name in map(_edited_name, sets) else None)


def nearest(store: "Store", rules: "Rules") -> "Rules":
    """The set that is most like them: a saved one, if it is a tie."""
    return min(on_offer(store, rules.kind), key=lambda known: len(rules.differences(known)))


def as_they_stand(store: "Store", rules: "Rules") -> "Rules":
    """For a screen that shows which set that is."""
    return same_set(store, rules) or nearest(store, rules)


def for_next_game(store: "Store", kind: "GameKind") -> "Rules":
    """Those of the latest game of this kind, as they stand, or else its usual ones."""
    last = store.last_setup(kind.name)
    return as_they_stand(store, last.rules) if last else presets_of(kind)[0]


def edited(store: "Store", rules: "Rules", changes: "Mapping[str, Value]") -> "Rules":
    """These rules with changes that are not saved: "our classic", unless a set equals them."""
    rules, sets = rules.changed(changes), on_offer(store, rules.kind)
    same = [known for known in sets if known.values == rules.values]
    if same:
        return rules if rules in same else same[0]
    taken = [known.name.lower() for known in sets]
    for _ in taken:
        if rules.name.lower() in taken:
            rules = rules.changed({}, _edited_name(rules.name))
    return rules


def on_offer(store: "Store", kind: "GameKind") -> "list[Rules]":
    return [saved for saved in load(store) if saved.kind is kind] + presets_of(kind)


def _edited_name(name: str) -> str:
    return ("our " + name)[:MAX_RULES_NAME].strip()


def saved_or_in_use(store: "Store") -> "Iterator[Rules]":
    """In use are the rules of a game that can still be played, and those that the next offers."""
    yield from load(store)
    state = store.log.state
    setups = [saved.setup for saved in (state.present, state.previous) if saved]
    for setup in setups + list(state.last_setups.values()):
        yield read_rules(Reader(setup))


def line_finder(folder: "Folder", key: str) -> "LineFinder | None":
    """For the table with this scoring key. None if there is none, or it cannot be read."""
    name, front = table_name(key), pack(key)
    try:
        table = folder.open(name)
        if not table or table.read(0, len(front)) != front:
            return None
    except OSError:
        return None
    path = folder.path(name)
    return lambda label: _line_after(path, label)


def _line_after(path: str, label: bytes) -> bytes:
    window = bytearray(PIECE + len(label))  # a label may straddle two pieces
    with open(path, "rb") as file:
        end = file.seek(-4, 2)  # where the checksum starts
        for start in range(0, end, PIECE):
            file.seek(start)
            file.readinto(window)
            at = window.find(label, 0, end - start)
            if at >= 0:
                file.seek(start + at + len(label))
                line: bytes = file.readline()
                return line
    return b""
