"""Pictures of the finished case and of each step, with the parts that the list buys."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection, Manifold
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from hardware import dimensions as d
from hardware.board.legs import legs
from hardware.case import stand_ins
from hardware.case.assembly import FACE, KEPT_CLEAR, Part, assemble, printed_parts
from hardware.case.render import Camera, Scene, render
from hardware.case.shapes import (
    FAR,
    Vector,
    block,
    circle,
    corners,
    prism,
    rectangle,
    rounded,
    to_lid,
    to_table,
    union,
)

PANEL, SWITCH_HEIGHT = d.PANELS[1], d.SWITCH_HEIGHTS[0]
SIZE, MARGIN = (760, 420), (165, 14)  # the sides are left for labels
SUPERSAMPLING = 2
INK, FAINT = "#22272e", "#68717d"
PLASTIC, DARK, STEEL, BRASS, RED = "#f2a65a", "#50555e", "#c3c8cf", "#e0c060", "#d7322f"
COLOURS = {  # by a word of the part's name; any other part is dark
    **dict.fromkeys(("lid", "base", "cap", "hatch", "clamp", "rest"), PLASTIC),
    **dict.fromkeys(("screws", "power", "cells"), STEEL),
    "board": "#23834c",
    "pico": "#4cb878",
    "panel": "#2f6fd0",
    "clock": "#39407a",
    "terminal": "#3d9be0",
    "resistor": "#dcbb86",
    "inserts": BRASS,
    "links": RED,
    **dict.fromkeys(("socket", "sockets", "header"), DARK),
}

Pose = Callable[[Manifold], Manifold]


def _upright(solid: Manifold) -> Manifold:
    return solid


def _turned_over(solid: Manifold) -> Manifold:
    return solid.rotate((0, 180, 0))


def _lid_turned_over(solid: Manifold) -> Manifold:
    return _turned_over(to_lid(solid))


@dataclass(frozen=True)
class Step:
    name: str
    pose: Pose
    added: tuple[tuple[str, str, float], ...]  # a part, its label, and how far off it is drawn
    beside: tuple[str, ...]  # the groups of the assembly that are in view, as far as they are built
    elevation: float = 42


ON_BOARD, ON_LID, IN_BASE = ("on_board",), ("on_board", "on_lid"), ("in_base",)
WHOLE = (*ON_LID, *IN_BASE, "closed")
STEPS = (
    Step(
        "solder-top",
        to_lid,
        (
            ("board", "", 0),
            ("resistor", "Resistor", 0),
            ("diode", "Diode, band left", 0),
            ("power switch", "Power switch", 0),
            ("Next switch", "Three switches", 0),
            ("Roll switch", "", 0),
            ("Bank switch", "", 0),
            ("piezo", "Piezo", 0),
            ("panel socket", "Panel's socket", 0),
            ("link header", "2 x 3 header", 0),
        ),
        ON_BOARD,
        56,
    ),
    Step(
        "solder-underside",
        _lid_turned_over,
        (
            ("pico sockets", "Pico's sockets", 0),
            ("clock header", "Clock's header", 0),
            ("terminal", "Screw terminal", 0),
        ),
        ON_BOARD,
    ),
    Step(
        "pico",
        _lid_turned_over,
        (("pico", "Pico, USB at the edge", 14), ("clock", "Clock", 0)),
        ON_BOARD,
        34,
    ),
    Step(
        "panel",
        to_lid,
        (("links", "Two links", 0), ("rest", "Rest", 0), ("panel", "Panel", 34)),
        ON_BOARD,
        34,
    ),
    Step(
        "caps",
        _lid_turned_over,
        (
            ("lid", "Lid, face down", 0),
            ("Next cap", "Next", 20),
            ("Roll cap", "Roll", 20),
            ("Bank cap", "Bank", 20),
        ),
        ("on_lid",),
    ),
    Step(
        "board",
        _lid_turned_over,
        (("board", "Board", 0), ("board screws", "Four screws", 22)),
        ON_LID,
        32,
    ),
    Step("inserts", _upright, (("base", "Base", 0), ("inserts", "Two inserts", 12)), IN_BASE, 62),
    Step(
        "holder",
        _upright,
        (
            ("holder", "Holder, face down", 0),
            ("clamp", "Clamp", 0),
            ("clamp screws", "Two screws", 14),
        ),
        IN_BASE,
        62,
    ),
    Step("close", _upright, (("lid screws", "Four screws", 18),), WHOLE, 28),
    Step(
        "cells",
        _turned_over,
        (
            ("cells", "Three AA cells", 0),
            ("hatch", "Hatch", 52),
            ("hatch screws", "Two screws", 66),
            ("feet", "Four feet", 0),
        ),
        WHOLE,
        34,
    ),
)
SOLDERED = {name for step in STEPS[:2] for name, _, _ in step.added} - {"board"}


def draw_all() -> dict[str, Image.Image]:
    pictures = {"case": _finished(), "test-prints": _test_prints(), "step-leads": _leads()}
    pictures["device"] = _view(_scene(_whole()), 14, 54, {}, (520, 480), (14, 14))
    built: set[str] = set()
    for step in STEPS:
        built |= {name for name, _, _ in step.added}
        pictures[f"step-{step.name}"] = _step(step, built)
    return pictures


def _step(step: Step, built: set[str]) -> Image.Image:
    assembly = assemble(PANEL, SWITCH_HEIGHT)
    added = {name: (label, distance) for name, label, distance in step.added}
    scene: list[tuple[Manifold, str]] = []
    labels = {}
    for part in (part for group in step.beside for part in getattr(assembly, group)):
        if part.name in built:
            label, distance = added.get(part.name, ("", 0))
            way = distance * np.array(part.comes_from)
            pieces = [(step.pose(solid.translate(way)), colour) for solid, colour in _pieces(part)]
            if label:
                labels[label] = len(scene)
            scene += pieces
    return _view(scene, 12, step.elevation, labels)


def _whole() -> list[Part]:
    return [part for part in assemble(PANEL, SWITCH_HEIGHT).parts if part.name not in KEPT_CLEAR]


def _finished() -> Image.Image:
    """From the front, from behind and below, and cut through Roll and the panel."""
    scene = _scene(_whole())
    left_half = prism(rectangle(FAR, 2 * FAR, (1.3 - FAR / 2, 0)), -FAR, FAR)
    cut = [(solid ^ left_half, colour) for solid, colour in scene]
    size = (520, 480)
    picture = Image.new("RGB", (3 * size[0], size[1]))
    for index, view in enumerate(((scene, 24, 34), (scene, 196, -30), (cut, 68, 14))):
        picture.paste(_view(*view, {}, size, (14, 14)), (index * size[0], 0))
    return picture


def _test_prints() -> Image.Image:
    parts = printed_parts()
    scene = [
        (parts["test-base"].translate((-42, 0, 0)), PLASTIC),
        (parts[f"test-lid-{PANEL.name}"].translate((42, 0, 0)), PLASTIC),
    ]
    return _view(scene, 0, 50, {"test-base": 0, "test-lid": 1}, (SIZE[0], 240), (110, 14))


def _leads() -> Image.Image:
    """The lid lies face down on the right of the base, so that the terminal is next to it."""
    assembly = assemble(PANEL, SWITCH_HEIGHT)

    def aside(solid: Manifold) -> Manifold:
        return _lid_turned_over(solid).translate((d.WIDTH + 8, 0, 0))

    top = [part for part in assembly.on_board + assembly.on_lid if part.name not in KEPT_CLEAR]
    scene = _scene(assembly.in_base) + [(aside(solid), colour) for solid, colour in _scene(top)]
    labels = {}
    places = dict(legs())
    for sign, words, colour, bow in (("+", "Red, to +", RED, 0), ("-", "Black", INK, 6)):
        x, y = places[f"Cells {sign}"]
        end = (d.WIDTH + 8 - x, y - 3, 3.7 - d.BOARD_UNDERSIDE)
        start = (d.HOLDER_AT[0] + d.HOLDER[0] / 2, 42 - bow / 2, 16)
        path = (start, (46, 42 - bow, 56), (58, 46 - bow, 56), (end[0], 62 - bow, 30), end)
        stretch = path[2:4] if bow else path[3:]
        labels[words] = len(scene)  # on a stretch where the two are well apart
        scene += [(_lead(stretch), colour), (_lead(path) - _lead(stretch), colour)]
    return _view(scene, 0, 60, labels, (SIZE[0], 320), (110, 14))


def _lead(path: Iterable[Vector]) -> Manifold:
    beads = (Manifold.sphere(1.3, 16).translate(point) for point in path)
    return union(Manifold.batch_hull(list(pair)) for pair in pairwise(beads))


def _scene(parts: Iterable[Part]) -> list[tuple[Manifold, str]]:
    return [piece for part in parts for piece in _pieces(part)]


def _pieces(part: Part) -> list[tuple[Manifold, str]]:
    """A part in its colour, then the touches that make a plain stand-in recognisable."""
    colour = COLOURS.get(part.name.split()[-1], COLOURS.get(part.name.split()[0], DARK))
    touches = []
    if part.name == "board":
        pads = (block((1.6, 1.6, d.BOARD + 0.1), at, d.BOARD_UNDERSIDE - 0.05) for _, at in legs())
        touches = [(union(pads), BRASS)]
    elif part.name == "diode":
        band = block((0.8, 3, 2.9), (d.DIODE_AT[0] - 1.8, d.DIODE_AT[1]), d.BOARD_TOP)
        touches = [(band, "white")]
    elif part.name == "pico":
        button = block(d.BOOTSEL, d.BOOTSEL_AT, d.PICO_FACE - d.BOOTSEL[2])
        touches = [(stand_ins.usb_socket(), STEEL), (button, "white")]
    elif part.name == "panel":
        face = d.PANEL_FRONT + d.GLASS
        touches = [
            (stand_ins.glass(PANEL), "#14161b"),
            (prism(_dice(), face, face + 0.05), "white"),
        ]
    if part.name in SOLDERED:
        beyond = (-FAR, d.BOARD_UNDERSIDE) if part.comes_from == FACE else (d.BOARD_TOP, FAR)
        touches.append((to_lid(part.solid) ^ prism(rectangle(FAR, 2 * FAR), *beyond), STEEL))
    touches = [(to_table(solid), shade) for solid, shade in touches]
    return [(part.solid - union(solid for solid, _ in touches), colour), *touches]


def _dice() -> CrossSection:
    """Something for the panel to show."""
    faces = ([(0.0, 0.0), *corners(3.2, 3.2)], [(0.0, 0.0)], [(-1.6, -1.6), (0.0, 0.0), (1.6, 1.6)])
    dice = CrossSection()
    for x, pips in zip((-7.2, 0, 7.2), faces, strict=True):
        die = rounded(6.2, 6.2, 1)
        for at in pips:
            die -= circle(1.1, at, 8)
        dice += die.translate((x, 0))
    zoom = PANEL.picture[0] / 22
    return dice.scale((zoom, zoom)).translate(PANEL.picture_at)


def _view(
    scene: Scene,
    azimuth: float,
    elevation: float,
    labels: dict[str, int],  # the solid's place in the scene
    size: tuple[int, int] = SIZE,
    margin: tuple[int, int] = MARGIN,
) -> Image.Image:
    """Each label stands in the nearer margin, and points at what shows of its solid."""
    width, height = (SUPERSAMPLING * length for length in size)
    side, top = (SUPERSAMPLING * length for length in margin)
    camera = Camera.framing(scene, azimuth, elevation, (width, height), (side, top))
    image, owners = render(camera, scene, (width, height))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(15 * SUPERSAMPLING)
    line, below = 22 * SUPERSAMPLING, {True: 0.0, False: 0.0}
    spots = {words: _spot(owners == index + 1) for words, index in labels.items()}
    for words, (x, y) in sorted(spots.items(), key=lambda item: item[1][1]):
        left = x < width / 2
        below[left] = level = max(y, below[left] + line)
        end = side - 12 if left else width - side + 12
        pen.line((x, y, end, level), FAINT, SUPERSAMPLING)
        pen.circle((x, y), 3 * SUPERSAMPLING, "white", INK, SUPERSAMPLING)
        pen.text((end + (-8 if left else 8), level), words, INK, font, "rm" if left else "lm")
    return image.reduce(SUPERSAMPLING)


def _spot(showing: NDArray[np.bool_]) -> tuple[float, float]:
    """The pixel that lies deepest inside what shows of a solid."""
    depth = ndimage.distance_transform_cdt(showing[::2, ::2])
    y, x = np.unravel_index(depth.argmax(), depth.shape)
    return 2 * float(x), 2 * float(y)
