"""The roster. It changes by the names given, so one entered on the device meanwhile survives."""

from rollbox_core.errors import Refused
from rollbox_core.names import check_names
from rollbox_device.link.context import argument

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import LinkContext


def on_list(context: "LinkContext", request: "Message") -> "Message":
    return {"players": context.store.roster}


def on_add(context: "LinkContext", request: "Message") -> "Message":
    return _save(context, request, context.store.roster + _names(request))


def on_remove(context: "LinkContext", request: "Message") -> "Message":
    remaining = list(context.store.roster)
    for name in _names(request):
        if name not in remaining:
            raise Refused(f"'{name}' is not on the roster")
        remaining.remove(name)
    return _save(context, request, remaining)


def _names(request: "Message") -> list[str]:
    names: list[str] = argument(request, "names", list)
    check_names(names)
    return names


def _save(context: "LinkContext", request: "Message", names: list[str]) -> "Message":
    context.store.set_roster(names)
    context.store_changed()
    return on_list(context, request)
