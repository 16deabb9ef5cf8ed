"""Makes the manual's pictures from real frames: python -m tools.doc_pictures"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from rollbox.base.paths import loader_path
from rollbox.virtual.bench import Bench

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "docs/pictures"
SCREENS = ROOT / "tests/device/screens/pictures"
ANIMATION = FOLDER / "play.gif"

STRIPS = {
    "drop-dead": ("drop-dead-turn", "match-to-beat", "drop-dead-over"),
    "5000": ("5000-not-open", "5000-hot-and-rolling", "5000-garbage"),
    "5000-coach": ("5000-coach", "5000-coach-keep", "5000-piggyback"),
    "between-turns": ("5000-four-players", "5000-hurried", "5000-last-round"),
    "game-end": ("5000-winner", "5000-standings", "wins-tonight"),
    "menus": ("menu-waiting", "new-game", "players"),
    "typing": ("name", "name-letters", "number"),
    "table": ("table", "adjust-which-way", "end-question"),
    "corrections": ("keeper-entries", "keeper-entry-choices", "keeper-new-totals"),
    "scorekeeper": ("keeper-five-players", "keeper-entry", "scoring"),
}

# The animation's dice are loaded, to show a good game in few throws. All else is the firmware's.
_LOADED_DICE = """
from rollbox_device.entropy import Dice
faces = list(map(int, "13461 62463 6643 2515 2 15233 111 23466".replace(" ", "")))
Dice.throw = lambda self, count: tuple(faces.pop(0) for _ in range(count))
"""
# (button, milliseconds down, milliseconds to watch afterwards)
_DROP_DEAD = [("roll", 80, 1300)] * 4 + [("roll", 80, 2200)]
_TO_5000 = [("bank", 500, 500), ("next", 80, 700), ("roll", 80, 900), ("roll", 80, 1300)]
_FIVE_THOUSAND = [("roll", 80, 1900)] * 2 + [("roll", 1000, 1300)] + [("roll", 80, 2000)] * 2
_FRAME_MS = 40
_PAGE_MS = 4  # a little longer than one page takes on the bus


def framed(panel: Image.Image, scale: int) -> Image.Image:
    """Enlarged, in an OLED's colours, with a margin of glass."""
    glass = ImageOps.expand(panel.convert("L"), 4)
    large = glass.resize((glass.width * scale, glass.height * scale), Image.Resampling.NEAREST)
    return ImageOps.colorize(large, "#080c14", "#d8f0ff")


def strip(name: str) -> Image.Image:
    panels = [framed(Image.open(SCREENS / f"{screen}.png"), 2) for screen in STRIPS[name]]
    pitch = panels[0].width + 8
    picture = Image.new("RGBA", (pitch * len(panels) - 8, panels[0].height))
    for place, panel in enumerate(panels):
        picture.paste(panel, (pitch * place, 0))
    return picture


def animation() -> list[tuple[Image.Image, int]]:
    """Each different frame, and for how many milliseconds it shows."""
    frames: list[tuple[Image.Image, int]] = []
    for panel in _filmed():
        picture = framed(panel, 3)
        if frames and frames[-1][0] == picture:
            frames[-1] = picture, frames[-1][1] + _FRAME_MS
        else:
            frames.append((picture, _FRAME_MS))
    return frames


def _filmed() -> Iterator[Image.Image]:
    with tempfile.TemporaryDirectory() as name:
        main = Path(name, "main.py")
        main.write_text(_LOADED_DICE + loader_path().read_text("utf-8"), "utf-8")
        with Bench("cpython", Path(name, "flash"), seed=1, main=main) as bench:

            def watch(ms: int) -> Iterator[Image.Image]:
                for _ in range(ms // _FRAME_MS):
                    yield _whole_frame(bench)

            bench.power_on()
            yield from watch(1000)
            for button, down_ms, after_ms in _DROP_DEAD + _TO_5000 + _FIVE_THOUSAND:
                bench.press(button)
                yield from watch(down_ms)
                bench.release(button)
                yield from watch(max(after_ms, 2 * _FRAME_MS))


def _whole_frame(bench: Bench) -> Image.Image:
    """The panel after a frame's time, and not half-way through being written."""
    bench.wait(_FRAME_MS - _PAGE_MS)
    for _ in range(100):
        before = bench.pixels()
        bench.wait(_PAGE_MS)
        if before == bench.pixels():
            return bench.image()
    raise RuntimeError("the panel is never still")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name in STRIPS:
        strip(name).save(FOLDER / f"{name}.png", optimize=True)
    pictures, durations = zip(*animation(), strict=True)
    first, *rest = pictures
    first.save(ANIMATION, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
