"""Saving and removing sets of house rules."""

from rollbox_core.packing import pack_rules
from rollbox_device.storage import saving, table_saving
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.log import Log
from rollbox_device.storage.saved_rules import load

if False:  # types only
    from rollbox_core.long_bytes import LongBytes
    from rollbox_core.rules import Rules

MAX_SETS = 8


def save(log: Log, rules: "Rules", table: "bytes | LongBytes", replaces: str) -> None:
    """The table goes first, so that no set lacks one."""
    old, gone = list(load(log.folder)), (rules.name.lower(), replaces.lower())
    sets = [other for other in old if other.name.lower() not in gone]
    places = [at for at, other in enumerate(old) if other not in sets]
    sets.insert(places[0] if places else len(sets), rules)
    if len(sets) > MAX_SETS:
        raise StoreError(f"the device already holds {MAX_SETS} rule sets: remove one first")
    if table:
        table_saving.save(log, rules.scoring_key(), table)
    _replace(log, sets)


def remove(log: Log, name: str) -> None:
    sets = list(load(log.folder))
    others = [rules for rules in sets if rules.name.lower() != name.lower()]
    if len(others) == len(sets):
        raise StoreError(f"the device has no rule set '{name}'")
    _replace(log, others)


def _replace(log: Log, sets: "list[Rules]") -> None:
    saving.seal_making_room(log, "rules", [pack_rules(rules) for rules in sets])
    table_saving.remove_spare(log)
