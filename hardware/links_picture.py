"""The two ways to set the panel's links, seen from above with the buttons nearest."""

from hardware.circuit import PANEL_ORDERS
from hardware.svg import INK, Canvas

PITCH = 2.6
BOARD, PANEL, LINK, PIN, WHITE = "#23834c", "#2f6fd0", "#d7322f", "#e0c060", "#fff"
# Down the picture: the header's three rows of pins, and then the panel's.
ROWS = {"VCC": 5.4, "middle": 5.4 + PITCH, "GND": 5.4 + 2 * PITCH}
PANEL_PINS = 15.0


def draw_links() -> str:
    canvas = Canvas(0, 0, 42, 24, "The links for each kind of panel")
    for middle, order in zip((10.5, 31.5), PANEL_ORDERS, strict=True):
        _setting(canvas, middle, order)
    return canvas.finish()


def _setting(canvas: Canvas, middle: float, order: tuple[str, ...]) -> None:
    columns = [middle + (index - 1.5) * PITCH for index in range(len(order))]
    canvas.text((middle, 1.4), f"If your panel starts with {order[0]}", 1.1, bold=True)
    canvas.box((middle, 13.2), 19, 20.4, BOARD, 0.4)
    canvas.box((middle - PITCH, ROWS["middle"]), 2 * PITCH + 0.4, 3 * PITCH + 0.4, INK)
    for x, name in zip(columns[:2], order, strict=False):
        canvas.box((x, (ROWS[name] + ROWS["middle"]) / 2), PITCH - 0.4, 2 * PITCH - 0.4, LINK, 0.4)
        canvas.text((columns[0] - 3.2, ROWS[name]), name, 1.1, WHITE, bold=True)
        for y in ROWS.values():
            canvas.disc((x, y), 0.4, PIN)
    canvas.text((middle + 1, ROWS["middle"]), "Links, in red", 1, WHITE, "start")
    canvas.box((middle, 18.2), 14, 9, PANEL, 0.4)
    canvas.box((middle, 19.8), 13, 4.6, INK)
    canvas.text((middle, 19.8), "The panel's glass", 1, WHITE)
    for x, name in zip(columns, order, strict=True):
        canvas.disc((x, PANEL_PINS), 0.5, PIN)
        canvas.text((x, PANEL_PINS + 1.4), name, 0.95, WHITE, bold=True)
