"""The button caps, in lid coordinates. Each prints on its face."""

from manifold3d import CrossSection, Manifold

from hardware import dimensions as d
from hardware.case.shapes import OVERLAP, circle, corners, loft, prism, rounded

EDGE_CHAMFER = 0.8
STEM = 6.0  # narrower than the plunger, so that it cannot land on the switch's body


def cap_outline(button: d.Button, grown: float = 0) -> CrossSection:
    size = button.size + 2 * grown
    return rounded(size, size, button.corner_radius + grown, button.at)


def cap(button: d.Button, switch_height: float) -> Manifold:
    side, flange = cap_outline(button), cap_outline(button, d.CAP_FLANGE)
    face = cap_outline(button, -EDGE_CHAMFER)
    key = loft((face, button.height), (side, button.height - 1), (side, d.CAP_BOTTOM))
    cone = loft((side, d.CAP_CONE_TOP), (flange, d.CAP_BOTTOM + d.CAP_RIM), (flange, d.CAP_BOTTOM))
    stem = prism(circle(STEM, button.at), d.BOARD_TOP + switch_height, d.CAP_BOTTOM + OVERLAP)
    plain = key + cone + stem
    return plain - _five_pips(button) if button.name == "Roll" else plain


def _five_pips(button: d.Button) -> Manifold:
    pips = CrossSection()
    for at in [button.at, *corners(17, 17, button.at)]:
        pips += circle(6, at)
    return prism(pips, button.height - d.ENGRAVING, button.height + OVERLAP)
