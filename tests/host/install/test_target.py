"""Choosing the board, and finding it again. A folder stands in for the BOOTSEL drive."""

import errno
import os

import pytest

from rollbox.base.errors import RollboxError
from rollbox.device import discovery
from rollbox.install import bootsel, micropython, slot, target, uf2
from tests.support.ports import attach, port_info
from tests.support.uf2 import RP2040, RP2350, make_uf2, mount_drive


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(target, "sleep", lambda seconds: None)
    monkeypatch.setattr(slot, "slot_files", dict)
    attach(monkeypatch)


@pytest.fixture
def image(tmp_path):
    path = tmp_path / "micropython.uf2"
    path.write_bytes(make_uf2(RP2040))
    return path


def put(image):
    return micropython.put(target.choose(None, has_image=True), uf2.load(image, "RP2040"))


def test_the_image_is_copied_and_the_new_port_awaited(monkeypatch, tmp_path, image):
    copy = mount_drive(tmp_path, "RP2040") / "firmware.uf2"
    mount_drive(tmp_path, "SAMD21G18A-Feather-v0", "feather")
    listings = iter([["Z"]] * 4 + [["Z", "new"]])
    monkeypatch.setattr(discovery, "comports", lambda: map(port_info, next(listings)))
    assert put(image) == "new"
    assert copy.read_bytes() == image.read_bytes()


@pytest.mark.parametrize("code", [errno.EIO, errno.ENXIO, errno.ENODEV])
def test_an_error_at_the_end_of_the_copy_counts_only_if_no_port_appears(
    monkeypatch, tmp_path, image, code
):
    mount_drive(tmp_path, "RP2040")
    appearing = {}

    def fail(descriptor):
        attach(monkeypatch, **appearing)
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(bootsel.os, "fsync", fail)
    with pytest.raises(RollboxError, match=f"the copy failed .{os.strerror(code)}"):
        put(image)
    appearing["new"] = None
    assert put(image) == "new"


def test_a_board_that_never_comes_back_is_given_up_on(tmp_path, image):
    mount_drive(tmp_path, "RP2040")
    with pytest.raises(RollboxError, match="did not come back with MicroPython"):
        put(image)


def test_a_drive_that_was_there_before_is_not_taken_for_the_board(tmp_path):
    mount_drive(tmp_path, "RP2040")
    with pytest.raises(RollboxError, match="did not come back as a drive"):
        target.await_drive(bootsel.drives(), "RP2040")


def test_an_image_for_the_other_chip_is_not_copied(rollbox, tmp_path, image):
    drive = mount_drive(tmp_path, "RP2040")
    image.write_bytes(make_uf2(RP2350))
    assert "is for RP2350 chips" in rollbox("install", "--uf2", image).error
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_no_board_at_all(rollbox, image):
    assert "hold its BOOTSEL button" in rollbox("install").error
    assert "no Pico found" in rollbox("install", "--uf2", image).error


def test_several_boards_are_never_guessed_between(monkeypatch, rollbox, tmp_path, image):
    attach(monkeypatch, A=None, B=None)
    assert "several Picos are attached (A, B)" in rollbox("install").error
    mount_drive(tmp_path, "RP2040", "one")
    mount_drive(tmp_path, "RP2040", "two")
    assert "several boards are in BOOTSEL" in rollbox("install", "--uf2", image).error
    assert target.choose("B", has_image=False) == "B"


def test_the_virtual_device_is_refused(rollbox):
    assert "virtual device always runs this version" in rollbox("install", "--port", "sim").error
