"""Sync. The archive goes out as raw bytes: parsing it is the host's work, and play goes on."""

from rollbox_core.wire import REPLY_DATA
from rollbox_device.link.context import number
from rollbox_device.storage import sync

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import LinkContext


def on_clock(context: "LinkContext", request: "Message") -> "Message":
    clock = context.board.clock
    was = clock.now()
    clock.set(number(request, "time", least=1))
    return {"module": clock.module, "was": was}


def on_summary(context: "LinkContext", request: "Message") -> "Message":
    return dict(sync.summary(context.store), reopened=sync.reopened(context.store))


def on_headings(context: "LinkContext", request: "Message") -> "Message":
    return {"data": sync.headings(context.store)}


def on_read(context: "LinkContext", request: "Message") -> "Message":
    epoch, position = number(request, "epoch"), number(request, "position")
    count = number(request, "count", 1, REPLY_DATA)
    return {"data": sync.read(context.store, epoch, position, count)}


def on_sittings(context: "LinkContext", request: "Message") -> "Message":
    offset = number(request, "offset")
    return {"data": sync.sittings(context.store)[offset : offset + REPLY_DATA]}


def on_ages(context: "LinkContext", request: "Message") -> "Message":
    sitting, offset = context.store.sitting, number(request, "offset")
    return {
        "epoch": sitting.epoch,
        "first": sitting.first,
        "uptime": sitting.uptime(),
        "data": bytes(sitting.gaps[offset : offset + REPLY_DATA]),
    }


def on_acknowledge(context: "LinkContext", request: "Message") -> "Message":
    epoch, end, games = number(request, "epoch"), number(request, "end"), number(request, "games")
    sync.acknowledge(context.store, epoch, end, games)
    return {}
