"""The picture between turns, and the latest move: in words, and taking it back."""

from micropython import const

from rollbox_core import moves
from rollbox_device.ui.art import FIGURES
from rollbox_device.ui.canvas import CENTRE, GAP, LINE, MIDDLE, RIGHT, WIDTH, width_of
from rollbox_device.ui.fonts import MEDIUM

if False:  # types only
    from rollbox_core.game import Game, Turn
    from rollbox_device.play import Presenter
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.lists import Row
    from rollbox_device.ui.screen import Action

_ROOM_IN_A_HOLD = const(72)


class BetweenTurns:
    """Who is up and their total, over everyone else's. What does not fit is shown a page at a
    time. A `banner` is a headline and a line, and `results` are the computers' latest turns."""

    def __init__(
        self,
        game: "Game",
        names: list[str],
        presenter: "Presenter",
        banner: "Row | None",
        results: "list[Turn]",
    ) -> None:
        seat, totals = game.seat, game.totals
        self._top = names[seat], presenter.mark(game, seat), str(totals[seat])
        self._banner = banner
        self._results = [(names[t.seat], outcome(t), str(totals[t.seat])) for t in results]
        self._others = [
            (f"({names[other]})" if game.left[other] else names[other], str(totals[other]))
            for other in game.standings()
            if other != seat
        ]
        self.goal = presenter.goal(game, 0)
        who, what = latest_move(game, names)
        self.latest = who and "Last: " + who, what
        # Whoever threw has just seen their own result, so the goal comes first.
        self._goal_first = not (game.setup.real_dice or results or changes_table(game))
        self._pages = [self._draw_banner] if banner else []
        if len(results) > 1:
            self._pages += [self._draw_results] * 2
        self._first_totals, others = len(self._pages), len(self._others)
        self._on_pad = game.setup.real_dice  # the pad's taller footer leaves a line less
        # As few pages as the widest name or total allows, shared out evenly.
        widest = max([_cell_width(name, total) for name, total in self._others] + [1])
        pages = max(others - 1, 0) // max(2, WIDTH // widest) + 1
        self._columns = (others - 1) // pages + 1
        if len(results) < 2 or others > len(results):
            self._pages += [self._draw_totals] * pages
        self.alternates = len(self._pages) > 1 or others > 1

    def draw(self, canvas: "Canvas", beat: int) -> None:
        self.draw_player(canvas)
        self._pages[beat % len(self._pages)](canvas, beat)

    def draw_player(self, canvas: "Canvas") -> None:
        name, mark, total = self._top
        room = WIDTH - GAP - (width_of(mark) + 2 if mark else 0)
        font = MEDIUM if width_of(name + total, MEDIUM) <= room else FIGURES
        taken = width_of(total, font)
        canvas.text(name, 0, 0, MEDIUM, room=room - taken)
        canvas.text(mark, WIDTH - taken - 2, 7, align=RIGHT)
        canvas.text(total, WIDTH, 0 if font is MEDIUM else 2, font, RIGHT)

    def draw_goal(self, canvas: "Canvas") -> None:
        canvas.text(self.goal, 0, 16)

    def _draw_banner(self, canvas: "Canvas", beat: int) -> None:
        assert self._banner
        canvas.banner(self._banner[0], 17)
        if not self._on_pad:
            canvas.text(self._banner[1], MIDDLE, 36, align=CENTRE)
        canvas.text(self.goal, MIDDLE, 37 if self._on_pad else 45, align=CENTRE)

    def _draw_results(self, canvas: "Canvas", beat: int) -> None:
        self.draw_goal(canvas)
        for line, (name, result, total) in enumerate(self._results):
            y = 27 + LINE * line
            canvas.text(name, 0, y, room=84 - width_of(result))
            canvas.text(result, 86, y, align=RIGHT)
            canvas.text(total, WIDTH, y, align=RIGHT)

    def _draw_totals(self, canvas: "Canvas", beat: int) -> None:
        others, columns, (who, what) = self._others, self._columns, self.latest
        if len(others) < 2:
            self.draw_goal(canvas)
            y = 24 if self._on_pad else 28
            for name, total in others:
                canvas.text(name, 0, y + 5, room=WIDTH - GAP - width_of(total, FIGURES))
                canvas.text(total, WIDTH, y, FIGURES, RIGHT)
            canvas.row(who, what, 38 if self._on_pad else 45)
            return
        if who and (self._banner or beat % 2 == self._goal_first):
            canvas.row(who, what, 16)
        else:
            self.draw_goal(canvas)
        first, width = columns * (beat % len(self._pages) - self._first_totals), WIDTH // columns
        y, total_y = (25, 33) if self._on_pad else (29, 38)
        for place, (name, total) in enumerate(others[first : first + columns]):
            x = width * place + width // 2
            canvas.text(name, x, y, align=CENTRE, room=width - GAP)
            canvas.run_on("  ")
            canvas.text(total, x, total_y, FIGURES, CENTRE)


def outcome(turn: "Turn") -> str:
    if turn.outright:
        return "instant win"
    if turn.penalty:
        return f"-{turn.penalty}"
    if turn.overshot:
        return "too many"
    return "garbage" if turn.garbage else f"+{turn.points}"


def latest_move(game: "Game", names: list[str]) -> "Row":
    """Who, and what they did. Both are empty before the first turn has ended."""
    if not game.last_move:
        return "", ""
    kind, value = game.last_move
    if kind == moves.KIND_LEAVE:
        return names[value], "left"
    if kind == moves.KIND_JOIN:
        return names[-1], "joined"
    if kind == moves.KIND_REJOIN:
        return names[value], "came back"
    if kind == moves.KIND_TOTAL:
        return names[value[0]], f"brought {value[1]}" if value[1] else "back to 0"
    if kind == moves.KIND_ADJUST:
        return names[value[0]], f"{value[1]:+} by hand"
    if kind == moves.KIND_END:
        return "", "early end"
    turn = game.last_turn
    return (names[turn.seat], outcome(turn)) if turn else ("", "")


def undoing(context: "Context", names: list[str]) -> "list[Action]":
    """The action that takes the latest move back, if it can be. A throw never can."""
    store = context.store
    game = store.game

    def drop(count: int, undone: "Row | None" = None) -> None:
        context.working()
        kept = (move for _, move in zip(range(store.move_count - count), store.moves()))
        store.rewrite(kept, pad=store.dropped)
        context.undone = undone if game.setup.real_dice else None  # only the pad shows it
        context.show_game()

    if changes_table(game) or (game.setup.real_dice and game.last_move):
        who, what = latest_move(game, names)
        label = f"Undo {who} {what}"
        label = label if who and width_of(label) <= _ROOM_IN_A_HOLD else "Undo " + what
        return [(label, lambda: drop(1, ("Undone: " + who, what)))]
    if game.last_move == moves.BANK and game.last_turn and not game.computers[game.last_turn.seat]:
        return [("Take back", lambda: drop(2))]  # the bank, and its keep
    return []


def changes_table(game: "Game") -> bool:
    return game.last_move is not None and game.last_move[0] in moves.TABLE_KINDS


def _cell_width(name: str, total: str) -> int:
    """Totals need more space between them than names, or they read as one number."""
    return max(width_of(name) + GAP + 1, width_of(total, FIGURES) + 10)
