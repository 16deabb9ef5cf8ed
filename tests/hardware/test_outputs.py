"""The committed files match their generator, by content rather than bytes."""

import csv
import io
import re

import pytest
from PIL import Image, ImageDraw

from hardware import __main__ as command
from hardware import dimensions as d
from hardware import outputs
from hardware.board.__main__ import ARCHIVE, BOARD, PICTURES
from hardware.case import pictures, stl
from hardware.case.assembly import KEPT_CLEAR, assemble, printed_parts
from hardware.case.caps import cap
from hardware.case.lid import lid, unmarked_lid
from hardware.case.shapes import circle, prism
from hardware.outputs import FOLDER, SCHEMATIC, same_content, stale
from rollbox_core.wiring import DEFAULT_PINS

PICTURE = "pictures/case.png"


def committed(name):
    return (FOLDER / name).read_bytes()


def full_build():
    with (FOLDER / "parts.csv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row["full"] != "0"]


def test_the_committed_files_are_the_generated_ones():
    files = outputs.wiring_files(DEFAULT_PINS) | outputs.case_files()
    assert stale(files) == [], "run `python -m hardware`"
    present = {
        f"{folder}/{p.name}"
        for folder in ("stl", "pictures")
        for p in (FOLDER / folder).glob("[!.]*")
    }
    assert present | {"README.md"} == {*files, *PICTURES}


def test_moving_a_pin_makes_every_wiring_file_stale():
    files = outputs.wiring_files(DEFAULT_PINS | {"roll": 14})
    assert stale(files) == list(files)


def test_a_missing_file_is_stale():
    assert stale({"stl/handle.stl": b""}) == ["stl/handle.stl"]


def test_meshes_are_compared_by_shape():
    name, clamp = "stl/clamp.stl", printed_parts()["clamp"]
    retriangulated = stl.encode(stl.triangles_of(clamp.refine(2))[::-1])
    pinhole = clamp - prism(circle(0.8), -1, 9)
    assert same_content(name, committed(name), retriangulated)
    assert not same_content(name, committed(name), stl.encode(stl.triangles_of(pinhole)))


def test_pictures_are_compared_by_look():
    def matches(image):
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=1)
        return same_content(PICTURE, committed(PICTURE), png.getvalue())

    image = Image.open(FOLDER / PICTURE).convert("RGB")
    assert matches(image.point(lambda shade: shade - 3))
    ImageDraw.Draw(image).circle((24, 24), 6, "grey")  # smaller than a screw's head
    assert not matches(image)


def test_schematics_are_compared_by_labels_and_connections():
    svg = committed(SCHEMATIC)
    assert same_content(SCHEMATIC, svg, svg.replace(b"stroke-width:", b"stroke-width: "))
    assert not same_content(SCHEMATIC, svg, svg.replace(b"1N5817", b"1N4001"))
    reversed_diode = svg.replace(b"Diode band, Pico VSYS", b"Diode anode, Pico VSYS")
    assert not same_content(SCHEMATIC, svg, reversed_diode)


def test_windows_line_ends_are_not_drift():
    guide = committed("README.md")
    assert same_content("README.md", b"\r\n".join(guide.splitlines()), guide)


def test_a_faulty_case_is_not_written(monkeypatch, tmp_path):
    monkeypatch.setattr(command, "FOLDER", tmp_path)
    monkeypatch.setattr(command, "printed_parts", lambda: {"film": prism(circle(9), 0, 1)})
    monkeypatch.setattr(d, "PANELS", ())
    with pytest.raises(SystemExit, match="film is thinner than"):
        command.main()
    assert list(tmp_path.iterdir()) == []


def test_the_parts_list_has_every_screw_and_insert_of_the_case():
    case = assemble(d.PANELS[0], d.SWITCH_HEIGHTS[0])
    for kind in ("screw", "insert"):
        listed = sum(int(row["full"]) for row in full_build() if kind in row["part"])
        assert listed == sum(len(p.solid.decompose()) for p in case.parts if kind in p.name) > 0


def test_the_pictures_show_the_panel_that_the_list_buys():
    (panel,) = [row for row in full_build() if "OLED" in row["part"]]
    assert f"OLED, {pictures.PANEL.name} inch" in panel["part"]


def test_the_full_build_has_a_clock():
    assert any("DS3231" in row["part"] for row in full_build())


def test_the_lid_names_each_button():
    panel = pictures.PANEL
    marks = [groove.bounding_box() for groove in (unmarked_lid(panel) - lid(panel)).decompose()]
    for button in d.BUTTONS:
        x, y = button.at
        letters = [box for box in marks if abs(box[0] + 2.5 - x) < 12 and box[1] < y + button.size]
        assert len(letters) == len(button.name)


def test_next_and_bank_take_the_same_cap():
    first, _, last = (cap(b, 4.3).translate((-b.at[0], -b.at[1], 0)) for b in d.BUTTONS)
    assert (first - last).volume() + (last - first).volume() < 0.01


def test_the_steps_show_every_part_in_the_order_that_was_checked():
    case = assemble(pictures.PANEL, pictures.SWITCH_HEIGHT)
    shown = list(dict.fromkeys(name for step in pictures.STEPS for name, _, _ in step.added))
    assert shown == [part.name for part in case.parts if part.name not in KEPT_CLEAR]
    linked = re.findall(r"pictures/step-(.*?)\.png", committed("README.md").decode())
    assert [name for name in linked if name != "leads"] == [step.name for step in pictures.STEPS]


def test_the_guide_links_to_every_generated_file():
    pages = (committed("README.md") + committed("design.md")).decode()
    links = set(re.findall(r"\]\(((?:stl|pictures|kicad)/.*?)\)", pages))
    made = {path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/*.[sp][tvn][lg]")}
    assert links | {"pictures/device.png"} == made | {ARCHIVE, BOARD}  # that one is the README's
