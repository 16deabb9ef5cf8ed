"""Typing with three buttons, or one. The keys stand in three rows, one for each button, and a
press keeps that row's keys alone. About three presses leave a single key, which is typed."""

from micropython import const

from rollbox_core.errors import Refused
from rollbox_core.names import MAX_NAME
from rollbox_device.ui.canvas import LINE, WIDTH
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.screen import CANCEL, Screen, nothing

if False:  # types only
    from collections.abc import Callable, Sequence
    from typing import Any

    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.screen import Action

    Keys = Sequence[Any]  # one key, or up to three rows of Keys

DIGITS = ("012", "345", ("6", "7", "89"))
# In alphabetical order, and cut so that the letters of common first names take the least time with
# one button, where the first row is a tap and the others are holds.
LETTERS = (
    (("a", "bc", "d"), ("e", "fg", "h"), "ijk"),
    ("lmn", "opq", "r"),
    ("stu", "vwx", ("y", "z", (" -", "'.", DIGITS))),
)
_BUTTONS = ("Roll", "Next", "Bank")
_KEYS_LEFT = const(27)
_MOST_DIGITS = const(7)


class Keyboard(Screen):
    """`accept` is given the text once the keyboard has closed. If it refuses, typing goes on."""

    action_ms = 450  # the rows come in a fixed order, so there is nothing to read

    def __init__(
        self,
        context: "Context",
        prompt: str,
        accept: "Callable[[str], object]",
        keys: "Keys" = LETTERS,
        longest: int = MAX_NAME,
    ) -> None:
        super().__init__(context)
        self._prompt, self._accept, self._longest = prompt, accept, longest
        self._all = self._rows = keys
        self._text = ""
        self._capital = True

    def refresh(self) -> None:
        self.hint = self._label(0)
        self.actions = [
            self._row_action(1),
            self._row_action(2),
            ("Done", self.hold_bank),
            ("Delete", self.hold_next),
        ]
        if self._all is LETTERS:
            self.actions.append(("Capital or small", self._switch_case))
        self.actions += [("Back", self._give_up), CANCEL]

    def tap(self) -> None:
        self._narrow(0)

    def next(self) -> None:
        self._narrow(1)

    def bank(self) -> None:
        self._narrow(2)

    def hold_next(self) -> None:
        """Take back a letter half chosen, or else the last one."""
        self._retype(self._text[:-1] if self._rows is self._all else self._text)

    def hold_bank(self) -> None:
        text = self._text.strip()
        self.close()
        try:
            if text:
                self._accept(text)
        except Refused:
            self.context.open(self)
            raise
        self.context.refresh()

    def draw(self, canvas: "Canvas") -> None:
        if self._text:
            canvas.headline(self._text + ("_" if len(self._text) < self._longest else ""))
        else:
            canvas.headline(self._prompt)
        canvas.box(0, 16, WIDTH, 1)
        for row in range(len(self._rows)):
            y = 18 + LINE * row
            canvas.text(_BUTTONS[row] + ":", 0, y)
            canvas.text(" ".join(self._keys_of(row)), _KEYS_LEFT, y, room=WIDTH - _KEYS_LEFT)
        canvas.row("Hold Next=del", "Hold Bank=OK", 18 + 3 * LINE)

    def _keys_of(self, row: int) -> str:
        keys, waiting = "", [self._rows[row]]
        while waiting:
            part = waiting.pop(0)
            if type(part) is str:
                keys += part
            else:
                waiting = list(part) + waiting
        return (keys.upper() if self._capital else keys).replace(" ", "_")

    def _label(self, row: int) -> str:
        keys = self._keys_of(row)
        return keys if len(keys) <= 3 else keys[:3] + ".."

    def _row_action(self, row: int) -> "Action":
        if row >= len(self._rows):
            return "nothing", nothing  # so that Done is always as far away
        return self._label(row), lambda: self._narrow(row)

    def _narrow(self, row: int) -> None:
        if row < len(self._rows):
            self._rows = keys = self._rows[row]
            if len(keys) == 1:
                self._retype(self._text + (keys.upper() if self._capital else keys))

    def _retype(self, text: str) -> None:
        self._text, self._rows = text[: self._longest], self._all
        self._capital = self._text[-1:] in " -"  # at the start, and after a break

    def _switch_case(self) -> None:
        self._capital = not self._capital

    def _give_up(self) -> None:
        if self._text:
            text = f"What you typed, {self._text}, will be lost."
            self.context.open(Question(self.context, "Stop typing?", text, self.close))
        else:
            self.close()


def ask_number(context: "Context", prompt: str, accept: "Callable[[int], object]") -> None:
    context.open(Keyboard(context, prompt, lambda text: accept(int(text)), DIGITS, _MOST_DIGITS))
