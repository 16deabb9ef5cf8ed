"""What is printed, and how it goes together with the bought parts."""

import math
from dataclasses import dataclass
from functools import cache

from manifold3d import Manifold

from hardware import dimensions as d
from hardware.case import base, stand_ins
from hardware.case.caps import cap
from hardware.case.lid import lid, rest
from hardware.case.shapes import Vector, to_table, union
from hardware.case.trials import base_trial, lid_trial

UP: Vector = (0, 0, 1)
DOWN: Vector = (0, 0, -1)
SLOPE: Vector = (0, math.cos(math.radians(d.TILT)), math.sin(math.radians(d.TILT)))
FACE: Vector = (0, -SLOPE[2], SLOPE[1])
UNDER_LID: Vector = (0, -FACE[1], -FACE[2])

# Room that must stay empty. Makers of the clock may put its body on either side of its socket.
KEPT_CLEAR = ("other clock", "usb plug", "bootsel probe")


@dataclass(frozen=True)
class Part:
    name: str
    solid: Manifold  # in its place, in table coordinates
    comes_from: Vector  # the side from which it is put in


@dataclass(frozen=True)
class Assembly:
    """Each group is in the order of assembly, which the guide follows."""

    panel: d.Panel
    switch_height: float
    on_board: tuple[Part, ...]
    on_lid: tuple[Part, ...]  # the filled board goes in before the last of these
    in_base: tuple[Part, ...]
    closed: tuple[Part, ...]  # what goes in once the lid is on

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.on_board + self.on_lid + self.in_base + self.closed

    def __getitem__(self, name: str) -> Manifold:
        return {part.name: part.solid for part in self.parts}[name]


@cache
def assemble(panel: d.Panel, switch_height: float) -> Assembly:
    on_board = (
        ("board", stand_ins.board(), FACE),
        ("resistor", stand_ins.axial("Resistor", d.RESISTOR_AT, 2.5, 6.3), FACE),
        ("diode", stand_ins.axial("Diode", d.DIODE_AT, 2.7, 5.2), FACE),
        ("power switch", stand_ins.power_switch(), FACE),
        *((f"{b.name} switch", stand_ins.switch(b, switch_height), FACE) for b in d.BUTTONS),
        ("piezo", stand_ins.piezo(), FACE),
        ("panel socket", stand_ins.panel_socket(), FACE),
        ("link header", stand_ins.link_header(), FACE),
        ("pico sockets", stand_ins.pico_sockets(), UNDER_LID),
        ("clock header", stand_ins.clock_header(), UNDER_LID),
        ("terminal", stand_ins.terminal(), UNDER_LID),
        ("pico", stand_ins.pico(), UNDER_LID),
        ("clock", stand_ins.clock(), UNDER_LID),
        ("other clock", stand_ins.clock(-1) - stand_ins.clock(), UNDER_LID),
        ("links", stand_ins.links(), FACE),
        ("rest", rest(panel), FACE),
        ("panel", stand_ins.panel_module(panel), FACE),
    )
    on_lid = (
        ("lid", lid(panel)),
        *((f"{button.name} cap", cap(button, switch_height)) for button in d.BUTTONS),
        ("board screws", stand_ins.screws(d.BOARD_SCREWS, d.BOARD_UNDERSIDE, 1)),
    )
    in_base = (
        ("base", base.base()),
        ("inserts", union(stand_ins.insert(at, base.INSERT_SEAT) for at in base.HATCH_SCREWS)),
        ("holder", stand_ins.holder()),
        ("clamp", base.clamp()),
        ("clamp screws", stand_ins.screws(base.CLAMP_SCREWS, base.CLAMP_SEAT + d.CLAMP, -1)),
    )
    closed = (
        Part("lid screws", to_table(stand_ins.screws(d.LID_SCREWS, 0, -1)), FACE),
        Part("cells", stand_ins.cells(), DOWN),
        Part("hatch", base.hatch(), DOWN),
        Part("hatch screws", stand_ins.screws(base.HATCH_SCREWS, d.SCREW_HEAD_HEIGHT, 1), DOWN),
        Part("feet", stand_ins.feet(), DOWN),
        Part("usb plug", stand_ins.usb_plug(), SLOPE),
        Part("bootsel probe", stand_ins.bootsel_probe(), DOWN),
    )
    return Assembly(
        panel,
        switch_height,
        tuple(Part(name, to_table(solid), way) for name, solid, way in on_board),
        tuple(Part(name, to_table(solid), UNDER_LID) for name, solid in on_lid),
        tuple(Part(name, solid, UP) for name, solid in in_base),
        closed,
    )


@cache
def printed_parts() -> dict[str, Manifold]:
    """Each part to print, by the name of its file, lying as it should on the bed."""
    upright = {
        "base": base.base(),
        "hatch": base.hatch(),
        "clamp": base.clamp(),
        "test-base": base_trial(),
        **{f"rest-{panel.name}": rest(panel) for panel in d.PANELS},
    }
    face_down = {
        **{f"lid-{panel.name}": lid(panel) for panel in d.PANELS},
        **{f"test-lid-{panel.name}": lid_trial(panel) for panel in d.PANELS},
        **{
            f"cap-{size}-{height}": cap(button, height)
            for size, button in zip(("small", "large"), d.BUTTONS, strict=False)  # Bank's is Next's
            for height in d.SWITCH_HEIGHTS
        },
    }
    turned = {name: solid.rotate((0, 180, 0)) for name, solid in face_down.items()}
    return {name: _on_bed(solid) for name, solid in (upright | turned).items()}


def _on_bed(solid: Manifold) -> Manifold:
    left, front, bottom, right, back, _ = solid.bounding_box()
    # Simplifying drops the slivers that would collapse in an STL's 32-bit coordinates.
    return solid.translate((-(left + right) / 2, -(front + back) / 2, -bottom)).simplify(1e-3)
