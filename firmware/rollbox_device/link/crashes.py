"""The crash log."""

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import LinkContext


def on_list(context: "LinkContext", request: "Message") -> "Message":
    return {"crashes": context.store.crashes()}
