"""Turns glyphs.txt and a little geometry into the firmware's fonts and dice: python -m tools.art

glyphs.txt draws the small font once. The larger fonts are that drawing with its diagonals
smoothed as it grows.
"""

import math
from array import array
from collections.abc import Callable
from itertools import accumulate
from operator import or_
from pathlib import Path

Bitmap = list[list[bool]]

GLYPHS = Path(__file__).with_name("glyphs.txt")
UI = Path(__file__).parents[1] / "firmware/rollbox_device/ui"

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = [
    [(0, 0)],
    _CORNERS[2:],
    [(0, 0), *_CORNERS[2:]],
    _CORNERS,
    [(0, 0), *_CORNERS],
    [(-1, 0), (1, 0), *_CORNERS],
]
TUMBLE_DEGREES = (15, 45, 72, 20, 45, 68)


def read_glyphs() -> dict[str, Bitmap]:
    glyphs = {" ": [[False, False] for _ in range(8)]}
    for block in GLYPHS.read_text(encoding="utf-8").strip().split("\n\n"):
        letters, *rows = (line.split() for line in block.split("\n"))
        for letter, *drawing in zip(letters, *rows, strict=True):
            glyphs[letter] = [[dot == "#" for dot in row] for row in drawing]
    return glyphs


def draw(width: int, height: int, lit: Callable[[int, int], bool]) -> Bitmap:
    return [[lit(x, y) for x in range(width)] for y in range(height)]


def enlarge(glyph: Bitmap, scale: int) -> Bitmap:
    """Redraw a glyph with a pen `scale` dots wide, so that diagonals are lines and not stairs."""
    dots = {(x, y) for y, row in enumerate(glyph) for x, lit in enumerate(row) if lit}
    pen = {(x * scale, y * scale) for x, y in dots}
    for x, y in dots:
        for side in (-1, 1):
            diagonal = (x + side, y + 1) in dots and not {(x + side, y), (x, y + 1)} & dots
            if diagonal:
                pen |= {(x * scale + side * step, y * scale + step) for step in range(scale)}
    inked = {(x + dx, y + dy) for x, y in pen for dx in range(scale) for dy in range(scale)}
    return draw(len(glyph[0]) * scale, len(glyph) * scale, lambda x, y: (x, y) in inked)


def pages(bitmap: Bitmap) -> list[bytes]:
    """Strips of eight rows, a byte a column with the top row lowest: the panel's own layout."""
    return [
        bytes(
            sum(row[x] << bit for bit, row in enumerate(bitmap[top : top + 8]))
            for x in range(len(bitmap[0]))
        )
        for top in range(0, len(bitmap), 8)
    ]


def font(first: str, last: str, scale: int, gap: int) -> tuple[object, ...]:
    drawn = read_glyphs()
    glyphs = [enlarge(drawn[chr(code)], scale) for code in range(ord(first), ord(last) + 1)]
    if last == "9":  # digits alone, which have no descenders
        glyphs = [glyph[: 7 * scale] for glyph in glyphs]
    return packed(first, glyphs, gap)


def packed(first: str, glyphs: list[Bitmap], gap: int) -> tuple[object, ...]:
    starts = array("H", accumulate((len(glyph[0]) for glyph in glyphs), initial=0))
    strips = tuple(map(b"".join, zip(*map(pages, glyphs), strict=True)))
    return ord(first), len(glyphs[0]), gap, starts, strips


def figures() -> tuple[object, ...]:
    """Digits a little shorter than the medium font's and much narrower, for totals side by side."""
    drawn = read_glyphs()
    glyphs = []
    for digit in "0123456789":
        bold = [list(map(or_, [*row, False], [False, *row])) for row in drawn[digit][:7]]
        glyphs.append([bold[row] for row in (0, 0, 1, 1, 2, 3, 3, 4, 5, 5, 6, 6)])
    return packed("0", glyphs, gap=2)


def die(face: int, size: int, look: str) -> Bitmap:
    middle = size // 2
    spread, pip_reach, corner = (5, 1, 2) if size > 9 else (2, 0, 1)

    def inside(x: int, y: int) -> bool:
        from_x, from_y = middle - abs(x - middle), middle - abs(y - middle)
        return from_x >= 0 and from_y >= 0 and from_x + from_y >= corner

    def lit(x: int, y: int) -> bool:
        pip = any(
            max(abs(x - middle - dx * spread), abs(y - middle - dy * spread)) <= pip_reach
            for dx, dy in PIPS[face - 1]
        )
        if look == "solid":
            return inside(x, y) and not pip
        around = [inside(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        edge = inside(x, y) and not all(around)
        if look == "outline":
            return edge or pip
        return pip or (edge and (x + y) % 2 == 0)  # grey, on a panel that has none

    return draw(size, size, lit)


def tumbling_die(face: int, size: int) -> Bitmap:
    angle = math.radians(TUMBLE_DEGREES[face - 1])

    def lit(x: int, y: int) -> bool:
        dx, dy = x - size // 2, y - size // 2
        u = dx * math.cos(angle) + dy * math.sin(angle)
        v = dy * math.cos(angle) - dx * math.sin(angle)
        body = math.hypot(max(abs(u) - 4.9, 0), max(abs(v) - 4.9, 0)) <= 2.7
        return body and all(math.hypot(u - px * 4, v - py * 4) > 1.45 for px, py in PIPS[face - 1])

    return draw(size, size, lit)


def six_faces(dice: list[Bitmap]) -> tuple[object, ...]:
    return len(dice[0]), b"".join(page for bitmap in dice for page in pages(bitmap))


def sources() -> dict[Path, str]:
    """Several modules, so that the device loads no more than its screens draw."""
    faces = range(1, 7)
    fonts = {"SMALL": font(" ", "~", scale=1, gap=1), "MEDIUM": font(" ", "~", scale=2, gap=2)}
    art = {
        "FIGURES": figures(),
        "SOLID": six_faces([die(face, 19, "solid") for face in faces]),
        "OUTLINE": six_faces([die(face, 19, "outline") for face in faces]),
        "GREY": six_faces([die(face, 19, "grey") for face in faces]),
        "TUMBLING": six_faces([tumbling_die(face, 19) for face in faces]),
        "SMALL_SOLID": six_faces([die(face, 9, "solid") for face in faces]),
    }
    rare = {
        "LARGE": font("0", "9", scale=3, gap=2),
        "SMALL_OUTLINE": six_faces([die(face, 9, "outline") for face in faces]),
    }
    giant = font(" ", "~", scale=3, gap=2)
    a_font = "(first character, height, gap, each glyph's first column, 8-row strips)"
    dice = "(size, the six MONO_VLSB pictures end to end)"
    return {
        UI / "fonts.py": module(f"Fonts, as {a_font}", fonts),
        UI / "art.py": module(f"A font for totals, and dice as {dice}", art),
        UI / "rare_art.py": module("A font and dice that few screens draw", rare),
        UI / "winners_font.py": module("The font for a winner's name", {"GIANT": giant}),
    }


def module(summary: str, values: dict[str, tuple[object, ...]]) -> str:
    return (
        f'"""{summary}.\n\nGenerated by `python -m tools.art`: do not edit.\n"""\n\n'
        "# ruff: noqa: E501\n# fmt: off\nfrom array import array\n\n"
    ) + "".join(f"{name} = {value!r}\n" for name, value in values.items())


if __name__ == "__main__":
    for path, source in sources().items():
        path.write_text(source, encoding="utf-8", newline="\n")
