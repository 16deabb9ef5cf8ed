"""The words and diagrams printed on the board: enough to fill it without the guide."""

from dataclasses import dataclass

from hardware import dimensions as d
from hardware.board.footprints import Line, box, ring
from hardware.board.layout import ANTENNA_AT, Placed
from hardware.circuit import PANEL_ORDERS
from hardware.dimensions import Point

SILK_WIDTH = 0.16


@dataclass(frozen=True)
class Text:
    words: str
    at: Point  # its middle
    size: float = 1.2
    underneath: bool = False


def texts(parts: list[Placed]) -> list[Text]:
    by_value = {part.value: part for part in parts}
    return [*_on_top(), *_link_words(), *_underneath(by_value)]


def lines() -> list[tuple[Line, float]]:
    """On top, with their widths: for each kind of panel, its two links as they should look."""
    drawn = []
    for (x, y), order in _link_diagrams():
        drawn.append((box(2.4 * d.PITCH, 3.4 * d.PITCH, (x, y)), SILK_WIDTH))
        for column, name in enumerate(order[:2]):
            across = x + (column - 0.5) * d.PITCH
            reach = d.PITCH if name == "VCC" else -d.PITCH
            drawn.append((((across, y), (across, y + reach)), 1.9))
            drawn.append((ring(0.7, (across, y - reach)), SILK_WIDTH))
    return drawn


def _link_diagrams() -> list[tuple[Point, tuple[str, ...]]]:
    x, y = d.PANEL_HEADER_AT
    return [((x + side * 9, y - 20), PANEL_ORDERS[side > 0]) for side in (-1, 1)]


def _link_words() -> list[Text]:
    x, y = d.PANEL_HEADER_AT
    found = [
        Text("1", (x - 1.5 * d.PITCH, y - 2.7), 1),
        Text("2", (x - 0.5 * d.PITCH, y - 2.7), 1),
        Text("SCL SDA", (x + 3.7, y - 2.7), 1),
        Text("WRONG LINKS KILL THE PANEL", (x, y - 6.5), 1.3),
        Text("Read its pins, left to right:", (x, y - 9.3)),
        Text("Set each link to the name", (x + 14, d.LINKS_AT[1] + 1), 1),
        Text("on the panel pin below it", (x + 14, d.LINKS_AT[1] - 1), 1),
    ]
    for name, way in (("VCC", 1), ("GND", -1)):
        found.append(Text(name, (d.LINKS_AT[0] - 6, d.LINKS_AT[1] + way * 2), 1.5))
    for (left, middle), order in _link_diagrams():
        found.append(Text(" ".join(order[:2]), (left, middle + 6.8), 1.8))
    return found


def _on_top() -> list[Text]:
    x, y = d.SLIDE_AT
    return [
        Text("ROLLBOX", (0, 44), 3),
        *(Text(button.name.upper(), _moved(button.at, 0, 8.3), 1.5) for button in d.BUTTONS),
        Text("330 ohm", _moved(d.RESISTOR_AT, 0, -2.8)),
        Text("1N5817", _moved(d.DIODE_AT, 1, 3)),
        Text("band", _moved(d.DIODE_AT, -3.5, -2.8), 1),
        Text("PIEZO", _moved(d.PIEZO_AT, 0, 3.2)),
        Text("ON", (x - 1, y + 7.2)),
        Text("OFF", (x - 1, y - 7.2)),
        Text("Pico goes on", _moved(d.PICO_AT, 0, 1)),
        Text("the other side", _moved(d.PICO_AT, 0, -1)),
    ]


def _underneath(parts: dict[str, Placed]) -> list[Text]:
    words = [
        ("USB", (d.PICO_AT[0], d.PICO_USB_END - 1.5), 1.5),
        ("PICO", _moved(d.PICO_AT, 0, 4), 2.5),
        ("sockets on", _moved(d.PICO_AT, 0, 0), 1.2),
        ("this side", _moved(d.PICO_AT, 0, -2), 1.2),
        ("antenna", ANTENNA_AT, 1.2),
        ("DS3231 CLOCK", _moved(d.CLOCK_AT, 15, 1), 1.2),
        ("+ is beside D", _moved(d.CLOCK_AT, 15, -1), 1),
        ("3 x AA", _moved(d.TERMINAL_AT, -11.5, 2), 1.5),
        ("never 4", _moved(d.TERMINAL_AT, -11.5, -0.5), 1.2),
        ("Wire holes face", _moved(d.TERMINAL_AT, -13, -3.2), 1),
        ("red and black", _moved(d.TERMINAL_AT, -13, -5), 1),
        ("Switches, piezo and panel", (10, 60), 1.2),
        ("go on the other side", (10, 58), 1.2),
    ]
    words += [(pad.name, _moved(pad.at, 0, -2.8), 1.1) for pad, _ in parts["Clock"].pads]
    for (pad, _), sign, colour in zip(parts["Cells"].pads, "+-", ("red", "black"), strict=True):
        words += [(sign, _moved(pad.at, 0, 6.8), 2), (colour, _moved(pad.at, 0, -6.2), 1.1)]
    for pad, _ in parts["Pico"].pads:
        if pad.name in ("1", "20", "21", "40"):
            inwards = 3.1 if pad.at[0] < d.PICO_AT[0] else -3.1
            words.append((pad.name, _moved(pad.at, inwards, 0), 1))
    return [Text(*entry, underneath=True) for entry in words]


def _moved(point: Point, right: float, up: float) -> Point:
    return point[0] + right, point[1] + up
