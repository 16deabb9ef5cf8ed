"""Pages to read."""

from micropython import const

from rollbox_device.ui.canvas import LINE, MIDDLE, RIGHT, WIDTH
from rollbox_device.ui.screen import CANCEL, Screen

if False:  # types only
    from collections.abc import Sequence

    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas

    Line = tuple[str, ...]  # a label and a value, or two of each for two columns
    Section = tuple[str, Sequence[Line]]  # under a title

_ROWS_ON_A_PAGE = const(5)


class Pages(Screen):
    """A tap turns the page, and leaves after the last."""

    def __init__(self, context: "Context", count: int) -> None:
        super().__init__(context)
        self.count, self.page = count, 0

    def refresh(self) -> None:
        last = self.page == self.count - 1
        self.hint = "back" if last else "more"
        self.actions = [] if last else [("Back", self.close), CANCEL]

    def tap(self) -> None:
        if self.page == self.count - 1:
            self.close()
        else:
            self.next()

    def next(self) -> None:
        self.page = (self.page + 1) % self.count

    def draw_title(self, canvas: "Canvas", title: str) -> None:
        canvas.title(title, f"{self.page + 1}/{self.count}" if self.count > 1 else "")


class TextPages(Pages):
    def __init__(self, context: "Context", sections: "list[Section]") -> None:
        self._pages = [
            (title, rows[first : first + _ROWS_ON_A_PAGE])
            for title, rows in sections
            for first in range(0, len(rows), _ROWS_ON_A_PAGE)
        ]
        super().__init__(context, len(self._pages))

    def draw(self, canvas: "Canvas") -> None:
        title, rows = self._pages[self.page]
        self.draw_title(canvas, title)
        for line, cells in enumerate(rows, 1):
            y = 1 + LINE * line
            if len(cells) == 2:
                canvas.row(cells[0], cells[1], y)
                continue
            canvas.text(cells[0], 0, y)
            canvas.text(cells[1], MIDDLE - 8, y, align=RIGHT)
            canvas.text(cells[2], MIDDLE + 8, y)
            canvas.text(cells[3], WIDTH, y, align=RIGHT)


def lines(text: str) -> "list[Line]":
    return [(line, "") for line in text.split("\n")]
