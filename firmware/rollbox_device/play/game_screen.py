"""What every game does around its turns: hand over, pace the computers, and come to an end."""

from micropython import const

from rollbox_device.play import presenter_of
from rollbox_device.play.between_turns import BetweenTurns, changes_table, undoing
from rollbox_device.play.throwing import Throwing
from rollbox_device.ui.screen import CANCEL, SLIP_MS

if False:  # types only
    from collections.abc import Callable
    from typing import Any

    from rollbox_core.game import Turn
    from rollbox_core.moves import Faces
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.lists import Row
    from rollbox_device.ui.screen import Action

# What is on show: who is up next, a turn under way, or how it ended.
READY, TURN, RESULT = range(3)

_BEAT_MS = const(2500)
_PACE_MS = {"slow": 2400, "normal": 1600, "fast": 1000, "off": 1000}


class GameScreen(Throwing):
    """A game's subclass supplies `move` and `draw_turn`, and calls `offer` from its `update`."""

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self.game: Any = context.store.game
        self.presenter = presenter_of(self.game.rules.kind)
        self.names = context.shown_names(self.game.players)
        self.stage = READY
        self.beat = 0  # counts slowly, to choose between things that share a place
        self.alternates = False  # whether anything on show shares its place
        self._next_beat_at = 0
        self._moves_on_at: int | None = None
        self._results: list[Turn] = []  # of the computers, since a person last played

    @property
    def turn(self) -> "Turn":
        """The turn on show."""
        turn: Turn = self.game.last_turn if self.stage == RESULT else self.game.turn
        return turn

    @property
    def by_computer(self) -> bool:
        return bool(self.game.computers[self.turn.seat])

    def move(self) -> None:
        """Do what a tap asks for, or what the computer chooses, in READY or TURN."""
        raise NotImplementedError

    def draw_turn(self, canvas: "Canvas") -> None:
        """Draw TURN or RESULT."""
        raise NotImplementedError

    def banner(self) -> "Row | None":
        return self.presenter.banner(self.game, self.names)

    def offer(self, hint: str, first: "list[Action]", last: "list[Action]") -> None:
        """Set what a tap and a hold do. `first` and `last` go either side of the usual actions."""
        game = self.game
        if self.by_computer:
            hint = "hurry"
        elif self.stage == RESULT and game.over:
            hint = "who won?"
        elif self.stage == RESULT:
            again = game.seat == self.turn.seat
            hint = "next turn" if again else "pass to " + self.names[game.seat]
        usual: list[Action] = [("Menu", self.hold_bank)]
        if len(game.totals) > 1:
            usual.append(("Scores", self.show_scores))
        self.hint = hint
        self.actions = first + usual + last + undoing(self.context, self.names) + [CANCEL]

    def current_stage(self) -> int:
        game = self.game
        if game.turn.throws and not game.over:
            return TURN
        tapped_away = self.context.handed_over.get(game.rules.game) == self.context.store.move_count
        return READY if tapped_away or not game.last_move or changes_table(game) else RESULT

    def update(self) -> None:
        context, game = self.context, self.game
        self.stage = self.current_stage()
        if self.stage != RESULT and self.presenter.has_ended(context.store):
            context.show_game()
        latest = game.last_turn
        # After a new start or a take-back, another result may come at the same move number.
        if self.stage == TURN or not latest:
            context.handed_over.pop(game.rules.game, None)
        if latest and latest not in self._results:
            self._results = self._results[-2:] + [latest] if game.computers[latest.seat] else []
        self.hurrying = self.hurrying and self.by_computer
        self.alternates = False
        if self.stage == READY or self.hurrying:
            self.survey_the_table()
        now = context.ms()
        self.beat, self._next_beat_at = 0, now + _BEAT_MS
        pace = 0 if self.hurrying else _PACE_MS[context.store.settings["speed"]]
        self._moves_on_at = now + pace if self.moves_on_by_itself() else None

    def moves_on_by_itself(self) -> bool:
        return self.by_computer or (self.stage == RESULT and self.game.over)

    def wait(self, now: int) -> None:
        if self._moves_on_at is not None and now >= self._moves_on_at:
            self.context.wake()
            self._move_on()
            self.context.refresh()
        elif self.alternates and now >= self._next_beat_at:
            self.beat, self._next_beat_at = self.beat + 1, now + _BEAT_MS
            self.context.redraw()

    def throw(self, count: int, save: "Callable[[Faces], None] | None" = None) -> None:
        super().throw(count, save)
        if not self.hurrying and hasattr(self, "between"):
            del self.between  # frees up to a kilobyte for the coach
        if self.by_computer:
            self.hint = "hurry"

    def accepts_press(self) -> bool:
        return super().accepts_press() or self.by_computer

    def answers_at_once(self, button: str) -> bool:
        return button == "roll" and self.stage != RESULT

    def tap(self) -> None:
        if not self.by_computer:
            self._move_on()
        elif not self.hurrying:
            self.hurrying = True
            self.survey_the_table()

    def bank(self) -> None:
        pass

    def hold_next(self) -> None:
        self.show_scores()

    def show_scores(self) -> None:
        from rollbox_device.play.standings import Scoreboard

        self.context.open(Scoreboard(self.context))

    def hold_bank(self) -> None:
        self.context.show_menu()

    def hand_over(self) -> None:
        game = self.game
        self.context.handed_over[game.rules.game] = self.context.store.move_count
        if game.over:
            self.context.play("win")
        elif self.by_computer and not game.computers[game.seat]:
            self.ignore_taps(SLIP_MS, outlast_burst=True)  # hurrying must not throw for you

    def draw(self, canvas: "Canvas") -> None:
        if self.stage == READY or self.hurrying:
            self.between.draw(canvas, self.beat)
        else:
            self.draw_turn(canvas)

    def _move_on(self) -> None:
        if self.stage == RESULT:
            self.hand_over()
        else:
            self.move()

    def survey_the_table(self) -> None:
        banner = None if self.hurrying else self.banner()
        self.between = BetweenTurns(self.game, self.names, self.presenter, banner, self._results)
        self.alternates = self.between.alternates
