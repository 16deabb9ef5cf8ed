"""Turns presses into taps and holds, and draws the footer that says what they will do."""

from micropython import const

from rollbox_device.ui.canvas import GAP, HEIGHT, LEFT, RIGHT, WIDTH, width_of
from rollbox_device.ui.fonts import SMALL
from rollbox_device.ui.screen import nothing

if False:  # types only
    from collections.abc import Callable

    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.screen import Screen

HOLD_MS = 400
SCROLL_MS = 450
FOOTER_TOP = 55
_TEXT_Y = const(56)
_GAUGE_WIDTH = const(13)
_LEGEND_Y = const(48)
_LEGEND_COLUMNS = const((0, 44, 95))


class Controls:
    """Follows one press at a time.

    A hold counts the steps that were shown, not the time that passed, so a release that a flash
    erase delays still takes the action that the player saw.
    """

    def __init__(self) -> None:
        self.button: str | None = None
        self._may_tap = True
        self._steps = 0
        self._step_at = 0
        self._word_the_hints("", "")

    @property
    def held(self) -> bool:
        return self._steps > 0

    @property
    def free(self) -> bool:
        """A finger that brushes a second button is ignored, but a stuck one blocks nothing."""
        return self.button is None or (self.button == "next" and self._steps > 0)

    def press(self, button: str, at: int, may_tap: bool) -> None:
        self.button, self._may_tap = button, may_tap
        self._steps, self._step_at = 0, at + HOLD_MS

    def cancel(self) -> None:
        self.button = None

    def release(self, screen: "Screen") -> "Callable[[], object]":
        """End the press, and return what it asks for."""
        button, self.button = self.button, None
        if not self._steps and not self._may_tap:
            return nothing
        if not self._steps:
            return (
                screen.tap if button == "roll" else screen.next if button == "next" else screen.bank
            )
        return nothing if screen.scrolls else screen.actions[self._choice(screen)][1]

    def step(self, screen: "Screen", now: int) -> "Callable[[], object] | None":
        """When a hold moves on, return what that asks for."""
        if not self.button or now < self._step_at:
            return None
        if screen.scrolls and self.button != "bank":
            self._steps += 1
            self._step_at = now + SCROLL_MS
            return screen.next if self.button == "roll" else screen.hold_next
        if self.button != "roll":
            button, self.button = self.button, None
            return screen.hold_next if button == "next" else screen.hold_bank
        if not screen.actions:
            return None  # with nothing else to offer, a long press is still a tap
        self._steps += 1
        self._step_at = now + screen.action_ms
        return nothing

    def draw_footer(self, canvas: "Canvas", screen: "Screen", bars: "int | None") -> None:
        """The battery's gauge, with this many bars, goes in the corner if the hints leave room."""
        if not screen.has_footer:
            return
        pressed = self.button is not None and (self._may_tap or self._steps > 0)
        legend = screen.legend
        canvas.dotted_line(_LEGEND_Y - 2 if legend else FOOTER_TOP - 1)
        canvas.box(0, FOOTER_TOP, WIDTH, HEIGHT - FOOTER_TOP, pressed)
        if legend:
            _draw_columns(canvas, legend[0], _LEGEND_Y, False)
        if pressed and self._steps:
            self._draw_hold(canvas, screen)
        elif legend:
            _draw_columns(canvas, legend[1], _TEXT_Y, pressed)
        else:
            self._draw_hints(canvas, screen, bars, pressed)

    def _draw_hints(
        self, canvas: "Canvas", screen: "Screen", bars: "int | None", pressed: bool
    ) -> None:
        first = "down" if screen.scrolls else screen.actions[0][0] if screen.actions else ""
        if screen.hint != self._hint or first != self._first:
            self._word_the_hints(screen.hint, first)
        used, held = canvas.text(self._tap, 1, _TEXT_Y, SMALL, LEFT, WIDTH - 2, pressed), self._hold
        right = WIDTH - 1
        if bars is not None and used + 3 * GAP + canvas.width(held) + _GAUGE_WIDTH <= WIDTH:
            right -= _GAUGE_WIDTH + GAP
        canvas.text(held, right, _TEXT_Y, SMALL, RIGHT, WIDTH, pressed)
        if bars is not None and right < WIDTH - 1:
            x = right + GAP
            canvas.box(x, _TEXT_Y, 12, 7, not pressed)
            canvas.box(x + 12, _TEXT_Y + 2, 1, 3, not pressed)
            canvas.box(x + 1, _TEXT_Y + 1, 10, 5, pressed)
            for bar in range(bars):
                canvas.box(x + 2 + 3 * bar, _TEXT_Y + 2, 2, 3, not pressed)

    def _word_the_hints(self, hint: str, first_action: str) -> None:
        """Not at every frame: making a string takes the chip a third of a millisecond."""
        self._hint, self._first, self._tap = hint, first_action, "Tap: " + hint
        hold = "Hold: " + first_action.split()[0].lower() if first_action else ""
        self._hold = hold if width_of(self._tap) + GAP + 2 + width_of(hold) <= WIDTH else ""

    def _draw_hold(self, canvas: "Canvas", screen: "Screen") -> None:
        if screen.scrolls:
            canvas.text("Let go to stop", 1, _TEXT_Y, dark=True)
            return
        choice, count = self._choice(screen), len(screen.actions)
        pitch = 3 if count < 8 else 2
        left = WIDTH - pitch * count
        canvas.text("Let go: " + screen.actions[choice][0], 1, _TEXT_Y, room=left - 2, dark=True)
        for index in range(count):  # a tick for each action, and a tall one for this
            height = 7 if index == choice else 1
            canvas.box(left + pitch * index, HEIGHT - 1 - height, pitch - 1, height, False)

    def _choice(self, screen: "Screen") -> int:
        return (self._steps - 1) % len(screen.actions)


def _draw_columns(canvas: "Canvas", texts: "tuple[str, ...]", y: int, dark: bool) -> None:
    for text, x in zip(texts, _LEGEND_COLUMNS):
        canvas.text(text, x, y, SMALL, LEFT, WIDTH, dark)
        if x and text:
            canvas.box(x - 3, y - 1, 1, 8, not dark)
