"""The settings."""

from rollbox_device.link.context import argument

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import LinkContext


def on_get(context: "LinkContext", request: "Message") -> "Message":
    return {"settings": context.store.settings}


def on_set(context: "LinkContext", request: "Message") -> "Message":
    context.store.change_settings(argument(request, "changes", dict))
    context.store_changed()
    return on_get(context, request)
