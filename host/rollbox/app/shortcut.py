"""An icon on the desktop and in the start menu that opens the app."""

import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path

from PIL import Image, ImageDraw

from rollbox.base.errors import RollboxError
from rollbox.base.paths import data_dir

_ICON_FILE = {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform, "icon.png")
_FIVE_PIPS = ((72, 72), (184, 72), (128, 128), (72, 184), (184, 184))


def add_shortcut() -> str:
    """Replaces any from before. Returns what to tell the user."""
    try:
        _make_shortcut(_draw_icon())
    except Exception as error:  # each system's way of making one fails in its own way
        raise RollboxError(f"the icon could not be added: {error}") from error
    menu = "" if sys.platform == "darwin" else " and in the start menu"
    return f"Rollbox is now on the desktop{menu}."


def _make_shortcut(icon: Path) -> None:
    with redirect_stdout(None):  # on Windows it remarks on conda as it loads
        from pyshortcuts import make_shortcut

    if sys.platform == "win32":
        import pythoncom

        pythoncom.CoInitialize()  # each of the server's threads needs its own
        python = sys.executable
    else:
        python = _quoted(Path(sys.executable))
    # The app runs in a terminal window of its own, so that closing the window stops it.
    # An icon is not started from a shell, so it would not see that shell's ROLLBOX_HOME.
    make_shortcut(
        f"-m rollbox app --home {_quoted(data_dir())}",
        name="Rollbox",
        description="Play, keep score and set up your Rollbox",
        icon=str(icon),
        executable=python,
    )


def _quoted(path: Path) -> str:
    """The library puts what it is given into a command line as it is."""
    if sys.platform == "win32":
        return f'"{path.as_posix()}"'
    word = shlex.quote(str(path))
    return word.replace("%", "%%") if sys.platform == "linux" else word


def _draw_icon() -> Path:
    icon = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((8, 8, 248, 248), 48, fill="white", outline="black", width=10)
    for pip in _FIVE_PIPS:
        pen.circle(pip, 22, fill="black")
    path = data_dir() / _ICON_FILE
    icon.save(path)
    return path
