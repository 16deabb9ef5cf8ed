"""Taking in an advice table, saving it, and removing those that no rules need."""

import os

from rollbox_core.layout import MAX_TABLE_BYTES, TABLE, table_name
from rollbox_core.long_bytes import LongBytes
from rollbox_core.packing import pack
from rollbox_device.storage import saving
from rollbox_device.storage.files import StoreError

if False:  # types only
    from rollbox_core.rules import Rules
    from rollbox_device.storage import Store

_INCOMING = TABLE + "new"  # no rules need it, so it goes with the spare tables


def receive(store: "Store", offset: int, data: bytes) -> LongBytes:
    """Add to a table that is on its way to being saved, and return all of it so far.

    It goes to flash as it arrives, since the heap may have no room for a whole one.
    """
    folder = store.folder
    with store as log:
        if not offset:
            drop_received(store)
        if offset != folder.size(_INCOMING):
            raise StoreError("part of the advice table is missing: push the rules again")
        if data:
            saving.append_making_room(log, _INCOMING, data)
    return LongBytes().refer(folder.source(_INCOMING), 0, offset + len(data))


def drop_received(store: "Store") -> None:
    if not store.refusal:
        saving.remove_tree(store.folder.path(_INCOMING))


def save(store: "Store", rules: "Rules", table: "bytes | LongBytes") -> None:
    """It is spare unless a set that scores like these rules is saved or in use."""
    if (table.size if isinstance(table, LongBytes) else len(table)) > MAX_TABLE_BYTES:
        raise StoreError(f"that advice table is too large: the limit is {MAX_TABLE_BYTES} bytes")
    key = rules.scoring_key()
    with store as log:
        saving.seal_making_room(log, table_name(key), [pack(key), table])


def remove_spare(store: "Store") -> None:
    from rollbox_device.storage.saved_rules import saved_or_in_use

    with store as log:
        needed = [table_name(rules.scoring_key()) for rules in saved_or_in_use(store)]
        for name in os.listdir(log.folder.root):
            if name.startswith(TABLE) and name not in needed:
                saving.remove_tree(log.folder.path(name))
