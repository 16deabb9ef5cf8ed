"""Taking in an advice table, saving it, and removing those that no rules need."""

import os

from rollbox_core.layout import MAX_TABLE_BYTES, TABLE, table_name
from rollbox_core.long_bytes import LongBytes
from rollbox_core.packing import pack
from rollbox_device.storage import saving
from rollbox_device.storage.files import Folder, StoreError

if False:  # types only
    from rollbox_device.storage.log import Log

_INCOMING = TABLE + "new"  # no rules need it, so it goes with the spare tables


def receive(log: "Log", offset: int, data: bytes) -> LongBytes:
    """A table goes to flash as it arrives, since the heap may have no room for a whole one."""
    folder = log.folder
    if not offset:
        drop_received(folder)
    if offset != folder.size(_INCOMING):
        raise StoreError("part of the advice table is missing: push the rules again")
    if data:
        saving.append_making_room(log, _INCOMING, data)
    return LongBytes().refer(folder.source(_INCOMING), 0, offset + len(data))


def drop_received(folder: Folder) -> None:
    saving.remove_tree(folder.path(_INCOMING))


def save(log: "Log", key: str, table: "bytes | LongBytes") -> None:
    if (table.size if isinstance(table, LongBytes) else len(table)) > MAX_TABLE_BYTES:
        raise StoreError(f"that advice table is too large: the limit is {MAX_TABLE_BYTES} bytes")
    saving.seal_making_room(log, table_name(key), [pack(key), table])


def remove_spare(log: "Log") -> None:
    from rollbox_device.storage.saved_rules import saved_or_in_use

    needed = [table_name(rules.scoring_key()) for rules in saved_or_in_use(log)]
    for name in os.listdir(log.folder.root):
        if name.startswith(TABLE) and name not in needed:
            saving.remove_tree(log.folder.path(name))
