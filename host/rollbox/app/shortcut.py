"""An icon on the desktop and in the start menu that opens the app."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw

from rollbox.base.paths import data_dir

_ICON_FILE = {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform, "icon.png")
_FIVE_PIPS = ((72, 72), (184, 72), (128, 128), (72, 184), (184, 184))


def add_shortcut() -> str:
    """Replaces any from before. Returns what to tell the user."""
    from pyshortcuts import make_shortcut  # on Windows, importing it starts COM in this thread

    # It runs in a terminal window of its own, so that closing the window stops it.
    make_shortcut(
        "-m rollbox app",
        name="Rollbox",
        description="Play, keep score and set up your Rollbox",
        icon=str(_draw_icon()),
        # Elsewhere the path goes into a command line as it is, spaces and all.
        executable=sys.executable if sys.platform == "win32" else f'"{sys.executable}"',
    )
    menu = "" if sys.platform == "darwin" else " and in the start menu"
    return f"Rollbox is now on the desktop{menu}."


def _draw_icon() -> Path:
    icon = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((8, 8, 248, 248), 48, fill="white", outline="black", width=10)
    for pip in _FIVE_PIPS:
        pen.circle(pip, 22, fill="black")
    path = data_dir() / _ICON_FILE
    icon.save(path)
    return path
