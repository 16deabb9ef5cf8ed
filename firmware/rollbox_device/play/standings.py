"""The scoreboard: the standings, and tonight's tally."""

from micropython import const

from rollbox_device.play import presenter_of
from rollbox_device.ui.art import FIGURES
from rollbox_device.ui.canvas import LINE, RIGHT, WIDTH, width_of
from rollbox_device.ui.fonts import SMALL
from rollbox_device.ui.screen import Screen

if False:  # types only
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas, Font

_ROWS = const(5)
_PAGE_MS = const(3000)


class Scoreboard(Screen):
    """Its pages turn by themselves: five players to each, and then tonight's wins."""

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self.game = game = context.store.game
        self.names = context.shown_names(game.players)
        self.pages = [self._draw_scores] * ((len(self.names) + _ROWS - 1) // _ROWS)
        tonight = context.store.tonight
        self._tally = context.win_rows(tonight)[:_ROWS]
        # After the evening's first game, the tally would only say again who has just won.
        if sum([wins for _, wins in tonight]) > len(game.winners()):
            self.pages.append(self._draw_tally)
        self.page = 0
        self.turns_at = context.ms() + _PAGE_MS

    def tick(self, now: int) -> None:
        if now >= self.turns_at and len(self.pages) > 1:
            self.turn_page()
            self.context.redraw()

    def next(self) -> None:
        self.turn_page()

    def heading(self) -> str:
        game = self.game
        return "Final scores" if game.finished else "Abandoned" if game.abandoned else "Scores"

    def draw(self, canvas: "Canvas") -> None:
        self.pages[self.page](canvas)

    def turn_page(self) -> None:
        self.page = (self.page + 1) % len(self.pages)
        self.turns_at = self.context.ms() + _PAGE_MS

    def _draw_scores(self, canvas: "Canvas") -> None:
        first, places = self.page * _ROWS, self.game.places()
        canvas.title(self.heading(), f"{self.page + 1}/2" if len(places) > _ROWS else "")
        font, y, pitch = (FIGURES, 16, 14) if len(places) <= 3 else (SMALL, 10, LINE)
        for line, seat in enumerate(self.game.standings()[first : first + _ROWS]):
            self._draw_row(canvas, places[seat] + 1, seat, y + pitch * line, font)

    def _draw_tally(self, canvas: "Canvas") -> None:
        canvas.title("Wins tonight")
        for line, (name, wins) in enumerate(self._tally, 1):
            canvas.row(name, wins, 1 + LINE * line)

    def _draw_row(self, canvas: "Canvas", place: int, seat: int, y: int, font: "Font") -> None:
        game = self.game
        mark = "(left)" if game.left[seat] else presenter_of(game.rules.kind).mark(game, seat)
        if seat == game.seat and not game.over:
            mark += " <"
        total = str(game.totals[seat])
        canvas.text(str(place), 11, y, align=RIGHT)
        room = WIDTH - 15 - width_of(mark + "  ") - width_of(total, font) - 3
        name_end = 15 + canvas.text(self.names[seat], 15, y, room=room)
        canvas.text(mark.strip(), name_end + 3, y)
        canvas.text(total, WIDTH, y if font is SMALL else y - 5, font, RIGHT)
