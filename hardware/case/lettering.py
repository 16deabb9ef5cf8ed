"""The capitals that name the buttons, as strokes to engrave.

They are as small as they can be with a whole wall between neighbouring strokes.
"""

from itertools import pairwise

from manifold3d import CrossSection

from hardware import dimensions as d
from hardware.case.shapes import circle
from hardware.dimensions import Point

STROKE = 1.0
_PITCH = STROKE + d.MIN_WALL + 0.1  # from the middle of one stroke to the middle of the next
_WIDTH = 4.0  # any narrower, and N would leave slivers beside its diagonal
HEIGHT = 2 * _PITCH + STROKE

# Each stroke is a run of points, written as two digits: across and up, from 0 to 4.
_STROKES = {
    "A": "00 03 14 34 43 40, 02 42",
    "B": "02 32 43 34 04 00 30 41 32",
    "E": "44 04 00 40, 02 32",
    "K": "00 04, 44 12 40, 02 12",
    "L": "04 00 40",
    "N": "00 04 40 44",
    "O": "10 01 03 14 34 43 41 30 10",
    "R": "00 04 34 43 32 02, 22 40",
    "T": "04 44, 24 20",
    "X": "00 44, 04 40",
}


def word(text: str, middle: Point) -> CrossSection:
    advance = _WIDTH + _PITCH
    engraved = CrossSection()
    for place, letter in enumerate(text.upper()):
        engraved += _letter(letter).translate(((place - (len(text) - 1) / 2) * advance, 0))
    return engraved.translate(middle)


def _letter(letter: str) -> CrossSection:
    """Centred on the origin."""
    drawn = CrossSection()
    for stroke in _STROKES[letter].split(","):
        dots = [
            circle(STROKE, ((int(across) - 2) * _WIDTH / 4, (int(up) - 2) * _PITCH / 2), 8)
            for across, up in map(tuple, stroke.split())
        ]
        for ends in pairwise(dots):
            drawn += CrossSection.batch_hull(list(ends))
    return drawn
