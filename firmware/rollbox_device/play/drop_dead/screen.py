"""Drop Dead with the device's dice."""

from micropython import const

from rollbox_core import moves
from rollbox_core.drop_dead import DEADLY, DICE, throw_points
from rollbox_core.drop_dead_odds import percent_beaten
from rollbox_core.game import Setup
from rollbox_device.play.drop_dead import average, is_solo
from rollbox_device.play.game_screen import READY, RESULT, TURN, GameScreen
from rollbox_device.play.throwing import DICE_Y, die_x, draw_unthrown, spoken
from rollbox_device.ui.art import FIGURES, GREY, SOLID
from rollbox_device.ui.canvas import CENTRE, MIDDLE, RIGHT, WIDTH
from rollbox_device.ui.rare_art import LARGE
from rollbox_device.ui.screen import RESULT_MS

if False:  # types only
    from rollbox_core.moves import Faces
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.lists import Row
    from rollbox_device.ui.screen import Action

_LOWERED = const(3)
_FLASH_MS = const(200)
_FLASHES = const(12)


def faces_in_place(throws: "list[Faces]") -> list[int]:
    """What each of the five dice shows after these throws; 0 before the first."""
    shown = [0] * DICE
    for faces in throws:
        for place, face in zip(places_in_play(shown), faces):
            shown[place] = face
    return shown


def places_in_play(shown: list[int]) -> list[int]:
    return [place for place in range(DICE) if shown[place] not in DEADLY]


class DropDeadScreen(GameScreen):
    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self._solo = is_solo(self.game)
        self._shown = [0] * DICE
        self._heading = ("", "")
        self._score = self._gain = ""
        self._notes: list[Row] = []  # of two lines each, beside the score. They show by turns.
        self._best: int | None = None  # before this turn, if the turn can better it
        self._best_at: int | None = None  # when the turn on show set a new best
        self._flash = 0

    def current_stage(self) -> int:
        return RESULT if self._solo and self.game.finished else super().current_stage()

    def survey_the_table(self) -> None:
        if not self._solo:
            super().survey_the_table()

    def update(self) -> None:
        super().update()
        turn, totals = self.turn, self.context.store.totals
        self._shown = faces_in_place(turn.throws)
        self._heading = self._describe_turn()
        self._score = str(turn.points)
        self._gain = f"+{throw_points(turn.throws[-1])}" if self.stage == TURN else ""
        self._notes = self._compare_turn()
        self.alternates = self.alternates or len(self._notes) > 1
        self._best = totals.best if totals.turns and not self.by_computer else None
        look_back: list[Action] = [("Throws", self.next)] if turn.throws else []
        self.offer("throw", [], look_back)
        if self._solo and self.stage == RESULT:
            self.hint = "new game"

    def move(self) -> None:
        self.stage, self._gain, self._best_at = TURN, "", None
        self.throw(self.turn.dice, lambda faces: self.context.store.play(moves.throw(faces)))

    def landed(self) -> None:
        game = self.game
        if game.turn.throws or not game.last_turn:
            return
        if self._best is not None and game.last_turn.points > self._best:
            self._best_at, self._flash = self.context.ms(), 0
        self.play("garbage" if self._best_at is None else "win")
        if game.over or not self.by_computer:
            self.ignore_taps(RESULT_MS, outlast_burst=True)

    def wait(self, now: int) -> None:
        if self._best_at is not None and self._flash < _FLASHES:
            self._flash = min((now - self._best_at) // _FLASH_MS, _FLASHES)
            self.context.redraw()
        else:
            super().wait(now)

    def moves_on_by_itself(self) -> bool:
        return not (self._solo and self.stage == RESULT) and super().moves_on_by_itself()

    def hand_over(self) -> None:
        self._best_at = None
        if self._solo:
            store, game = self.context.store, self.game
            store.start(Setup(game.rules, game.players, game.computers))
            self.game = store.game
        else:
            super().hand_over()

    def next(self) -> None:
        if self.stage != READY and not self.tumbling:
            from rollbox_device.play.drop_dead.throws import Throws

            self.context.open(Throws(self.context, self.turn.throws))

    def draw(self, canvas: "Canvas") -> None:
        if self._solo:
            self.draw_turn(canvas)
        else:
            super().draw(canvas)

    def draw_turn(self, canvas: "Canvas") -> None:
        if self._best_at is None:
            canvas.row(self._heading[0], self._heading[1], 0)
        else:
            lit = self._flash % 2 == 0
            canvas.box(0, 0, WIDTH, 9, lit)
            canvas.text("* * *  NEW BEST!  * * *", MIDDLE, 1, align=CENTRE, dark=lit)
        self._draw_dice(canvas)
        width = canvas.text(self._score, 0, 32, LARGE)
        canvas.text(self._gain, width + 5, 45)
        upper, lower = self._notes[self.beat % len(self._notes)]
        if lower.isdigit():
            canvas.text(upper, WIDTH, 32, align=RIGHT)
            canvas.text(lower, WIDTH, 41, FIGURES, RIGHT)
        else:
            canvas.text(upper, WIDTH, 35, align=RIGHT)
            canvas.text(lower, WIDTH, 45, align=RIGHT)

    def _draw_dice(self, canvas: "Canvas") -> None:
        shown = self._shown
        live = places_in_play(shown)
        if self.stage == READY:
            draw_unthrown(canvas, DICE)
            return
        if self.tumbling:
            self.draw_tumble(canvas, live, DICE)
        else:
            canvas.say("Dice: " + spoken(shown))
        for place, face in enumerate(shown):
            if place not in live:
                canvas.die(GREY, face, die_x(place, DICE), DICE_Y + _LOWERED)
            elif not self.tumbling:
                canvas.die(SOLID, face, die_x(place, DICE), DICE_Y)

    def _total(self) -> int:
        """With the turn on show."""
        total: int = self.game.totals[self.turn.seat]
        return total if self.stage == RESULT else total + self.turn.points

    def _compare_turn(self) -> "list[Row]":
        totals, turn = self.context.store.totals, self.turn
        note = f"Best {totals.best if totals.turns else '-'}", "Avg " + average(totals)
        rival = max([0] + [n for seat, n in enumerate(self.game.totals) if seat != turn.seat])
        if rival:
            note = "Ahead of" if self._total() > rival else "To beat", str(rival)
        if self.stage != RESULT:
            return [note]
        return [("Better than", f"{percent_beaten(turn.points)}% of games"), note]

    def _describe_turn(self) -> tuple[str, str]:
        turn = self.turn
        if not self._solo:
            return self.names[turn.seat], f"Total {self._total()}"
        if self.stage == RESULT:
            return "Drop Dead", "Game over"
        return "Drop Dead", f"Throw {len(turn.throws)}" if turn.throws else "Ready"
