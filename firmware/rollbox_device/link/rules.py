"""Listing the saved sets of house rules, and removing one. uploads.py takes new ones in."""

from rollbox_core.tables import MODULES
from rollbox_device.link.context import argument, number
from rollbox_device.storage import saved_rules

if False:  # types only
    from collections.abc import Callable, Iterator

    from rollbox_core.rules import Rules
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext


def on_list(context: "LinkContext", request: "Message") -> "Job":
    return _listed(saved_rules.load(context.store), request, lambda rules: True)


def on_lacking(context: "LinkContext", request: "Message") -> "Job":
    """The sets that could use an advice table and have none: one for each way of scoring."""
    store, seen = context.store, list(MODULES)

    def lacks_table(rules: "Rules") -> bool:
        key = rules.scoring_key()
        if key in seen or not rules.kind.advised:
            return False
        seen.append(key)
        return not store.table(key)

    return _listed(saved_rules.saved_or_in_use(store), request, lacks_table)


def _listed(sets: "Iterator[Rules]", request: "Message", fits: "Callable[[Rules], bool]") -> "Job":
    """An `index` narrows the list to one set, which a crowded heap always has room for."""
    wanted = number(request, "index", most=99) if "index" in request else None
    listed, count = [], 0
    for rules in sets:
        if fits(rules):
            if wanted in (None, count):
                listed.append({"game": rules.game, "name": rules.name, "values": rules.values})
            count += 1
        yield None
    return {"sets": listed, "count": count}


def on_remove(context: "LinkContext", request: "Message") -> "Message":
    from rollbox_device.storage import rule_sets

    rule_sets.remove(context.store, argument(request, "name", str))
    context.store_changed()
    return {}
