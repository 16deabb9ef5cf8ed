"""Every file that is made without KiCad, and whether a committed copy still says the same.

Bytes would not do: another machine or library version triangulates, rounds and hints differently.
"""

import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hardware import breadboard
from hardware.breadboard_picture import draw_breadboard
from hardware.case import pictures, stl
from hardware.case.assembly import printed_parts
from hardware.guide import fill_tables
from hardware.links_picture import draw_links
from hardware.schematic import Schematic

FOLDER = Path(__file__).parent
SCHEMATIC = "pictures/schematic.svg"

SAME_VOLUME = 1.0  # cubic millimetres; widening the lid's screw holes by 0.1 mm moves six
PATCH, SAME_SHADE = 16, 16  # pictures are compared by the mean of each square, out of 255


def wiring_files(pins: dict[str, int]) -> dict[str, bytes]:
    builds = breadboard.builds(pins)
    smallest = builds["smallest"]
    guide = (FOLDER / "README.md").read_text(encoding="utf-8")
    texts = {
        "README.md": fill_tables(guide, FOLDER / "parts.csv", builds),
        "pictures/breadboard-smallest.svg": draw_breadboard("The smallest build", smallest),
        "pictures/breadboard-extras.svg": draw_breadboard(
            "Adding Bank, Next and sound", builds["extras"], smallest
        ),
        "pictures/breadboard-clock.svg": draw_breadboard(
            "Adding the clock", builds["clock"], smallest
        ),
        SCHEMATIC: Schematic(pins).svg(),
    }
    return {name: text.encode() for name, text in texts.items()}


def case_files() -> dict[str, bytes]:
    files = {
        f"stl/{name}.stl": stl.encode(stl.triangles_of(solid))
        for name, solid in printed_parts().items()
    }
    files["pictures/links.svg"] = draw_links().encode()
    for name, picture in pictures.draw_all().items():
        png = io.BytesIO()
        picture.quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG")
        files[f"pictures/{name}.png"] = png.getvalue()
    return files


def stale(files: dict[str, bytes]) -> list[str]:
    """Which of these fresh files the folder lacks, or holds with other content."""
    return [
        name
        for name, fresh in files.items()
        if not (FOLDER / name).exists()
        or not same_content(name, (FOLDER / name).read_bytes(), fresh)
    ]


def same_content(name: str, old: bytes, new: bytes) -> bool:
    if name.endswith(".stl"):
        first, second = (stl.solid_of(stl.decode(data)) for data in (old, new))
        return bool((first - second).volume() + (second - first).volume() < SAME_VOLUME)
    if name.endswith(".png"):
        before, after = _patches(old), _patches(new)
        return before.shape == after.shape and bool(np.abs(before - after).max() < SAME_SHADE)
    if name == SCHEMATIC:
        return _words(old) == _words(new)
    return old.splitlines() == new.splitlines()


def _patches(png: bytes) -> NDArray[np.float64]:
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB").reduce(PATCH), np.float64)


def _words(svg: bytes) -> list[str]:
    """The labels, and the nets in the metadata."""
    return " ".join(ElementTree.fromstring(svg).itertext()).split()
