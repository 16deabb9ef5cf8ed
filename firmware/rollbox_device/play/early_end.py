"""Ending a game before its time: from the menu, or when it has no room for another move."""

from rollbox_core import moves
from rollbox_device.ui.canvas import MIDDLE, fitted
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.fonts import SMALL

if False:  # types only
    from rollbox_device.ui import Context


def ask_to_end(context: "Context") -> None:
    game = context.store.game
    leader = game.standings()[0]
    name = fitted(context.shown_names(game.players)[leader], SMALL, MIDDLE)
    total = game.totals[leader]
    shared = game.places().count(0) > 1
    text = f"The lead is shared, at {total}." if shared else f"{name} wins with {total}."
    if game.turn.begun() or context.store.pad:
        text += " This turn is lost."

    def end() -> None:
        context.store.play(moves.END)
        context.play("win")
        context.show_game()

    context.open(Question(context, "End the game now?", text, end))
