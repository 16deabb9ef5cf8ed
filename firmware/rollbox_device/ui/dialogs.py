"""Short messages and questions."""

from rollbox_device.ui.canvas import LINE, WIDTH, width_of
from rollbox_device.ui.lists import List
from rollbox_device.ui.pages import TextPages

if False:  # types only
    from collections.abc import Callable

    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.lists import Entry


class Notice(TextPages):
    def __init__(self, context: "Context", title: str, text: str) -> None:
        super().__init__(context, [(title, [(line, "") for line in wrapped(text)])])


class Question(List):
    """Two lines of text, then No, which is where a stray tap lands, and Yes."""

    def __init__(
        self,
        context: "Context",
        title: str,
        text: str,
        act: "Callable[[], object]",
        no: str = "No",
        yes: str = "Yes",
    ) -> None:
        super().__init__(context)
        self.title, self._lines, self._act = title, wrapped(text), act
        self._no, self._yes = no, yes

    def entries(self) -> "list[Entry]":
        return [(self._no, "", self.close), (self._yes, "", self._agree)]

    def draw(self, canvas: "Canvas") -> None:
        canvas.title(self.title)
        for line, text in enumerate(self._lines, 1):
            canvas.text(text, 0, 3 + LINE * line)
        self.draw_entries(canvas, 33, 2)

    def _agree(self) -> None:
        self.close()
        self._act()
        self.context.refresh()


def wrapped(text: str) -> list[str]:
    """Lines of small text as wide as the panel."""
    lines: list[str] = []
    used = WIDTH
    for word in text.split():
        needed = width_of(" " + word) + 1
        if used + needed <= WIDTH:
            lines[-1] += " " + word
            used += needed
        else:
            lines.append(word)
            used = width_of(word)
    return lines
