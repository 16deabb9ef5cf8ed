"""Reading the saved sets of house rules and their advice tables.

Sets come one at a time: each takes about 40 ms to read, and 300 bytes of heap. A table stays on
flash, since the heap cannot spare up to 6 KB for it. rollbox_core.advice says what one holds.
"""

from rollbox_core.layout import table_name
from rollbox_core.long_bytes import PIECE
from rollbox_core.packing import Reader, pack, read_rules
from rollbox_core.rules import MAX_RULES_NAME, presets_of

if False:  # types only
    from collections.abc import Iterator

    from rollbox_core.advice import LineFinder
    from rollbox_core.rules import Rules
    from rollbox_device.storage.files import Folder
    from rollbox_device.storage.log import Log


def load(folder: "Folder") -> "Iterator[Rules]":
    reader = Reader(folder.load("rules"))
    while reader.more():
        yield read_rules(reader)


def as_they_stand(folder: "Folder", rules: "Rules") -> "Rules":
    """The set of that name. Changes that were never saved stay, and a set that was renamed
    or removed gives way to the one that is most like it: a saved one, if it is a tie."""
    sets = _on_offer(folder, rules)
    for known in sets:
        if known.name.lower() == rules.name.lower():
            return known
    if rules.name in [_edited_name(known.name) for known in sets]:
        return rules
    return min(sets, key=lambda known: len(rules.differences(known)))


def named(folder: "Folder", rules: "Rules") -> "Rules":
    """Rules that have just been changed, under a name that does not pass for another set."""
    sets = _on_offer(folder, rules)
    same = [known for known in sets if known.values == rules.values]
    if same:
        return rules if rules in same else same[0]
    taken = [known.name.lower() for known in sets]
    for _ in taken:
        if rules.name.lower() in taken:
            rules = rules.changed({}, _edited_name(rules.name))
    return rules


def _on_offer(folder: "Folder", rules: "Rules") -> "list[Rules]":
    return [saved for saved in load(folder) if saved.kind is rules.kind] + presets_of(rules.kind)


def _edited_name(name: str) -> str:
    return ("our " + name)[:MAX_RULES_NAME].strip()


def saved_or_in_use(log: "Log") -> "Iterator[Rules]":
    """In use are the rules of a game that can still be played, and those that the next offers."""
    yield from load(log.folder)
    state = log.state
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
