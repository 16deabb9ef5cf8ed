"""Keeping score for a table that throws real dice."""

from rollbox_device.play.between_turns import undoing
from rollbox_device.play.game_screen import READY, GameScreen
from rollbox_device.play.pad import NO_UNDO, Pad
from rollbox_device.ui.canvas import RIGHT, WIDTH
from rollbox_device.ui.fonts import MEDIUM

if False:  # types only
    from rollbox_core.moves import Move
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.screen import Action

_LONGER_HOLD = "Hold Roll: undo, menu"


class Scorekeeper(GameScreen):
    works_in_the_dark = True

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self._pad = Pad(context, self._enter, context.store.pad)
        self._undone, context.undone = context.undone, None

    def shown(self) -> None:
        self._pad.guard_against_slips()

    def current_stage(self) -> int:
        return READY

    def banner(self) -> "tuple[str, str] | None":
        return None if self._undone else super().banner()

    def update(self) -> None:
        super().update()
        pad = self._pad
        self.context.store.set_pad(pad.points)
        self.between.goal = self.presenter.goal(self.game, pad.points)
        if self._undone:
            self.between.latest = self._undone
        undo = undoing(self.context, self.names) or [NO_UNDO]
        own: list[Action] = [("Menu", self.hold_bank), ("Scores", self.show_scores)]
        self.actions = pad.actions(undo[0], own)
        self.legend = taps, holds = pad.legend()
        # There is no room for a third line, so the holds take turns.
        self._legends = self.legend, (taps, (_LONGER_HOLD, "", holds[2]))
        self.alternates = True

    def wait(self, now: int) -> None:
        super().wait(now)
        self.legend = self._legends[self.beat % 2]

    def move(self) -> None:
        self._pad.tap()

    def next(self) -> None:
        self._pad.next()

    def hold_next(self) -> None:
        self._pad.hold_next()

    def bank(self) -> None:
        self._pad.bank()

    def draw(self, canvas: "Canvas") -> None:
        points = self._pad.points
        if not points:
            super().draw(canvas)
            return
        self.between.draw_player(canvas)
        self.between.draw_goal(canvas)
        canvas.text(f"+{points}", 0, 28, MEDIUM)
        canvas.text("makes", WIDTH, 27, align=RIGHT)
        canvas.run_on(" ")
        canvas.text(str(self.game.totals[self.game.seat] + points), WIDTH, 36, align=RIGHT)

    def _enter(self, move: "Move") -> None:
        self.context.store.play(move)
        self._undone = None
        self.play(self.presenter.tune(self.game))
        if self.game.over:
            self.hand_over()
