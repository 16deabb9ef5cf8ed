"""Erasing the stats and restoring a backup. Each needs a yes from a button on the device.

The press only gives leave: it is the host's next request that acts. So if the host has gone by
then, nothing is lost, and the question goes away with the session.
"""

from rollbox_core.errors import Refused
from rollbox_device.link.context import argument, number
from rollbox_device.ui import BUSY
from rollbox_device.ui.canvas import LINE
from rollbox_device.ui.screen import CANCEL, Screen

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.link.context import Job, LinkContext
    from rollbox_device.storage.restore import Restore
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas

_QUESTIONS = {"erase": "Erase all stats?", "restore": "Restore a backup?"}


class HostQuestion(Screen):
    """It can appear in the middle of play, so yes takes a hold and a tap means no."""

    def __init__(self, context: "Context", action: str) -> None:
        super().__init__(context)
        self.answer: bool | None = None
        self.hint, self.actions = "no", [("Yes", lambda: self._answer(True)), CANCEL]
        self._lines = [_QUESTIONS[action]]
        if unsynced := context.store.unsynced:
            self._lines += [f"{unsynced} unsynced game{'s' * (unsynced > 1)}", "will be lost"]

    def draw(self, canvas: "Canvas") -> None:
        canvas.title("The computer asks")
        for line, text in enumerate(self._lines, 1):
            canvas.text(text, 0, 4 + LINE * line)

    def tap(self) -> None:
        self._answer(False)

    bank = tap

    def _answer(self, yes: bool) -> None:
        self.close()
        self.answer = yes


class Session:
    def __init__(self, ui: "Context", action: str) -> None:
        self.action, self.question = action, HostQuestion(ui, action)
        self.restore: Restore | None = None
        ui.wake()
        ui.open(self.question)

    def close(self) -> None:
        self.question.close()
        if self.restore:
            self.question.context.show_game()
            self.restore.close()


def on_ask(context: "LinkContext", request: "Message") -> "Job":
    action = argument(request, "action", str)
    if action not in _QUESTIONS:
        raise Refused("the action must be 'erase' or 'restore'")
    if action == "restore":
        _check_suits(request)
        context.free_heap()  # of its 8 KB of code, while the question waits
    if not context.board.panel.present:
        raise Refused("the device has no panel to ask on: mend that first")
    context.end_session("replace")
    context.end_session("selftest")  # a test card
    yield None  # a restore that was left half done gives way to the game, which closes every screen
    context.sessions["replace"] = Session(context.ui, action)
    return {"unsynced": context.store.unsynced}


def on_answer(context: "LinkContext", request: "Message") -> "Message":
    session = context.sessions.get("replace")
    return {"answer": session.question.answer if session else False}


def on_cancel(context: "LinkContext", request: "Message") -> "Message":
    context.end_session("replace")
    return {}


def on_erase(context: "LinkContext", request: "Message") -> "Job":
    _approved(context, "erase")
    context.end_session("replace")
    context.ui.wanted = BUSY
    try:
        yield None
        context.store.erase_stats()
    finally:
        context.ui.show_game()
    return {}


def on_begin(context: "LinkContext", request: "Message") -> "Job":
    session, size = _approved(context, "restore"), number(request, "size")
    if session.restore:
        raise Refused("a restore has already begun")
    context.ui.wanted = BUSY
    try:
        yield None
        from rollbox_device.storage.restore import Restore

        session.restore = Restore(context.store, size)
    finally:
        if not session.restore:
            context.ui.show_game()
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
        del restore
        context.end_session("replace")
    context.free_heap()  # or the new games would settle at the top of the heap, and cut it up
    context.store.reload()
    context.store_changed()
    return {}


def _check_suits(request: "Message") -> None:
    """What the host cannot tell from a backup. By `commit`, games may have made way for it."""
    from rollbox_core.checking import check_format
    from rollbox_device.storage.space import room_for

    check_format(number(request, "format"))
    if "archive" in request:
        room_for(number(request, "archive"))


def _approved(context: "LinkContext", action: str) -> Session:
    session: Session | None = context.sessions.get("replace")
    if not session or session.action != action or not session.question.answer:
        raise Refused(f"nobody has agreed on the device to {action}: start again")
    return session


def _restore(context: "LinkContext") -> "Restore":
    restore = _approved(context, "restore").restore
    if not restore:
        raise Refused("no restore has begun")
    return restore
