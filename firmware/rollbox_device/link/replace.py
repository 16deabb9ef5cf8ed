"""Erasing the stats and restoring a backup. Each needs a yes from a button on the device.

The press only gives leave: it is the host's next request that acts. So if the host has gone by
then, nothing is lost, and the question goes away with the session.
"""

from rollbox_core.errors import Refused
from rollbox_core.parts import check_format
from rollbox_device.link.context import argument, number
from rollbox_device.link.screens import HostQuestion
from rollbox_device.storage.restore import Restore, room_for

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import LinkContext

_QUESTIONS = {"erase": "Erase all stats?", "restore": "Restore a backup?"}


class Session:
    def __init__(self, context: "LinkContext", action: str) -> None:
        self._context = context
        self.action = action
        self.answer: bool | None = None
        self.restore: Restore | None = None
        lines = [_QUESTIONS[action]]
        unsynced = context.store.unsynced
        if unsynced:
            lines += [f"{unsynced} unsynced game{'s' if unsynced > 1 else ''}", "will be lost"]
        context.show(lambda ui: HostQuestion(ui, lines, self._on_answer))

    def _on_answer(self, answer: bool) -> None:
        self.answer = answer

    def close(self) -> None:
        if self.answer is None:
            self._context.dismiss()
        if self.restore:
            self.restore.close()


def on_ask(context: "LinkContext", request: "Message") -> "Message":
    action = argument(request, "action", str)
    if action not in _QUESTIONS:
        raise Refused("the action must be 'erase' or 'restore'")
    if action == "restore":
        _check_suits(request)
    if not context.board.panel.present:
        raise Refused("the device has no panel to ask on: mend that first (rollbox selftest)")
    context.end_session("replace")
    context.sessions["replace"] = Session(context, action)
    return {"unsynced": context.store.unsynced}


def on_answer(context: "LinkContext", request: "Message") -> "Message":
    session = context.sessions.get("replace")
    return {"answer": session.answer if session else False}


def on_cancel(context: "LinkContext", request: "Message") -> "Message":
    context.end_session("replace")
    return {}


def on_erase(context: "LinkContext", request: "Message") -> "Message":
    _approved(context, "erase")
    context.end_session("replace")
    context.store.erase_stats()
    context.store_changed()
    return {}


def on_begin(context: "LinkContext", request: "Message") -> "Message":
    session = _approved(context, "restore")
    if session.restore:
        raise Refused("a restore has already begun")
    session.restore = Restore(context.store, number(request, "size"))
    return {}


def on_write(context: "LinkContext", request: "Message") -> "Message":
    part, data = argument(request, "part", str), argument(request, "data", bytes)
    _restore(context).write(part, number(request, "offset"), data)
    return {}


def on_commit(context: "LinkContext", request: "Message") -> "Message":
    restore = _restore(context)
    try:
        restore.commit()
    finally:
        context.end_session("replace")
    context.store_changed()
    return {}


def _check_suits(request: "Message") -> None:
    """What the host cannot tell from a backup. By `commit`, games may have made way for it."""
    check_format(number(request, "format"))
    if "archive" in request:
        room_for(number(request, "archive"))


def _approved(context: "LinkContext", action: str) -> Session:
    session: Session | None = context.sessions.get("replace")
    if not session or session.action != action or not session.answer:
        raise Refused(f"nobody has agreed on the device to {action}: start again")
    return session


def _restore(context: "LinkContext") -> "Restore":
    restore = _approved(context, "restore").restore
    if not restore:
        raise Refused("no restore has begun")
    return restore
