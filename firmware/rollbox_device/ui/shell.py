"""Sends presses to the top screen, and keeps its picture on the panel."""

from micropython import const

from rollbox_core.errors import Refused
from rollbox_device.ui import Context
from rollbox_device.ui.canvas import CENTRE, MIDDLE, WIDTH, Canvas, width_of
from rollbox_device.ui.controls import Controls

if False:  # types only
    from collections.abc import Callable

    from rollbox_device.board import Board
    from rollbox_device.entropy import Dice
    from rollbox_device.storage import Store

_MOVING_MS = const(3)
_HELD_MS = const(20)
_FOOTER_PAGES = const((6, 7))
_BADGE_MS = const(600)  # a badge covers part of the screen, so it shows for one such beat in three


class Shell:
    def __init__(self, board: "Board", store: "Store", dice: "Dice") -> None:
        self.context = Context(board, store, dice)
        self._board = board
        self._panel = board.panel
        self._canvas = Canvas(self._panel.buffer)
        self._controls = Controls()
        self._changes = 0
        self._overlapping = ""  # a button that went down during another's press, and is still down
        self._badge_shown = ""

    @property
    def badge(self) -> str:
        """A standing warning, which blinks over the top line of every screen."""
        if self.context.testing:
            return "TEST"
        if self._board.battery.bars == 0:
            return "Batteries low: change soon"
        return "Memory low: sync soon" if self.context.store.space_low else ""

    @property
    def next_step_ms(self) -> int:
        """How soon the next step is wanted. 0 if nothing is moving."""
        context = self.context
        tumbling = context.screens[-1].animating and self._panel.present
        if context.stale or tumbling or context.sound.playing:
            return _MOVING_MS
        return _HELD_MS if self._controls.button else 0

    def on_button(self, button: str, down: bool, ms_ago: int = 0) -> None:
        context, controls = self.context, self._follow_screens()
        at = context.ms() - ms_ago
        context.pressed = True
        context.dice.stir(self._board.clock.jitter())
        # Nothing is done with the panel gone. On most screens the press that lights it is spent.
        lit = not context.display.blank or context.screens[-1].works_in_the_dark
        seen = self._panel.present and lit
        context.display.wake(at)
        if down and seen and controls.free:
            self._press(button, at)
        elif down:
            self._overlapping = button if seen else ""
        elif button == controls.button:
            screen = context.screens[-1]
            quick = not controls.held and screen.answers_at_once(button)
            action = controls.release(screen)
            if not quick:  # the action may have to save or load before there is more to show
                self._show_footer()
            if self._panel.present:
                self._perform(action)
            # Quick fingers overlap: the second button's press counts from here. If it came up
            # again before the first did, it was only brushed.
            if self._overlapping and self._changes == context.changes and not context.wanted:
                self._press(self._overlapping, at)
            self._overlapping = ""
        elif button == self._overlapping:
            self._overlapping = ""

    def _press(self, button: str, at: int) -> None:
        screen, self._overlapping = self.context.screens[-1], ""
        if screen.accepts_press():
            self._controls.press(button, at, screen.accepts_tap())
            self._show_footer()

    def step(self, now: int) -> None:
        context = self.context
        controls = self._follow_screens()
        if context.display.step(now):
            context.stale = True
        context.sound.step(now)
        if not self._panel.present or context.display.blank:
            if controls.button:  # or the footer would come back still pressed
                controls.cancel()
                context.stale = True
        elif controls.button:  # time stands still, so that what is offered cannot change
            action = controls.step(context.screens[-1], now)
            if action:
                self._perform(action)
        elif not context.stale:  # what has happened is shown before more can happen
            try:
                context.screens[-1].tick(now)
            except Refused as refusal:
                context.notify("Not done", str(refusal))
        badge = self.badge if now // _BADGE_MS % 3 == 0 else ""
        if (context.stale or badge != self._badge_shown) and not context.wanted:
            context.stale, self._badge_shown = False, badge
            self.show()

    def draw(self, canvas: Canvas) -> None:
        if self.context.display.left_on:
            canvas.headline("Still on", 14)
            canvas.text("Switch off, or play on", MIDDLE, 38, align=CENTRE)
            return
        screen = self.context.screens[-1]
        screen.draw(canvas)
        self._follow_screens().draw_footer(canvas, screen, self._board.battery.bars)

    def _follow_screens(self) -> Controls:
        """The controls, less any press begun on another screen: it must not act on this one."""
        if self._changes != self.context.changes:
            self._changes = self.context.changes
            self._controls.cancel()
        return self._controls

    def _perform(self, action: "Callable[[], object]") -> None:
        context = self.context
        screen = context.screens[-1]
        try:
            action()
        except Refused as refusal:
            context.notify("Not done", str(refusal))
        if screen is context.screens[-1] and not context.wanted:
            context.refresh()

    def show(self) -> None:
        canvas = self._canvas
        self._panel.clear()
        self.draw(canvas)
        if self._badge_shown:
            width = width_of(self._badge_shown) + 6
            width = WIDTH if width > MIDDLE else width  # no scraps of the heading at its ends
            canvas.box(MIDDLE - width // 2, 0, width, 9)
            canvas.text(self._badge_shown, MIDDLE, 1, align=CENTRE, dark=True)
        self._panel.show()

    def _show_footer(self) -> None:
        self._controls.draw_footer(self._canvas, self.context.screens[-1], self._board.battery.bars)
        self._panel.show(_FOOTER_PAGES)
