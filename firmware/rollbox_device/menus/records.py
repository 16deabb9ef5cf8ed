"""What the device has seen: its records, tonight's wins, and the faces that it has thrown."""

from rollbox_core.games import GAMES, kind_named
from rollbox_core.totals import ranked
from rollbox_device.play import presenter_of
from rollbox_device.ui.art import SMALL_SOLID
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice
from rollbox_device.ui.pages import TextPages
from rollbox_device.ui.screen import Screen

if False:  # types only
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.lists import Row


def records(context: "Context") -> TextPages:
    totals = context.store.totals
    sections = [section for kind in GAMES for section in presenter_of(kind).records(context)]
    for bests in totals.bests:
        rows: list[Row] = []
        held = bests.turn, bests.total
        names = context.shown_names([name for _, name in held])
        for label, (points, _), name in zip(("Best turn", "Highest total"), held, names):
            rows += [(label, str(points)), ("   by " + name, "")] if points else []
        sections.append((f"{kind_named(bests.game).title}: {bests.rules}", rows))
    return TextPages(context, sections + [("Wins", context.win_rows(ranked(totals.winners)))])


def tonight(context: "Context") -> Choice:
    rows = context.win_rows(context.store.tonight)

    def choose(index: int) -> None:
        if index == len(rows):
            text = "The tally starts again. The records stay."
            clear = lambda: context.store.settle_evening(False)  # noqa: E731
            context.open(Question(context, "A new evening?", text, clear))

    return Choice(context, "Wins tonight", rows + [("New evening", "")], choose)


class Fairness(Screen):
    def draw(self, canvas: "Canvas") -> None:
        fault = self.context.dice.fault
        canvas.title("Faces thrown", "fault: " + fault if fault else "dice healthy")
        counts = self.context.store.totals.faces
        for index, count in enumerate(counts):
            x, y = 66 * (index // 3), 12 + 14 * (index % 3)
            canvas.die(SMALL_SOLID, index + 1, x, y + 1)
            canvas.say(f"Face {index + 1}:")
            canvas.text(str(count), x + 12, y)
            canvas.box(x + 12, y + 9, max(1, 48 * count // max(1, max(counts))), 2)
