"""Writes the file `preferences`: the settings that differ from their defaults, and the roster."""

import json

from rollbox_core import settings
from rollbox_core.names import check_names
from rollbox_core.packing import pack
from rollbox_device.storage import saving

if False:  # types only
    from collections.abc import Sequence

    from rollbox_core.settings import Settings
    from rollbox_device.storage import Store


def save(store: "Store", changes: "Settings", roster: "Sequence[str]") -> None:
    check_names(roster)
    values = settings.changed(store.settings, changes)
    unusual = {key: value for key, value in values.items() if value != settings.DEFAULTS[key]}
    content = pack(json.dumps(unusual), *roster)
    if content != (store.log.folder.load("preferences") or pack("{}")):
        with store as log:
            saving.seal_making_room(log, "preferences", [content])
    store.settings = values
