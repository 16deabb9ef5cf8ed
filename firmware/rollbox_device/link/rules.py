"""The saved sets of house rules. A set's advice table is too long for a line, so it comes first."""

from rollbox_core.errors import Refused
from rollbox_core.layout import MAX_TABLE_BYTES
from rollbox_core.rules import Rules
from rollbox_device.link.context import argument, number
from rollbox_device.storage import saved_rules

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext


class Upload:
    """Allocated whole: growing a piece at a time would leave no room on a fragmented heap."""

    def __init__(self, size: int) -> None:
        self.table = bytearray(size)
        self.received = 0

    def close(self) -> None:
        """Nothing is on flash before `save`, so there is nothing to undo."""


def on_list(context: "LinkContext", request: "Message") -> "Message":
    return _listed(context.store.rule_sets(), request)


def on_lacking(context: "LinkContext", request: "Message") -> "Message":
    return _listed(saved_rules.lacking_tables(context.store.log), request)


def _listed(found: list[Rules], request: "Message") -> "Message":
    """Asked for by `index`, one at a time: all at once can be too much for a reply, or the heap."""
    wanted = found[number(request, "index", most=99) :][:1] if "index" in request else found
    listed = [{"game": rules.game, "name": rules.name, "values": rules.values} for rules in wanted]
    return {"sets": listed, "count": len(found)}


def on_table(context: "LinkContext", request: "Message") -> "Message":
    size = number(request, "size")
    offset, data = number(request, "offset"), argument(request, "data", bytes)
    if size > MAX_TABLE_BYTES:
        raise Refused(f"an advice table may have {MAX_TABLE_BYTES} bytes at most")
    if offset == 0:
        context.end_session("rules")
        context.sessions["rules"] = Upload(size)
    upload = _upload(context, size, offset)
    if offset + len(data) > size:
        raise Refused("the advice table is longer than was said: push the rules again")
    upload.received += len(data)
    upload.table[offset : upload.received] = data
    return {}


def on_save(context: "LinkContext", request: "Message") -> "Job":
    rules, table = _rules_in(request), _take_table(context, request)
    if table:
        yield from _check_table(table, rules)
    context.store.save_rule_set(rules, table)
    context.store_changed()
    return {}


def on_advise(context: "LinkContext", request: "Message") -> "Job":
    """Save the table alone: its set may have been changed on the device, or never been saved."""
    rules, table = _rules_in(request), _take_table(context, request)
    yield from _check_table(table, rules)
    context.store.save_table(rules, table)
    context.store_changed()
    return {}


def on_remove(context: "LinkContext", request: "Message") -> "Message":
    context.store.remove_rule_set(argument(request, "name", str))
    context.store_changed()
    return {}


def _rules_in(request: "Message") -> Rules:
    defaults = Rules(argument(request, "game", str), "", {})
    return defaults.changed(argument(request, "values", dict), argument(request, "name", str))


def _take_table(context: "LinkContext", request: "Message") -> bytearray:
    size = number(request, "table")
    table = _upload(context, size, size).table if size else bytearray()
    context.end_session("rules")
    return table


def _upload(context: "LinkContext", size: int, received: int) -> Upload:
    upload: Upload | None = context.sessions.get("rules")
    if not upload or (len(upload.table), upload.received) != (size, received):
        raise Refused("part of the advice table is missing: push the rules again")
    return upload


def _check_table(table: bytearray, rules: Rules) -> "Job":
    """Refuse a table that is for other rules, or that the coach would trip over in a game."""
    from rollbox_core.advice import table_heading

    unfit = Refused("the advice table does not fit these rules: push them again")
    if not rules.kind.advised or not table.startswith(table_heading(rules)) or table[-1] != 10:
        raise unfit
    start = table.find(b"\n") + 1
    while start < len(table):
        end = table.find(b"\n", start)
        label, _, rest = bytes(table[start:end]).partition(b" ")
        numbers = rest.split()
        if not b"".join(numbers).isdigit() or (label == b"g" and len(numbers) != rules["dice"]):
            raise unfit
        start = end + 1
        yield None
    return {}
