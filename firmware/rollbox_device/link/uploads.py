"""Rules and advice from the host. A table is too long for a line, so it comes first, in pieces."""

from rollbox_core import const
from rollbox_core.errors import Refused
from rollbox_core.games import kind_named
from rollbox_core.layout import MAX_TABLE_BYTES, table_heading
from rollbox_core.rules import Rules
from rollbox_device.link.context import argument, number
from rollbox_device.storage import table_saving

if False:  # types only
    from collections.abc import Generator

    from rollbox_core.long_bytes import LongBytes
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext
    from rollbox_device.storage import Store

_CHECKED_AT_ONCE = const(128)  # bytes, which are ten lines or so


class Upload:
    """A table on its way. What has come of it is dropped if its host goes."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def close(self) -> None:
        table_saving.drop_received(self._store)


def on_table(context: "LinkContext", request: "Message") -> "Message":
    size = number(request, "size")
    offset, data = number(request, "offset"), argument(request, "data", bytes)
    if size > MAX_TABLE_BYTES:
        raise Refused(f"an advice table may have {MAX_TABLE_BYTES} bytes at most")
    if offset + len(data) > size:
        raise Refused("the advice table is longer than was said: push the rules again")
    if not offset:
        context.free_heap()
    context.sessions["uploads"] = Upload(context.store)
    table_saving.receive(context.store, offset, data)
    return {}


def on_save(context: "LinkContext", request: "Message") -> "Job":
    rules, size = _rules_in(request), number(request, "table")
    replaces = argument(request, "replaces", str) if "replaces" in request else ""
    table = (yield from _checked_table(context, size, rules)) if size else b""
    context.free_heap()
    _save_set(context, rules, table, replaces)
    return _saved(context)


def _save_set(
    context: "LinkContext", rules: Rules, table: "bytes | LongBytes", replaces: str
) -> None:
    """A game of that set with nothing played yet starts again under the new values."""
    from rollbox_device.storage import rule_sets

    store = context.store
    rule_sets.save(store, rules, table, replaces)
    state, old = store.log.state, store.game.rules
    in_play = old.kind is rules.kind and old.name.lower() in (rules.name.lower(), replaces.lower())
    if in_play and old != rules and state.blank and not store.pad:
        setup = state.setup_now()
        setup.rules = rules
        store.start(setup)
        if context.ui.in_menu:  # which has the same table, and may hold changes: it stays open
            context.ui.game = store.game


def on_advise(context: "LinkContext", request: "Message") -> "Job":
    """Save the table alone: its set may have been changed on the device, or never been saved."""
    rules = _rules_in(request)
    table = yield from _checked_table(context, number(request, "table"), rules)
    context.free_heap()
    table_saving.save(context.store, rules, table)
    table_saving.remove_spare(context.store)
    return _saved(context)


def _saved(context: "LinkContext") -> "Message":
    """The store's code and the coach's do not fit in the heap together."""
    context.sessions.pop("uploads", None)
    context.free_heap()
    context.store_changed()
    return {}


def _rules_in(request: "Message") -> Rules:
    defaults = Rules(kind_named(argument(request, "game", str)), "", {})
    rules = defaults.changed(argument(request, "values", dict), argument(request, "name", str))
    del request["values"]  # which would stay in the heap until the reply
    return rules


def _checked_table(
    context: "LinkContext", size: int, rules: Rules
) -> "Generator[None, None, LongBytes]":
    """Refuse a table that is for other rules, or that the coach would trip over in a game."""
    table = table_saving.receive(context.store, size, b"")  # refused unless that much has come
    heading, unfinished = table_heading(rules), b""
    unfit = Refused("the advice table does not fit these rules: push them again")
    if not rules.kind.advised or table.read(0, len(heading)) != heading:
        raise unfit
    for at in range(heading.find(b"\n") + 1, size, _CHECKED_AT_ONCE):
        yield None
        lines = (unfinished + table.read(at, _CHECKED_AT_ONCE)).split(b"\n")
        unfinished = lines.pop()
        for line in lines:
            label, _, numbers = line.partition(b" ")
            if not numbers.replace(b" ", b"").isdigit():  # split, a long line would take 2 KB
                raise unfit
            if label == b"g" and len(numbers.split()) != rules["dice"]:
                raise unfit
    if unfinished:
        raise unfit
    return table
