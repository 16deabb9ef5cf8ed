"""Just enough SVG for the wiring pictures. Lengths are in whatever unit the caller draws in."""

import math
from collections.abc import Sequence
from xml.sax.saxutils import escape

from hardware.dimensions import Point

UNIT = 20  # pixels
INK = "#22272e"


class Canvas:
    def __init__(self, left: float, top: float, width: float, height: float, title: str) -> None:
        box = " ".join(_pixels(length) for length in (left, top, width, height))
        self._lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{_pixels(width)}"'
            ' font-family="Helvetica, Arial, sans-serif" stroke-linecap="round">',
            f"<title>{escape(title)}</title>",
        ]
        self.box((left + width / 2, top + height / 2), width, height, "#fff")

    def box(self, at: Point, width: float, height: float, fill: str, radius: float = 0) -> None:
        self._lines.append(
            f'<rect x="{_pixels(at[0] - width / 2)}" y="{_pixels(at[1] - height / 2)}"'
            f' width="{_pixels(width)}" height="{_pixels(height)}" rx="{_pixels(radius)}"'
            f' fill="{fill}"/>'
        )

    def disc(self, at: Point, radius: float, fill: str) -> None:
        self._lines.append(
            f'<circle cx="{_pixels(at[0])}" cy="{_pixels(at[1])}" r="{_pixels(radius)}"'
            f' fill="{fill}"/>'
        )

    def dots(self, start: Point, count: int, size: float, colour: str) -> None:
        """A row of dots one unit apart, as a dashed line: far smaller than a circle for each."""
        self._lines.append(
            f'<path d="M{_xy(start)}h{_pixels(count - 0.5)}" stroke="{colour}"'
            f' stroke-width="{_pixels(size)}" stroke-dasharray="0.1 {UNIT - 0.1}"/>'
        )

    def line(self, points: Sequence[Point], width: float, colour: str, bend: float = 0.9) -> None:
        path = f"M{_xy(points[0])}"
        for before, corner, after in zip(points, points[1:], points[2:], strict=False):
            path += f"L{_xy(_towards(corner, before, bend))}"
            path += f"Q{_xy(corner)} {_xy(_towards(corner, after, bend))}"
        self._lines.append(
            f'<path d="{path}L{_xy(points[-1])}" fill="none" stroke="{colour}"'
            f' stroke-width="{_pixels(width)}"/>'
        )

    def text(
        self,
        at: Point,
        words: str,
        size: float,
        colour: str = INK,
        anchor: str = "middle",
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """Centred vertically on `at`. Upright text reads from the bottom up."""
        turn = " rotate(-90)" if upright else ""
        weight = ' font-weight="bold"' if bold else ""
        self._lines.append(
            f'<text transform="translate({_xy(at)}){turn}" y="{_pixels(size * 0.35)}"'
            f' font-size="{_pixels(size)}" fill="{colour}" text-anchor="{anchor}"{weight}>'
            f"{escape(words)}</text>"
        )

    def finish(self) -> str:
        return "\n".join([*self._lines, "</svg>", ""])


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = min(0.5, distance / math.dist(start, end))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _pixels(length: float) -> str:
    return f"{round(length * UNIT, 2) + 0:g}"


def _xy(point: Point) -> str:
    return f"{_pixels(point[0])} {_pixels(point[1])}"
