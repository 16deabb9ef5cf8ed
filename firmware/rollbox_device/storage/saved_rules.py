"""Reading the saved sets of house rules, which every sync does. rule_sets.py changes them."""

from rollbox_core import tables
from rollbox_core.layout import table_name
from rollbox_core.packing import Reader, pack, read_rules
from rollbox_core.rules import Rules
from rollbox_device.storage import files
from rollbox_device.storage.log import Log


def load(folder: files.Folder) -> list[Rules]:
    reader, sets = Reader(folder.load("rules") or b""), []
    while reader.more():
        sets.append(read_rules(reader))
    return sets


def lacking_tables(log: Log) -> list[Rules]:
    """The sets that could use an advice table and have none: one for each way of scoring."""
    lacking, seen = [], list(tables.MODULES)
    for rules in saved_or_in_use(log):
        key = rules.scoring_key()
        wants_one = rules.kind.advised and key not in seen
        if wants_one and not log.folder.load(table_name(key), pack(key)):
            lacking.append(rules)
        seen.append(key)
    return lacking


def saved_or_in_use(log: Log) -> list[Rules]:
    """In use are the rules of a game that can still be played, and those that the next offers."""
    state = log.state
    setups = [saved.setup for saved in (state.present, state.previous) if saved]
    setups.extend(state.last_setups.values())
    return load(log.folder) + [read_rules(Reader(setup)) for setup in setups]
