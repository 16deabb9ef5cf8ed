"""Entering the points of a turn that was played with real dice."""

from rollbox_core import moves
from rollbox_core.errors import IllegalMove
from rollbox_device.play import presenter_of, show_scoring
from rollbox_device.ui.canvas import CENTRE, MIDDLE
from rollbox_device.ui.fonts import MEDIUM
from rollbox_device.ui.screen import CANCEL, SLIP_MS, Screen, nothing

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.moves import Move
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.screen import Action, Legend

NO_UNDO = ("Nothing to undo", nothing)
_LOST = "The {} on the pad will not count."


class Pad:
    """Adds up one turn, and hands it to `enter`. The buttons do the same on every screen that has
    a pad: a tap of Roll or Next adds a small amount, a hold a large one, and Bank enters the sum.
    """

    def __init__(self, context: "Context", enter: "Callable[[Move], None]", points: int) -> None:
        self.points = points
        self._context, self._enter = context, enter
        game = context.store.game
        presenter = presenter_of(game.rules.kind)
        self._steps = presenter.pad_steps
        self._blank_turns = presenter.blank_turns(game)
        self._wins = presenter.winning_turns(game)
        self._added = 0  # by the latest press, until that is undone
        self._blank_from = 0  # the time from which Bank may enter an empty pad

    def tap(self) -> None:
        self._add(self._steps[0])

    def next(self) -> None:
        self._add(self._steps[1])

    def hold_next(self) -> None:
        self._add(self._steps[3])

    def bank(self) -> None:
        if self.points or self._context.ms() >= self._blank_from:
            self._commit()

    def guard_against_slips(self) -> None:
        """One press of Bank too many, here or on the screen before, must not enter a turn."""
        self._blank_from = self._context.ms() + SLIP_MS

    def legend(self) -> "Legend":
        roll, next_, held_roll, held_next = self._steps
        return (
            (f"Roll +{roll}", f"Next +{next_}", "Bank:"),
            (f"hold {held_roll}", f"hold {held_next}", self._entry()),
        )

    def actions(self, undo: "Action", own: "list[Action]") -> "list[Action]":
        """What a hold of Roll offers. `undo` is for an empty pad, and `own` are the screen's.

        The order never changes, so a hold of one length has one meaning.
        """
        _, next_, held_roll, held_next = self._steps
        entry = f"Bank {self.points}" if self.points else self._blank_turns[0][0]
        if self._added and self._added < self.points:
            undo = f"Undo +{self._added}", lambda: self._take_back(self._added)
        elif self.points:
            undo = f"Clear {self.points}", lambda: self._take_back(self.points)
        return (
            [self._step(held_roll), (entry, self._commit)]
            + [self._without_amount(label, move) for label, move in self._blank_turns[1:]]
            + [undo, ("Scoring", lambda: show_scoring(self._context))]
            + [self._step(next_), self._step(held_next)]
            + own
            + [self._without_amount(label, move) for label, move in self._wins]
            + [CANCEL]
        )

    def offer_blank(self, title: str, text: str) -> None:
        """Ask whether to enter a turn that scored nothing."""
        self._offer(title, text, *self._blank_turns[0])

    def _offer(self, title: str, text: str, label: str, move: "Move") -> None:
        from rollbox_device.ui.dialogs import Question

        question = Question(self._context, title, text, lambda: self._finish(move), "Back", label)
        question.index = 1
        question.ignore_taps(SLIP_MS)
        self._context.open(question)

    def _entry(self) -> str:
        label, move = self._blank_turns[0]
        return "enter" if self.points or move != moves.BUST else label.lower()

    def _add(self, points: int) -> None:
        if self.points + points <= moves.MAX_POINTS:
            self.points, self._added = self.points + points, points

    def _take_back(self, points: int) -> None:
        self.points, self._added = self.points - points, 0

    def _step(self, points: int) -> "Action":
        return f"+{points}", lambda: self._add(points)

    def _without_amount(self, label: str, move: "Move") -> "Action":
        """The action for a turn that is entered with no amount."""

        def enter() -> None:
            if self.points:
                self._offer(label + "?", _LOST.format(self.points), label, move)
            else:
                self._finish(move)

        return label, enter

    def _commit(self) -> None:
        try:
            self._finish(moves.points(self.points) if self.points else self._blank_turns[0][1])
        except IllegalMove as too_few:
            self.offer_blank("Too few points", f"{too_few}.")

    def _finish(self, move: "Move") -> None:
        self._enter(move)  # if it is refused, the points stay on the pad
        self.points = self._added = 0
        self.guard_against_slips()


class PadScreen(Screen):
    """A pad by itself, for a turn other than the present one.

    `keep` is told the amount whenever that may have changed. `enter` has to close the screen.
    """

    works_in_the_dark = True

    def __init__(
        self,
        context: "Context",
        title: str,
        note: str,
        points: int,
        keep: "Callable[[int], None]",
        enter: "Callable[[Move], None]",
    ) -> None:
        super().__init__(context)
        self._title, self._note, self._keep = title, note, keep
        self._pad = Pad(context, enter, points)

    def close(self) -> None:
        self._pad.points = 0
        self._keep(0)
        super().close()

    def refresh(self) -> None:
        self._keep(self._pad.points)
        self.legend = self._pad.legend()
        self.actions = self._pad.actions(NO_UNDO, [("Back", self.hold_bank)])

    def draw(self, canvas: "Canvas") -> None:
        canvas.title(self._title)
        canvas.text(f"+{self._pad.points}", MIDDLE, 11, MEDIUM, CENTRE)
        canvas.text(self._note, MIDDLE, 28, align=CENTRE)
        canvas.text("Hold Roll longer: Undo, Back", MIDDLE, 37, align=CENTRE)

    def tap(self) -> None:
        self._pad.tap()

    def next(self) -> None:
        self._pad.next()

    def hold_next(self) -> None:
        self._pad.hold_next()

    def bank(self) -> None:
        if self._pad.points:
            self._pad.bank()
        else:  # in the list before this, Bank meant back
            self._pad.offer_blank(self._title, "Did this turn score nothing?")

    def hold_bank(self) -> None:
        if self._pad.points:
            from rollbox_device.ui.dialogs import Question

            text = _LOST.format(self._pad.points)
            self.context.open(Question(self.context, "Go back?", text, self.close))
        else:
            self.close()
