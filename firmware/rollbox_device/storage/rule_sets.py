"""Saving and removing sets of house rules, and their advice tables."""

import os

from rollbox_core.layout import MAX_TABLE_BYTES, TABLE, table_name
from rollbox_core.long_bytes import LongBytes
from rollbox_core.packing import pack, pack_rules
from rollbox_core.rules import Rules
from rollbox_device.storage import saving, space
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.log import Log
from rollbox_device.storage.saved_rules import load, saved_or_in_use

MAX_SETS = 8
_INCOMING = TABLE + "new"  # no rules need it, so it goes with the spare tables


def receive(log: Log, offset: int, data: bytes) -> LongBytes:
    """A table goes to flash as it arrives, since the heap may have no room for a whole one."""
    folder = log.folder
    if not offset:
        saving.remove_tree(folder.path(_INCOMING))
    if offset != folder.size(_INCOMING):
        raise StoreError("part of the advice table is missing: push the rules again")
    if data:
        space.append(log, _INCOMING, data)
    return LongBytes().refer(folder.source(_INCOMING), 0, offset + len(data))


def save(log: Log, rules: Rules, table: "bytes | LongBytes") -> None:
    """Add a set, or replace the one of that name. The table goes first, so no set lacks one."""
    sets = list(load(log.folder))
    names = [other.name.lower() for other in sets]
    if rules.name.lower() in names:
        sets[names.index(rules.name.lower())] = rules
    else:
        sets.append(rules)
    if len(sets) > MAX_SETS:
        raise StoreError(f"the device already holds {MAX_SETS} rule sets: remove one first")
    if table:
        _write_table(log, rules, table)
    _replace(log, sets)


def save_table(log: Log, rules: Rules, table: "bytes | LongBytes") -> None:
    """It stays for as long as a set that scores like these rules is saved or in use."""
    _write_table(log, rules, table)
    _remove_spare_tables(log)


def remove(log: Log, name: str) -> None:
    sets = list(load(log.folder))
    others = [rules for rules in sets if rules.name.lower() != name.lower()]
    if len(others) == len(sets):
        raise StoreError(f"the device has no rule set '{name}': see `rollbox rules list`")
    _replace(log, others)


def _replace(log: Log, sets: list[Rules]) -> None:
    space.seal(log, "rules", [pack_rules(rules) for rules in sets])
    _remove_spare_tables(log)


def _write_table(log: Log, rules: Rules, table: "bytes | LongBytes") -> None:
    if (table.size if isinstance(table, LongBytes) else len(table)) > MAX_TABLE_BYTES:
        raise StoreError(f"that advice table is too large: the limit is {MAX_TABLE_BYTES} bytes")
    key = rules.scoring_key()
    space.seal(log, table_name(key), [pack(key), table])


def _remove_spare_tables(log: Log) -> None:
    needed = [table_name(rules.scoring_key()) for rules in saved_or_in_use(log)]
    for name in os.listdir(log.folder.root):
        if name.startswith(TABLE) and name not in needed:
            saving.remove_tree(log.folder.path(name))
