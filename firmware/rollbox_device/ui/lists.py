"""Lists to choose from."""

from micropython import const

from rollbox_device.ui.canvas import LINE, WIDTH
from rollbox_device.ui.screen import Screen

if False:  # types only
    from collections.abc import Callable, Sequence

    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas

    Row = tuple[str, str]  # label, value
    Entry = tuple[str, str, Callable[[], object]]  # and what choosing it does

_ENTRIES_SHOWN = const(4)
_ENTRY_PITCH = const(11)


class List(Screen):
    """A subclass gives the entries, and one of them is always a way out."""

    scrolls = True
    title = ""
    # By label, a line about the entry that the cursor is on. It takes the place of an entry.
    explanations: "dict[str, str] | None" = None

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self.hint = "choose"
        self.index = 0
        self._entries: list[Entry] = []
        self._scrolled = False
        self._wanted = ""

    @property
    def selected(self) -> str:
        return self._entries[self.index][0]

    def entries(self) -> "list[Entry]":
        raise NotImplementedError

    def covered(self) -> None:
        self._entries, self._scrolled = [], False

    def refresh(self) -> None:
        if not self._scrolled:  # scrolling changes no entry, and has to be quick
            self._entries = []  # or both would be in the heap at once
            self._entries = self.entries()
            if self._wanted:
                self.index = [entry[0] for entry in self._entries].index(self._wanted)
            self.index = min(self.index, len(self._entries) - 1)
        self._scrolled, self._wanted = False, ""

    def move_to(self, label: str) -> None:
        """Put the cursor on this entry, wherever it stands once the entries are made again."""
        self._wanted = label

    def answers_at_once(self, button: str) -> bool:
        following, most = (self.index + 1) % len(self._entries), self._page_size()
        return button == "next" and following // most == self.index // most

    def tap(self) -> None:
        self._entries[self.index][2]()

    def next(self) -> None:
        self._scroll(1)

    def hold_next(self) -> None:
        self._scroll(-1)

    def _scroll(self, rows: int) -> None:
        self.index = (self.index + rows) % len(self._entries)
        self._scrolled = True

    def draw(self, canvas: "Canvas") -> None:
        count, most = len(self._entries), self._page_size()
        canvas.title(self.title, f"{self.index + 1}/{count}" if count > most else "")
        if self.explanations:
            canvas.box(0, 44, WIDTH, 1)
            canvas.text(self.explanations.get(self.selected, ""), 0, 46, room=WIDTH)
        self.draw_entries(canvas, 12, most)

    def _page_size(self) -> int:
        return _ENTRIES_SHOWN - bool(self.explanations)

    def draw_entries(self, canvas: "Canvas", y: int, most: int) -> None:
        # The window moves a page at a time: most steps then change two rows, not the whole panel.
        first = self.index // most * most
        for index, (label, value, _) in enumerate(self._entries[first : first + most], first):
            chosen = index == self.index
            if chosen:
                canvas.box(0, y - 1, WIDTH, LINE + 1)
            canvas.row(label, value, y, 2, chosen)
            y += _ENTRY_PITCH
        if canvas.reads_out:
            canvas.say("Selected: " + self.selected)


class Choice(List):
    """Closes, then calls `choose` with the index of the row that was picked."""

    def __init__(
        self,
        context: "Context",
        title: str,
        rows: "Sequence[Row]",
        choose: "Callable[[int], object]",
        index: int = 0,
    ) -> None:
        super().__init__(context)
        self.title, self.index = title, index
        self._choose, pick = choose, self._pick
        self._all: list[Entry] = [(label, value, pick) for label, value in rows]
        self._all.append(("Back", "", self.close))

    def entries(self) -> "list[Entry]":
        return self._all

    def _pick(self) -> None:
        self.close()
        self._choose(self.index)
        self.context.refresh()
