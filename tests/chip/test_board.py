"""The drivers against the real USB stack, I2C driver and ADC of each MicroPython."""

import pytest

from rollbox.device.client import Client
from rollbox.device.diagnostics import Diagnostics
from rollbox.install import slot
from rollbox.virtual.ds3231 import DS3231
from tests.support import board_faults
from tests.support.player import PAST_THE_SLIP_GUARD_MS
from tests.support.ports import attach
from tests.support.released import released_data, released_firmware
from tests.support.same_dice import firmware_with_the_same_dice

pytestmark = pytest.mark.chip
every_version = pytest.mark.parametrize("image", ["pico-1.24", "pico-1.25", "pico-w-1.28"])


@every_version
def test_play_goes_on_wherever_in_a_reply_the_computer_falls_asleep(start_chip, image):
    board_faults.suspend_at_every_point_of_a_reply(start_chip(image=image))


@every_version
def test_play_goes_on_all_through_a_sync_a_backup_and_an_audit(
    start_chip, rollbox, monkeypatch, tmp_path, image
):
    bench = start_chip(slot.installed_files() | released_data(), image=image)
    bench.wait(PAST_THE_SLIP_GUARD_MS)  # the upgrade of its files delays the first screen
    host = board_faults.NappingHost(bench)
    attach(monkeypatch, A=host)
    # First, for a sync sends the time of day, which would move the audit's dice.
    assert rollbox("audit", "--samples", 8192, "--faces", 720, "--json").json["healthy"]
    assert rollbox("sync", "--json").json["new_games"] == 12
    assert rollbox("backup", tmp_path / "backup.zip").code == 0
    assert host.naps > 200
    assert bench.client.crashes() == ["ValueError: a sample"]


def test_those_naps_freeze_the_first_release_which_trusted_the_port(start_chip):
    bench = start_chip(released_firmware(), image="pico-1.25")
    with pytest.raises(AssertionError, match="frozen"):
        Diagnostics(Client(board_faults.NappingHost(bench))).raw_noise(8 * 512)


@every_version
def test_play_goes_on_when_the_cable_is_pulled_on_batteries(start_chip, image):
    bench = start_chip(firmware_with_the_same_dice(), image=image)
    board_faults.pull_the_cable_on_a_full_buffer_and_play(bench)


@every_version
def test_the_picture_comes_back_from_faults_on_the_bus(start_chip, image):
    bench = start_chip(image=image)
    board_faults.hold_the_bus_low(bench, clocks=9)
    for after in (0, 70):
        board_faults.cut_a_write_short(bench, after)


@pytest.mark.parametrize(
    ("image", "fresh_bars"), [("pico-1.25", 3), ("pico-w-1.28", None), ("pico2-w-1.28", None)]
)
def test_the_gauge_follows_the_cells(start_chip, image, fresh_bars):
    bench = start_chip(image=image)
    board_faults.run_the_cells_down(bench, fresh_bars)
    assert not bench.led_log


def test_the_clock_module_keeps_the_date_while_the_power_is_off(start_chip):
    bench = start_chip(image="pico-1.24")
    bench.i2c.clock = DS3231()
    unix, set_at = 2_200_000_000, bench.now  # in 2039, which MicroPython 1.24 has no dates for
    bench.client.set_clock(unix)
    bench.power_off()
    bench.wait(3_600_000)
    bench.power_on()
    now = Diagnostics(bench.client).clock().now
    assert now == pytest.approx(unix + (bench.now - set_at) / 1000, abs=3)
