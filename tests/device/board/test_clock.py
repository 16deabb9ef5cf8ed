"""The date, with and without a DS3231, and the time since power-up."""

from dataclasses import asdict
from datetime import UTC, datetime
from random import Random

import pytest

from rollbox.device.diagnostics import Diagnostics
from rollbox.virtual.ds3231 import DS3231
from tests.support.link import finish_game
from tests.support.player import Player
from tests.support.ports import attach

HOUR_MS = 3_600_000
NEW_YEARS_EVE = int(datetime(2027, 12, 31, 23, 30, tzinfo=UTC).timestamp())


def clock_of(bench):
    return asdict(Diagnostics(bench.client).clock())


def switch_off_for(bench, ms):
    bench.power_off()
    bench.wait(ms)
    bench.power_on()


@pytest.fixture
def fitted(make_bench):
    bench = make_bench(clock_module=True)
    bench.power_on()
    return bench


def test_with_no_module_the_date_lasts_until_power_off(bench):
    bench.client.set_clock(NEW_YEARS_EVE)
    bench.wait(5000)
    assert clock_of(bench)["now"] - NEW_YEARS_EVE in (5, 6)
    bench.unplug()
    assert clock_of(bench) == {"module": None, "now": None, "on_module": None}


def test_a_module_is_believed_once_it_has_been_set_and_keeps_time_while_off(fitted):
    assert clock_of(fitted) == {"module": "lost", "now": None, "on_module": 0}
    fitted.client.set_clock(NEW_YEARS_EVE)
    set_at = fitted.now
    switch_off_for(fitted, 60 * 24 * HOUR_MS)  # to the 29th of February
    found = clock_of(fitted)
    assert found["module"] == "kept"
    assert found["now"] == pytest.approx(NEW_YEARS_EVE + (fitted.now - set_at) / 1000, abs=2)
    assert fitted.i2c.clock.registers[4:7] == b"\x29\x02\x28"
    assert not fitted.panel.complaints


def test_it_is_not_believed_after_its_cell_has_failed_until_it_is_set_again(fitted):
    fitted.client.set_clock(NEW_YEARS_EVE)
    fitted.i2c.clock.cell_is_flat = True
    switch_off_for(fitted, HOUR_MS)
    assert clock_of(fitted)["now"] is None
    fitted.i2c.clock.cell_is_flat = False
    fitted.unplug()
    assert clock_of(fitted)["now"] is None
    fitted.client.set_clock(NEW_YEARS_EVE)
    assert clock_of(fitted)["module"] == "lost"  # so that the host can say so
    fitted.unplug()
    assert clock_of(fitted)["now"] - NEW_YEARS_EVE in (0, 1, 2)


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
@pytest.mark.parametrize(("cell_is_flat", "date"), [(False, "2028-01-02"), (True, None)])
def test_after_one_sync_a_later_sitting_has_its_true_date_or_none(
    fitted, rollbox, monkeypatch, cell_is_flat, date
):
    monkeypatch.setattr("time.time", lambda: NEW_YEARS_EVE + fitted.now / 1000)
    attach(monkeypatch, A=fitted.serial)
    assert rollbox("sync", "--json").json["new_games"] == 0
    fitted.i2c.clock.cell_is_flat = cell_is_flat
    switch_off_for(fitted, 36 * HOUR_MS)
    finish_game(fitted)
    switch_off_for(fitted, 100 * HOUR_MS)
    assert rollbox("sync", "--json").json["new_games"] == 1
    (game,) = rollbox("export", "--format", "json").json
    assert (game["played_at"] and game["played_at"][:10]) == date


def test_a_module_fitted_while_on_is_set_by_the_next_sync_even_on_a_jammed_bus(bench):
    bench.i2c.clock = DS3231()
    bench.i2c.hold_low()
    bench.client.set_clock(NEW_YEARS_EVE)
    bench.unplug()
    assert clock_of(bench)["module"] == "kept"


class Wires:
    """A bus with the modelled module alone on it, for the driver to run in this process."""

    def __init__(self):
        self.module, self.now_us = DS3231(), 0

    def write(self, address, header, body=b""):
        self.module.write(self.now_us, header + body)
        return address == DS3231.ADDRESS

    def read(self, address, count):
        return self.module.read(self.now_us, count)


@pytest.fixture
def driver(load_firmware):
    return load_firmware("board/ds3231.py")


def test_the_drivers_calendar_agrees_with_pythons_all_century(driver):
    wires, random = Wires(), Random(1)
    first = int(datetime(2000, 1, 1, tzinfo=UTC).timestamp())
    for day in [*range(1500), *range(1500, 36_524, 23), 36_523]:
        unix = first + day * 86_400 + random.randrange(86_400)
        driver.write(wires, unix)
        written = datetime.fromtimestamp(unix, UTC).strftime("%S%M%H%d%m%y")
        assert (wires.module.registers[:3] + wires.module.registers[4:7]).hex() == written
        wires.now_us += 86_400_000_000
        assert driver.read(wires) == unix + 86_400


@pytest.mark.parametrize("unix", [1, 946_684_799, 4_102_444_800, 0xFFFFFFFF])
def test_a_time_outside_the_modules_century_is_not_read_back_as_another(driver, unix):
    wires = Wires()
    driver.write(wires, NEW_YEARS_EVE)
    driver.write(wires, unix)
    assert driver.read(wires) == 0


@pytest.mark.parametrize(
    ("register", "value"),
    [
        pytest.param(0x0F, 0x80, id="stopped, with the time still in its registers"),
        pytest.param(0x07, 0x00, id="set by another project"),
        pytest.param(0x02, 0x71, id="twelve-hour"),
        pytest.param(0x05, 0x11, id="31 November"),
        pytest.param(0x05, 0x92, id="next century"),
        pytest.param(0x01, 0x7F, id="no digits"),
        pytest.param(0x06, 0xFF, id="no year"),
    ],
)
def test_what_rollbox_did_not_write_is_not_believed(driver, register, value):
    wires = Wires()
    driver.write(wires, NEW_YEARS_EVE)
    wires.module.registers[register] = value
    assert driver.read(wires) == 0


def test_time_and_play_go_on_where_the_picos_ticks_wrap(make_bench, tmp_path):
    main = tmp_path / "main.py"
    main.write_text(
        "import time\n"
        "ticks_ms = time.ticks_ms\n"
        "time.ticks_ms = lambda: (ticks_ms() - 2000) % 2**30\n"
        "from rollbox_device.entropy import Dice\n"
        "Dice.throw = lambda self, count: (1,) * count  # so that no throw ends the game\n"
        "from rollbox_device.start import run\n"
        "run()\n"
    )
    bench = make_bench(main=main)
    bench.power_on()
    bench.client.set_clock(NEW_YEARS_EVE)
    set_at, player = bench.now, Player(bench)
    player.throw()
    player.throw()
    player.sees("Throw 2")
    now = clock_of(bench)["now"]
    assert now == pytest.approx(NEW_YEARS_EVE + (bench.now - set_at) / 1000, abs=1)
