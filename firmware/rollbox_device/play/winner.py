"""The picture that tells the room who has won, and why."""

from rollbox_device.ui.canvas import CENTRE, MIDDLE, WIDTH, width_of
from rollbox_device.ui.fonts import MEDIUM, SMALL
from rollbox_device.ui.winners_font import GIANT

if False:  # types only
    from rollbox_core.game import Game
    from rollbox_device.ui.canvas import Canvas

_ROOM = WIDTH - 2


class Winner:
    def __init__(self, game: "Game", names: list[str]) -> None:
        winners = [names[seat] for seat in game.winners()]
        if len(winners) == 1:
            self._upper, self._lower, self._why = winners[0], "wins!", _why(game)
        else:
            self._upper, self._lower = "A tie!", " & ".join(winners)
            if width_of(self._lower) > _ROOM:
                self._lower = f"{len(winners)} players"
            self._why = f"share the win, with {max(game.totals)}"
        self._upper_font = GIANT if width_of(self._upper, GIANT) <= _ROOM else MEDIUM
        self._lower_font = MEDIUM if width_of(self._lower, MEDIUM) <= _ROOM else SMALL

    def draw(self, canvas: "Canvas", lit: bool) -> None:
        canvas.box(0, 0, WIDTH, 43, lit)
        upper, lower = self._upper_font, self._lower_font
        canvas.text(self._upper, MIDDLE, 14 - upper[1] // 2, upper, CENTRE, _ROOM, lit)
        canvas.run_on(" ")
        canvas.text(self._lower, MIDDLE, 34 - lower[1] // 2, lower, CENTRE, _ROOM, lit)
        canvas.text(self._why, MIDDLE, 45, align=CENTRE)


def _why(game: "Game") -> str:
    why, totals = game.why_won(), sorted(game.totals)
    best = totals[-1]
    if why == "outright":
        return "An instant win"
    if why == "tie":
        return f"Tie: got to {best} first" if best else "No score: first to play"
    if why == "ended early":
        return f"Ended early, on {best}"
    if why == "rounds":
        return f"{best} after round {game.rounds}"
    return f"{best} to {totals[-2]}" if len(totals) > 1 else f"with {best}"
