"""The lid, and the rest that props the panel up behind its window. Lid coordinates."""

import math

from manifold3d import CrossSection, Manifold

from hardware import dimensions as d
from hardware.case import lettering, stand_ins
from hardware.case.base import FINGER_ROOM, corner_posts, power_notch
from hardware.case.caps import cap_outline
from hardware.case.shapes import (
    FAR,
    OVERLAP,
    bounds,
    circle,
    corners,
    footprint,
    lid_outline,
    loft,
    prism,
    rectangle,
    to_lid,
    to_table,
    union,
)

UNDERSIDE = -d.LID + OVERLAP
REST_FRAME = 2.0  # thick


def lid(panel: d.Panel) -> Manifold:
    marks = _power_marks()
    for button in d.BUTTONS:
        marks += _name_behind(button)
    return unmarked_lid(panel) - prism(marks, -d.ENGRAVING, OVERLAP)


def unmarked_lid(panel: d.Panel) -> Manifold:
    plate = loft((lid_outline(-d.LID), -d.LID), (lid_outline(-1), -1), (lid_outline(0, 0.6), 0))
    # A panel that sits too high meets these with its corners before its glass meets the lid.
    pads = prism(_panel_corners(panel), d.PANEL_FRONT + 2 * d.END_FLOAT, UNDERSIDE)
    posts = (
        prism(circle(d.POST, at), d.BOARD_TOP, UNDERSIDE)
        - prism(circle(d.PILOT_HOLE, at), -FAR, d.BOARD_TOP + d.HOLE_DEPTH)
        for at in d.BOARD_SCREWS
    )
    holes = [cap_outline(button, d.FIT) for button in d.BUTTONS]
    holes += [circle(d.SCREW_HOLE, at) for at in d.LID_SCREWS]
    holes += [circle(d.SOUND_HOLE, at, 12) for at in (d.PIEZO_AT, *corners(6, 6, d.PIEZO_AT))]
    return (
        union([plate, _lip(), _tongue(), pads, *posts])
        - union(prism(hole, -d.LID - OVERLAP, OVERLAP) for hole in holes)
        - _window(panel)
    )


def rest(panel: d.Panel) -> Manifold:
    """A frame that drops over the panel's socket, with a pillar under each corner of the panel."""
    width, height = panel.board
    bar = d.PANEL_PAD[1]
    length, across = (size + 2 * d.FIT for size in stand_ins.socket_size(4))
    frame = (
        rectangle(width, height, panel.centre)
        - rectangle(width - 2 * bar, height - 2 * bar, panel.centre)
        + rectangle(length + 2 * d.FENCE, across + 2 * d.FENCE, d.PANEL_HEADER_AT)
        - rectangle(length, across, d.PANEL_HEADER_AT)
    )
    pillars = prism(_panel_corners(panel), d.BOARD_TOP, d.PANEL_BACK - d.END_FLOAT)
    return prism(frame, d.BOARD_TOP, d.BOARD_TOP + REST_FRAME) + pillars


def _lip() -> Manifold:
    """Four ribs that locate the lid inside the walls, and stiffen it."""
    inset = d.WALL + d.FIT
    ring = prism(footprint(inset) - footprint(inset + d.WALL), 0, FAR) - corner_posts(2)
    return to_lid(ring) ^ prism(rectangle(FAR, 2 * FAR), -d.LID - d.LIP_DEPTH, UNDERSIDE)


def _tongue() -> Manifold:
    """It fills the base's notch, down to the power switch's knob."""
    knob_top = to_table(stand_ins.knob_sweep()).bounding_box()[5]
    tongue = bounds(power_notch(), (-OVERLAP, -d.FIT, 0))
    tongue = tongue.trim_by_plane((0, 0, 1), knob_top + FINGER_ROOM)
    return to_lid(tongue).trim_by_plane((0, 0, -1), -UNDERSIDE)


def _name_behind(button: d.Button) -> CrossSection:
    """Behind the cap, where a hand does not hide it."""
    x, y = button.at
    return lettering.word(button.name, (x, y + (button.size + lettering.HEIGHT) / 2 + 2.4))


def _power_marks() -> CrossSection:
    """I and O, straight above the two ends of the knob's travel."""
    x = d.WIDTH / 2 - 5
    y = d.SLIDE_AT[1] - (d.BOARD_TOP + d.SLIDE[2] / 2) * math.tan(math.radians(d.TILT))
    return rectangle(1, 4.4, (x, y + 4)) + (circle(4.4, (x, y - 4)) - circle(2.4, (x, y - 4)))


def _panel_corners(panel: d.Panel) -> CrossSection:
    (width, height), (pad_width, pad_height) = panel.board, d.PANEL_PAD
    middle = rectangle(width - 2 * pad_width, FAR) + rectangle(FAR, height - 2 * pad_height)
    return (rectangle(width, height) - middle).translate(panel.centre)


def _window(panel: d.Panel) -> Manifold:
    width, height = (size + 2 * d.WINDOW_MARGIN for size in panel.picture)
    throat = rectangle(width, height, panel.picture_at)
    land = -d.LID + d.WINDOW_LAND
    flare = (OVERLAP - land) * math.tan(math.radians(d.WINDOW_BEVEL))
    mouth = rectangle(width + 2 * flare, height + 2 * flare, panel.picture_at)
    return prism(throat, -d.LID - OVERLAP, 0) + loft((throat, land), (mouth, OVERLAP))
