"""Tonight's wins, and saying where one evening ends and the next begins."""

from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice

if False:  # types only
    from rollbox_device.ui import Context


def tonight(context: "Context") -> Choice:
    rows = context.win_rows(context.store.tonight)

    def choose(index: int) -> None:
        if index == len(rows):
            text = "The tally starts again. The records stay."
            clear = lambda: context.store.settle_evening(False)  # noqa: E731
            context.open(Question(context, "A new evening?", text, clear))

    return Choice(context, "Wins tonight", rows + [("New evening", "")], choose)
