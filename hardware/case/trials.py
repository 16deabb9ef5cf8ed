"""Two small test prints, which try each fit that could spoil a large one."""

from manifold3d import CrossSection, Manifold

from hardware import dimensions as d
from hardware.case.base import POCKET, usb_opening
from hardware.case.caps import cap_outline
from hardware.case.lid import unmarked_lid
from hardware.case.shapes import FAR, circle, prism, rectangle


def lid_trial(panel: d.Panel) -> Manifold:
    """Cut from the real lid: the window, Next's hole and the two posts beside Roll."""
    width, height = panel.board
    outline = rectangle(width + 2 * d.WALL + 2, height + 2, panel.centre)
    outline += cap_outline(d.BUTTONS[0], d.FIT + 3)
    outline += rectangle(d.POST + 1, d.POST + 1, (d.BOARD_SCREWS[0][0] - 4, d.BOARD_SCREWS[0][1]))
    for x, y in d.BOARD_SCREWS[:2]:
        elbow = (x, panel.centre[1] - height / 2 + 2)
        outline += circle(d.POST + 1, (x, y))
        for end in ((x, y), (x / 2, elbow[1])):
            outline += CrossSection.batch_hull([circle(4, elbow), circle(4, end)])
    return unmarked_lid(panel) ^ prism(outline, -FAR, FAR)


def base_trial() -> Manifold:
    """A ring the size of the holder's pocket, with the USB opening and both kinds of screw hole."""
    left, _, bottom, right, _, top = usb_opening().bounding_box()
    usb = (right - left, top - bottom)
    usb_at = (0, (POCKET[1] + usb[1]) / 2 + d.FENCE)
    flat = rectangle(POCKET[0] + 2 * d.FENCE, POCKET[1] + 2 * d.FENCE) - rectangle(*POCKET)
    flat += rectangle(usb[0] + 2 * d.FENCE, usb[1] + 2 * d.FENCE, usb_at)
    solid = prism(flat - rectangle(*usb, usb_at), 0, d.FENCE)
    for x, hole in ((-18, d.INSERT_HOLE), (18, d.PILOT_HOLE)):
        size = hole + 4.4
        at = (x, (POCKET[1] + size) / 2)
        solid += prism(rectangle(size, size, at), 0, d.HOLE_DEPTH)
        solid -= prism(circle(hole, at), -1, FAR)
    return solid
