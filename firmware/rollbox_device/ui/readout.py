"""Reads a screen out: the same drawing calls, noted down and not drawn."""

from rollbox_device.ui.canvas import HEIGHT, LEFT, WIDTH, Canvas, fitted, width_of
from rollbox_device.ui.fonts import SMALL

if False:  # types only
    from rollbox_device.ui.canvas import DieArt, Font
    from rollbox_device.ui.shell import Shell


def read_out(shell: "Shell") -> list[str]:
    if shell.context.display.blank and not shell.context.display.left_on:
        return ["Screen off"]
    readout = Readout()
    shell.draw(readout)
    return [shell.badge] + readout.lines if shell.badge else readout.lines


class Readout(Canvas):
    """Gives a line for each row of text, and says so if anything is clipped or overlaps."""

    reads_out = True

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._baseline = -1
        self._space = ""  # before the next text, if that runs on
        self._taken: list[tuple[int, int, int, int]] = []

    def box(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        if x < 0 or y < 0 or x + width > WIDTH or y + height > HEIGHT:
            self.say(f"Off the panel: {width}x{height} at {x},{y}")

    def dotted_line(self, y: int) -> None:
        self._take(0, y, WIDTH, 1)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        font: "Font" = SMALL,
        align: int = LEFT,
        room: int = WIDTH,
        dark: bool = False,
    ) -> int:
        if not text:
            return 0
        text = fitted(text, font, room)
        # A font of digits alone has no room below them. In the others, that is an eighth.
        baseline = y + (font[1] if font[0] == ord("0") else font[1] * 7 // 8)
        if self._space or baseline == self._baseline:
            self.lines[-1] += (self._space or "  ") + text
        else:
            self.lines.append(text)
        self._baseline, self._space = baseline, ""
        width = width_of(text, font)
        self._take(x - width * align // 2, y, width, font[1])
        return width

    def die(self, art: "DieArt", face: int, x: int, y: int) -> None:
        self._take(x, y, art[0], art[0])

    def say(self, words: str) -> None:
        self.lines.append(words)
        self._baseline = -1

    def run_on(self, space: str) -> None:
        self._space = space

    def _take(self, x: int, y: int, width: int, height: int) -> None:
        self.box(x, y, width, height)
        for left, top, right, bottom in self._taken:
            if x < right and left < x + width and y < bottom and top < y + height:
                self.say(f"Overlap: {width}x{height} at {x},{y}")
        self._taken.append((x, y, x + width, y + height))
