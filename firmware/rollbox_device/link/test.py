"""Test mode: the only way for a host to press buttons or choose dice.

The app shows a badge and plays on scratch storage, so nothing done here reaches the user's scores.
It lives in memory alone: a reset ends it, and so does a host that goes quiet.
"""

from rollbox_core.errors import Refused
from rollbox_core.wiring import BUTTONS
from rollbox_device.link.context import argument, number, test_session
from rollbox_device.storage import Store
from rollbox_device.ui import BUSY

if False:  # types only
    from rollbox_core.wire import Message
    from rollbox_device.entropy import Dice
    from rollbox_device.link.context import Job, LinkContext

SCRATCH = "scratch"
MOST_FACES = 1000
LONGEST_WAIT_MS = 20_000


class ScriptedDice:
    """Throws the queued faces while there are enough of them, and the real dice after that."""

    def __init__(self, real: "Dice") -> None:
        self._real = real
        self.queue = b""

    def throw(self, count: int) -> "tuple[int, ...] | None":
        if len(self.queue) < count:
            return self._real.throw(count)
        faces, self.queue = self.queue[:count], self.queue[count:]
        return tuple(faces)

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)


class Session:
    def __init__(self, context: "LinkContext", scratch: Store) -> None:
        self._context = context
        self._users_store, self._real_dice = context.store, context.ui.dice
        self._held: set[str] = set()
        self.dice = ScriptedDice(self._real_dice)
        self._use(scratch, self.dice)  # type: ignore[arg-type]

    def set_button(self, button: str, down: bool) -> None:
        if down == (button in self._held):
            return
        if down:
            self._held.add(button)
        else:
            self._held.remove(button)
        self._context.press(button, down)

    def close(self) -> None:
        # Letting go acts, so it has to happen while the scratch game is still there to act on.
        for button in BUTTONS:
            self.set_button(button, False)
        self._use(self._users_store, self._real_dice)

    def _use(self, store: Store, dice: "Dice") -> None:
        ui = self._context.ui
        ui.store, ui.dice, ui.testing = store, dice, store is not self._users_store
        ui.wake()
        self._context.store_changed()


def on_begin(context: "LinkContext", request: "Message") -> "Job":
    context.end_session("test")
    context.ui.wanted = BUSY
    try:
        yield None
        scratch = _open_scratch(context, fresh=request.get("keep") is not True)
        context.sessions["test"] = Session(context, scratch)
    finally:
        context.ui.show_game()
    return {}


def _open_scratch(context: "LinkContext", fresh: bool) -> Store:
    if fresh:
        _remove_scratch()
    scratch = Store(SCRATCH, context.board.clock.now, uptime_ms=context.board.clock.ms)
    if fresh:
        # How the board is built and held carries over; the user's taste in play does not.
        settings = context.store.settings
        wiring = [key for key in settings if key.startswith("pin_") or key in ("panel", "flip")]
        scratch.change_settings({key: settings[key] for key in wiring})
    return scratch


def on_end(context: "LinkContext", request: "Message") -> "Message":
    context.end_session("test")
    _remove_scratch()
    return {}


def on_button(context: "LinkContext", request: "Message") -> "Message":
    test_session(context).set_button(_button_name(request), argument(request, "down", bool))
    return {}


def on_hold(context: "LinkContext", request: "Message") -> "Job":
    """A whole press, timed here: the cable's delays could turn a tap into a hold."""
    session, name = test_session(context), _button_name(request)
    duration = number(request, "ms", most=LONGEST_WAIT_MS)
    session.set_button(name, True)
    try:
        yield from context.wait(duration)
    finally:
        session.set_button(name, False)
    yield None  # for the app to act on it before the host asks what it did
    return {}


def on_wait(context: "LinkContext", request: "Message") -> "Job":
    test_session(context)
    yield from context.wait(number(request, "ms", most=LONGEST_WAIT_MS))
    return {}


def on_dice(context: "LinkContext", request: "Message") -> "Message":
    dice, faces = test_session(context).dice, argument(request, "data", bytes)
    if any(not 1 <= face <= 6 for face in faces):
        raise Refused("a die has the faces 1 to 6")
    if len(dice.queue) + len(faces) > MOST_FACES:
        raise Refused(f"at most {MOST_FACES} faces can wait to be thrown")
    dice.queue += faces
    return {"queued": len(dice.queue)}


def on_echo(context: "LinkContext", request: "Message") -> "Message":
    return {"data": argument(request, "data", bytes)}


def on_reset(context: "LinkContext", request: "Message") -> "Message":
    test_session(context)
    context.board.reset()
    return {}


def _remove_scratch() -> None:
    from rollbox_device.storage.saving import remove_tree

    remove_tree(SCRATCH)


def _button_name(request: "Message") -> str:
    name: str = argument(request, "button", str)
    if name not in BUTTONS:
        raise Refused(f"the buttons are {', '.join(BUTTONS)}")
    return name
