"""The end of a game: the winner, the standings, and the rematch."""

from micropython import const

from rollbox_core.game import Setup
from rollbox_device.play.beginning import start
from rollbox_device.play.between_turns import undoing
from rollbox_device.play.early_end import ask_to_end
from rollbox_device.play.standings import Scoreboard
from rollbox_device.play.winner import Winner
from rollbox_device.ui.lists import Choice
from rollbox_device.ui.screen import CANCEL, RESULT_MS

if False:  # types only
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.screen import Action

_WINNER_MS = const(4000)
_FLASH_MS = const(250)
_FLASHES = const(6)  # changes between lit and dark


class Ending(Scoreboard):
    """A game that is over, or that has no room for another move."""

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        game = self.game
        self._seats = [seat for seat, left in enumerate(game.left) if not left or all(game.left)]
        self.hint = "play again" if game.over else "end the game"
        choosing = game.over and len(self._seats) > 1
        first: list[Action] = [("Who starts", self.next)] if choosing else []
        self.actions = [("Menu", self.hold_bank)] + first + undoing(context, self.names) + [CANCEL]
        self.ignore_taps(RESULT_MS, outlast_burst=True)
        self._opened_at, self._flash = context.ms(), _FLASHES
        if game.finished:
            self._winner = Winner(game, self.names)
            self.page, self._flash = len(self.pages), 0  # it opens on this page
            self.pages.append(self._draw_winner)
            self.turns_at = self._opened_at + _WINNER_MS

    def tick(self, now: int) -> None:
        flash = min((now - self._opened_at) // _FLASH_MS, _FLASHES)
        if flash > self._flash:
            self._flash = flash
            self.context.redraw()
        super().tick(now)

    def heading(self) -> str:
        return super().heading() if self.game.over else "No room for more moves"

    def tap(self) -> None:
        if self.game.over:
            self._play_again(self._seats[0])
        else:
            ask_to_end(self.context)

    def next(self) -> None:
        game, seats = self.game, self._seats
        if not game.over or len(seats) < 2:
            return
        firsts = [(seats[0], "as before"), (seats[1], "next in turn")]
        firsts += [(seat, "the winner") for seat in game.winners()[:1] if seat in seats]
        rows = [(self.names[seat], why) for seat, why in firsts]
        choose = lambda index: self._play_again(firsts[index][0])  # noqa: E731
        self.context.open(Choice(self.context, "Play again: who starts?", rows, choose, 1))

    def bank(self) -> None:
        pass

    def hold_next(self) -> None:
        self.turn_page()

    def hold_bank(self) -> None:
        self.context.show_menu()

    def _draw_winner(self, canvas: "Canvas") -> None:
        self._winner.draw(canvas, self._flash % 2 == 0)

    def _play_again(self, first: int) -> None:
        context, game, at = self.context, self.game, self._seats.index(first)
        seats = self._seats[at:] + self._seats[:at]
        players, styles = [game.players[s] for s in seats], [game.computers[s] for s in seats]
        start(context, Setup(game.rules, players, styles, game.setup.real_dice))
