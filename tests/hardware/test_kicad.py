"""KiCad passes the board, and planted faults are caught. Run by `make test-board`."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from hardware import dimensions as d
from hardware.board import __main__ as command
from hardware.board import gerbers, kicad
from hardware.board.__main__ import ARCHIVE, BOARD, FOLDER, PICTURES, copper_faults, faults
from hardware.board.layout import ANTENNA_AT, lay_out
from hardware.board.legs import legs
from hardware.board.router import Track, route
from hardware.outputs import same_content, stale
from rollbox_core.wiring import DEFAULT_PINS

pytestmark = pytest.mark.kicad

PARTS = lay_out(DEFAULT_PINS)
LEGS = dict(legs())


@pytest.fixture(scope="module")
def tracks():
    return route(PARTS)


@pytest.fixture
def drawn(tmp_path):
    def draw(parts, tracks):
        board = tmp_path / BOARD
        board.parent.mkdir()
        kicad.write(board, parts, tracks)
        return board

    return draw


def kinds(found):
    return {fault.split(":")[0] for fault in found}


def test_the_committed_board_passes_with_nothing_unconnected():
    assert faults(FOLDER / BOARD) == []


def test_the_gerbers_and_their_pictures_are_of_the_committed_board():
    plots = gerbers.unpack(FOLDER / ARCHIVE)
    assert plots == kicad.plot(FOLDER / BOARD)
    for name, underneath in PICTURES.items():
        assert same_content(name, (FOLDER / name).read_bytes(), gerbers.draw(plots, underneath))


def test_the_copper_that_the_fab_is_sent_makes_the_schematic():
    assert copper_faults(gerbers.unpack(FOLDER / ARCHIVE)) == []


def test_the_committed_board_is_the_generated_one(drawn, tracks):
    fresh, committed = kicad.plot(drawn(PARTS, tracks)), gerbers.unpack(FOLDER / ARCHIVE)
    stale = [
        name for name in fresh if sorted(fresh[name].split()) != sorted(committed[name].split())
    ]
    assert stale == [], "run `make board`"


def test_another_pin_map_makes_a_sound_board(drawn):
    pins = {"sda": 26, "scl": 27, "roll": 16, "next": 0, "bank": 22, "piezo": 14}
    parts = lay_out(pins)
    assert faults(drawn(parts, route(parts)), pins) == []


def test_a_short_is_caught(drawn, tracks):
    bridge = Track("SDA", (LEGS["Panel SDA"], LEGS["Panel SCL"]), 0.4, underneath=True)
    board = drawn(PARTS, [*tracks, bridge])
    assert any(f.startswith("[clearance]") and "[SDA]" in f and "[SCL]" in f for f in faults(board))
    assert (
        "only the board joins Clock C, Clock D, Panel SCL, Panel SDA, Pico GP4, Pico GP5"
        in copper_faults(kicad.plot(board))
    )


def test_an_open_is_caught(drawn, tracks):
    board = drawn(PARTS, [track for track in tracks if track.net != "VSYS"])
    (fault,) = faults(board)
    assert fault.startswith("[unconnected_items]")
    assert "[VSYS]" in fault
    assert copper_faults(kicad.plot(board)) == ["only the schematic joins Diode band, Pico VSYS"]


def test_a_mirrored_socket_passes_the_design_rules_and_is_still_caught(drawn):
    def mirrored(footprint):
        pads = (replace(pad, at=(-pad.at[0], pad.at[1])) for pad in footprint.pads)
        return replace(footprint, pads=tuple(pads))

    parts = [
        replace(p, footprint=mirrored(p.footprint)) if p.value == "Panel" else p for p in PARTS
    ]
    board = drawn(parts, route(parts))
    assert kicad.violations(board) == []
    assert "only the schematic joins Clock D, Panel SDA, Pico GP4" in faults(board)


def test_copper_under_the_antenna_is_caught(drawn, tracks):
    stray = Track("GND", (ANTENNA_AT, d.PICO_AT), 0.4, underneath=False)
    assert "[items_not_allowed]" in kinds(faults(drawn(PARTS, [*tracks, stray])))


def test_the_fab_limits_are_in_force(drawn, tracks):
    thin = [replace(track, width=0.25) if track.net == "ROLL" else track for track in tracks]
    assert kinds(faults(drawn(PARTS, thin))) == {"[track_width]"}


def test_the_commands_on_the_design_page_write_what_is_committed(tmp_path):
    page = (FOLDER / "design.md").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)(?:^|`)python (-m hardware[\w.]*(?: --\w+)?)", page)
    copy = shutil.copytree(FOLDER, tmp_path / "hardware", ignore=shutil.ignore_patterns("*.stl"))
    assert len(commands) == 3
    for command_line in commands:
        subprocess.run([sys.executable, *command_line.split()], cwd=tmp_path, check=True)
    assert stale({f"stl/{path.name}": path.read_bytes() for path in copy.glob("stl/*")}) == []
    assert len(list(copy.glob("stl/*"))) == len(list(FOLDER.glob("stl/*")))


def test_an_edited_board_with_a_fault_gets_no_gerbers(drawn, tracks, tmp_path, monkeypatch):
    drawn(PARTS, tracks[1:])
    monkeypatch.setattr(command, "FOLDER", tmp_path)
    monkeypatch.setattr(sys, "argv", ["board", "--edited"])
    with pytest.raises(SystemExit, match=r"(?s)unconnected_items.*Nothing was written"):
        command.main()
    assert not (tmp_path / ARCHIVE).exists()
