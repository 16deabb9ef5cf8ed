"""Reading the whole state out, as named parts."""

from rollbox_core.wire import REPLY_DATA
from rollbox_device.link.context import argument, number
from rollbox_device.storage import backup

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import LinkContext

PARTS_PER_REPLY = 50


def on_parts(context: "LinkContext", request: "Message") -> "Message":
    first = number(request, "first")
    stamp, listed = backup.begin(context.store)
    context.free_heap()  # of the checkpoint's code
    return {"stamp": stamp, "count": len(listed), "parts": listed[first : first + PARTS_PER_REPLY]}


def on_read(context: "LinkContext", request: "Message") -> "Message":
    part, offset = argument(request, "part", str), number(request, "offset")
    count = number(request, "count", 1, REPLY_DATA)
    return {"data": backup.read(context.store, number(request, "stamp"), part, offset, count)}
