import errno
import os
import sys

import pytest
from serial import SerialException

from rollbox.base.errors import RollboxError
from rollbox.device import discovery
from rollbox.device.connect import connect
from rollbox_core import __version__, wire
from tests.support.ports import attach

pytestmark = pytest.mark.parametrize("engine", ["cpython"], indirect=True)

BUSY = SerialException(errno.EBUSY, "could not open port: Device or resource busy")
BUSY_ON_WINDOWS = SerialException("could not open port 'A': PermissionError(13, 'denied', None, 5)")
DENIED = SerialException(errno.EACCES, "could not open port: Permission denied")


@pytest.fixture
def start(make_bench, tmp_path):
    """Starts a Rollbox, or a board that runs `program` instead."""

    def started(program=None):
        main = tmp_path / "main.py" if program else None
        if main:
            main.write_text(program, encoding="utf-8")
        bench = make_bench(main=main)
        bench.power_on()
        return bench

    return started


@pytest.fixture
def stranger(start):
    return start("import time\nwhile True:\n    print('21.5 C')\n    time.sleep_ms(20)")


def refusal(port=None):
    with pytest.raises(RollboxError) as refused, connect(port):
        pass
    assert "\n" not in str(refused.value) and "`rollbox" not in str(refused.value)
    return refused.value.for_terminal()


def test_the_one_rollbox_is_found_among_other_boards(monkeypatch, bench, stranger):
    attach(monkeypatch, A=stranger.serial, B=BUSY, C=bench.serial)
    with connect(None) as client:
        assert client.hello().id == bench.client.hello().id


def test_none_found_suggests_the_cable_and_the_virtual_device(monkeypatch, engine):
    attach(monkeypatch)
    message = refusal()
    assert "no Rollbox found" in message and "cable" in message and "--port sim" in message


def test_two_rollboxes_need_a_choice(monkeypatch, start):
    first, second = start(), start()
    attach(monkeypatch, A=first.serial, B=second.serial)
    assert refusal() == "several Rollboxes are attached (A, B). Choose with --port."
    with connect("B") as client:
        assert client.hello().id == second.client.hello().id != first.client.hello().id


def test_a_chatty_stranger_is_named_and_left_running(monkeypatch, stranger):
    attach(monkeypatch, A=stranger.serial)
    message = refusal()
    assert message.startswith("the board on A is not running Rollbox, or has hung.")
    assert message.endswith("If not, run `rollbox install`.")
    stranger.serial.reset_input_buffer()
    assert stranger.serial.read(6) == b"21.5 C"


@pytest.mark.parametrize("error", [BUSY, BUSY_ON_WINDOWS])
def test_a_port_that_will_not_open_matters_more_than_a_stranger(monkeypatch, stranger, error):
    attach(monkeypatch, A=stranger.serial, B=error)
    assert refusal().startswith("B is busy. Close the program")


def test_windows_error_31_asks_for_a_replug(monkeypatch, engine):
    cause = "PermissionError(13, 'Ein Gerät funktioniert nicht.', None, 31)"
    attach(monkeypatch, A=SerialException(f"Cannot configure port. Original message: {cause}"))
    assert refusal() == "A is not working. Unplug the board, plug it in and try again."


def test_permission_denied_names_the_udev_rule(monkeypatch, engine):
    monkeypatch.setattr(sys, "platform", "linux")
    attach(monkeypatch, A=DENIED)
    assert f'permission denied for A. Run `sudo cp "{discovery.UDEV_RULE}"' in refusal()
    rule = discovery.UDEV_RULE.read_text(encoding="utf-8").splitlines()[-1]
    assert all(f'"{number:04x}"' in rule for number in discovery.PICO_USB_ID)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_real_port_is_busy_while_another_program_has_it(engine):
    ours, theirs = os.openpty()
    name = os.ttyname(theirs)
    holder = discovery.open_port(name)
    try:
        assert refusal(name).startswith(f"{name} is busy")
    finally:
        holder.close()
        os.close(ours)
        os.close(theirs)


def test_a_port_that_does_not_exist(tmp_path, engine):
    assert refusal(str(tmp_path / "ttyACM9")).startswith(f"cannot open {tmp_path / 'ttyACM9'}: ")
    assert refusal("sockit://board").startswith("cannot open sockit://board: invalid URL")


def test_a_stopped_app_is_listed_as_such_and_restarted_on_use(monkeypatch, bench, rollbox, capsys):
    attach(monkeypatch, A=bench.serial)
    screen = bench.screen()
    bench.serial.write(b"\x03")
    bench.wait(100)
    assert rollbox("devices", "--json").json["devices"][0]["state"] == "stopped"
    assert bench.resets == 0
    with connect(None) as client:
        assert client.screen() == screen
    assert capsys.readouterr().err == "The app on A was stopped at the REPL. Restarting it.\n"


def test_an_app_that_will_not_start_is_not_restarted_for_ever(monkeypatch, start):
    broken = start("raise ValueError")
    attach(monkeypatch, A=broken.serial)
    assert refusal() == (
        "the app on A does not start. Installing it again repairs it. Run `rollbox install`."
    )
    assert broken.resets == 1


@pytest.mark.parametrize(("ahead", "fix"), [(1, "`rollbox install`"), (-1, "Update this tool")])
def test_a_protocol_mismatch_says_which_side_to_update(monkeypatch, bench, ahead, fix):
    attach(monkeypatch, A=bench.serial)
    monkeypatch.setattr(wire, "API_LEVEL", wire.API_LEVEL + ahead)
    assert fix in refusal()
    with connect(None, any_version=True) as client:
        assert client.hello().version == __version__


def test_devices_lists_every_pico_with_its_state(monkeypatch, bench, stranger, rollbox):
    attach(monkeypatch, A=bench.serial, B=stranger.serial, C=DENIED)
    ready, *others = rollbox("devices", "--json").json["devices"]
    assert (ready["port"], ready["state"], ready["problem"]) == ("A", "ready", None)
    assert (ready["id"], ready["version"]) == (bench.client.hello().id, __version__)
    assert [(row["port"], row["state"]) for row in others] == [("B", "no-app"), ("C", "denied")]
    table = rollbox("devices")
    assert [line.split()[0] for line in table.out.splitlines()] == ["Port", "A", "B", "C"]
    assert len(table.err.splitlines()) == 2


def test_devices_with_none_attached_is_an_empty_list(monkeypatch, rollbox, engine):
    attach(monkeypatch)
    assert rollbox("devices", "--json").json == {"devices": []}
    assert "no Rollbox found" in rollbox("devices").err
