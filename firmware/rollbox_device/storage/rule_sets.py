"""Saving and removing sets of house rules."""

from rollbox_core import const
from rollbox_core.packing import pack, pack_rules
from rollbox_device.storage import saving, table_saving
from rollbox_device.storage.files import StoreError
from rollbox_device.storage.saved_rules import load, renames

if False:  # types only
    from rollbox_core.long_bytes import LongBytes
    from rollbox_core.rules import Rules
    from rollbox_device.storage import Store

MAX_SETS = 8
_MAX_RENAMES = const(6)


def save(
    store: "Store", rules: "Rules", table: "bytes | LongBytes" = b"", replaces: str = ""
) -> None:
    """In place of any set of its name, and of the one that it `replaces`. An empty table leaves
    any that these rules already have."""
    with store as log:
        old, gone = list(load(store)), (rules.name.lower(), replaces.lower())
        sets = [other for other in old if other.name.lower() not in gone]
        places = [at for at, other in enumerate(old) if other not in sets]
        sets.insert(places[0] if places else len(sets), rules)
        if len(sets) > MAX_SETS:
            raise StoreError(f"the device already holds {MAX_SETS} rule sets: remove one first")
        # The set goes last, so that it never lacks its table, or the link from its old name.
        if table:
            table_saving.save(store, rules, table)
        known = renames(store)
        pairs = _renamed(known, *gone)
        if pairs != known:
            saving.seal_making_room(log, "renames", [pack(*pair) for pair in pairs])
        _replace(store, sets)


def remove(store: "Store", name: str) -> None:
    with store:
        sets = list(load(store))
        others = [rules for rules in sets if rules.name.lower() != name.lower()]
        if len(others) == len(sets):
            raise StoreError(f"the device has no rule set '{name}'")
        _replace(store, others)


def _renamed(known: list[tuple[str, str]], name: str, was: str) -> list[tuple[str, str]]:
    """The old names and the new, once the set that `was` so called is saved under `name`."""
    pairs = [(old, name if new == was else new) for old, new in known if old not in (name, was)]
    return pairs if was in ("", name) else pairs[1 - _MAX_RENAMES :] + [(was, name)]


def _replace(store: "Store", sets: "list[Rules]") -> None:
    saving.seal_making_room(store.log, "rules", [pack_rules(rules) for rules in sets])
    table_saving.remove_spare(store)
