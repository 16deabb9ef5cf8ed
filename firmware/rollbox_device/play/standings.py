"""The scoreboard: the standings, and tonight's tally."""

from micropython import const

from rollbox_device.play import presenter_of
from rollbox_device.ui.canvas import LINE, RIGHT, WIDTH, width_of
from rollbox_device.ui.screen import Screen

if False:  # types only
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas

_ROWS = const(5)
_PAGE_MS = const(3000)


class Scoreboard(Screen):
    """Its pages turn by themselves: five players to each, and then tonight's wins."""

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self.game = game = context.store.game
        self.names = context.shown_names(game.players)
        self._score_pages = (len(self.names) + _ROWS - 1) // _ROWS
        tonight = context.store.tonight
        self._tally = context.win_rows(tonight)[:_ROWS]
        if game.over and sum([wins for _, wins in tonight]) <= len(game.winners()):
            self._tally = []  # it would only say again who has just won
        self._page = 0
        self._turns_at = context.ms() + _PAGE_MS

    def tick(self, now: int) -> None:
        if now >= self._turns_at and (self._tally or self._score_pages > 1):
            self._turn_page()
            self.context.redraw()

    def next(self) -> None:
        self._turn_page()

    def heading(self) -> str:
        winners = self.game.winners()
        if len(winners) == 1:
            return self.names[winners[0]] + " wins!"
        return "Shared win!" if winners else "Abandoned" if self.game.abandoned else "Scores"

    def draw(self, canvas: "Canvas") -> None:
        if self._page == self._score_pages:
            canvas.title("Wins tonight")
            for line, (name, wins) in enumerate(self._tally, 1):
                canvas.row(name, wins, 1 + LINE * line)
            return
        game, first = self.game, self._page * _ROWS
        seats, places = game.standings(), game.places()
        if game.over and len(seats) < _ROWS:
            canvas.headline(self.heading())
            y = 2 * LINE + (LINE // 2 if len(seats) < 4 else 0)
        else:
            canvas.title(self.heading(), f"{self._page + 1}/2" if self._score_pages > 1 else "")
            y = LINE + 1
        for seat in seats[first : first + _ROWS]:
            self._draw_row(canvas, places[seat] + 1, seat, y)
            y += LINE

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % (self._score_pages + bool(self._tally))
        self._turns_at = self.context.ms() + _PAGE_MS

    def _draw_row(self, canvas: "Canvas", place: int, seat: int, y: int) -> None:
        game = self.game
        mark = "(left)" if game.left[seat] else presenter_of(game.rules.kind).mark(game, seat)
        if seat == game.seat and not game.over:
            mark += " <"
        total = str(game.totals[seat])
        canvas.text(str(place), 11, y, align=RIGHT)
        room = WIDTH - 15 - width_of(mark + "  " + total) - 2
        name_end = 15 + canvas.text(self.names[seat], 15, y, room=room)
        canvas.text(mark.strip(), name_end + 3, y)
        canvas.text(total, WIDTH, y, align=RIGHT)
