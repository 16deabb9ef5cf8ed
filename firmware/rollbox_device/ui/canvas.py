"""Drawing: text in the fonts, dice and boxes."""

from framebuf import MONO_VLSB, FrameBuffer
from micropython import const

from rollbox_device.ui.fonts import MEDIUM, SMALL

if False:  # types only
    from collections.abc import Sequence

    Font = tuple[int, int, int, Sequence[int], tuple[bytes, ...]]
    DieArt = tuple[int, bytes]
    Picture = tuple[FrameBuffer, int, Font]  # with its width

WIDTH, HEIGHT = 128, 64
MIDDLE = WIDTH // 2
LINE = 9  # from one line of small text to the next
GAP = 4  # the least space between two things on a line
# Which part of the text stands at x. The values count halves of its width.
LEFT, CENTRE, RIGHT = 0, 1, 2

_CACHED_TEXTS = const(20)
_texts: "dict[object, Picture]" = {}


class Canvas:
    reads_out = False  # whether `say` is heard

    def __init__(self, buffer: bytearray) -> None:
        self._frame = FrameBuffer(buffer, WIDTH, HEIGHT, MONO_VLSB)
        self._inverse = FrameBuffer(bytearray(b"\x01\x00"), 2, 1, MONO_VLSB)
        self._dots = FrameBuffer(bytearray(b"\x01\x00" * MIDDLE), WIDTH, 1, MONO_VLSB)

    def box(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        self._frame.fill_rect(x, y, width, height, lit)

    def dotted_line(self, y: int) -> None:
        self._frame.blit(self._dots, 0, y)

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
        """Draw text cut to `room` columns, dark if it is on a lit box. Returns its width."""
        if not text:
            return 0
        known = _texts.get(text)
        if not known or known[2] is not font or known[1] > room:
            known = _remember(text, font, room)
        picture, width, _ = known
        x -= width * align // 2
        if dark:
            self._frame.blit(picture, x, y, 1, self._inverse)  # type: ignore[arg-type]
        else:
            self._frame.blit(picture, x, y, 0)
        return width

    def width(self, text: str) -> int:
        """As `width_of`, but quick for small text that was drawn lately."""
        known = _texts.get(text)
        return known[1] if known and known[2] is SMALL else width_of(text)

    def die(self, art: "DieArt", face: int, x: int, y: int) -> None:
        size, pictures = art
        length = len(pictures) // 6
        picture = bytearray(pictures[(face - 1) * length : face * length])
        self._frame.blit(FrameBuffer(picture, size, size, MONO_VLSB), x, y, 0)

    def say(self, words: str) -> None:
        """Put a picture into words, for a host that reads the screen. It draws nothing."""

    def run_on(self, space: str) -> None:
        """Have the next text read out on the line of the last, wherever it is drawn."""

    def row(self, label: str, value: str, y: int, margin: int = 0, dark: bool = False) -> None:
        """A label on the left and a value on the right. The label gives way."""
        taken = self.width(value) + GAP if value else 0
        self.text(label, margin, y, SMALL, LEFT, WIDTH - 2 * margin - taken, dark)
        if value:
            self.text(value, WIDTH - margin, y, SMALL, RIGHT, WIDTH, dark)

    def title(self, label: str, value: str = "") -> None:
        self.row(label, value, 0)
        self.box(0, 8, WIDTH, 1)

    def headline(self, text: str, y: int = 0) -> None:
        """Centred, in the medium font if it fits."""
        if width_of(text, MEDIUM) <= WIDTH:
            self.text(text, MIDDLE, y, MEDIUM, CENTRE)
        else:
            self.text(text, MIDDLE, y + 4, SMALL, CENTRE)

    def banner(self, text: str, y: int) -> None:
        """A headline, dark on a lit band."""
        self.box(0, y, WIDTH, 17)
        self.text(text, MIDDLE, y + 1, MEDIUM, CENTRE, dark=True)


def width_of(text: str, font: "Font" = SMALL) -> int:
    first, _, gap, starts, _ = font
    width = -gap
    for code in drawable(text).encode():
        width += starts[code - first + 1] - starts[code - first] + gap
    return width


def fitted(text: str, font: "Font", room: int) -> str:
    """The text as it is shown: in the font's own characters, and cut short if it is too wide."""
    text = drawable(text)
    if width_of(text, font) <= room:
        return text
    # A number that ends a name is what tells it from another: Player 2, or Zoe 2.
    start, _, number = text.rpartition(" ")
    text, tail = (start, ".." + number) if len(number) < 3 and number.isdigit() else (text, "..")
    while text and width_of(text + tail, font) > room:
        text = text[:-1]
    return text.rstrip() + tail


def drawable(text: str) -> str:
    """With the nearest glyph for each letter that the fonts lack."""
    if len(text.encode()) == len(text):
        return text
    from rollbox_core.letters import nearest_ascii

    return nearest_ascii(text)


def forget_texts() -> None:
    """The pictures lie scattered over the heap, and each keeps its whole font there."""
    _texts.clear()


def _remember(text: str, font: "Font", room: int) -> "Picture":
    """Text that is not cut short is its own key, since making a tuple at each frame is slow."""
    known = _texts.get((text, font[1], room))
    if not known:
        if len(_texts) == _CACHED_TEXTS:
            _texts.clear()
        known = _render(drawable(text), font)
        plain = known[1] <= room and text not in _texts
        if known[1] > room:
            known = _render(fitted(text, font, room), font)
        _texts[text if plain else (text, font[1], room)] = known
    return known


def _render(text: str, font: "Font") -> "Picture":
    """Glyphs are whole columns of bytes, so a line is joined once and drawn with one blit."""
    first, height, gap, starts, strips = font
    spans = [(starts[code - first], starts[code - first + 1]) for code in text.encode()]
    glyphs = [strip[start:end] for strip in strips for start, end in spans]
    glyphs.append(b"")  # so that the last has a gap after it too
    columns = bytearray(bytes(gap).join(glyphs))
    width = len(columns) // len(strips)
    return FrameBuffer(columns, width, height, MONO_VLSB), width - gap, font
