"""Each state of the connection: what leads to it, what a page says, and what leads out of it."""

import errno
import sys

import pytest
import serial

from rollbox.app import connection
from rollbox.app.status import State
from rollbox.device import discovery, repl
from rollbox.device.sharing import borrowed_from_app
from tests.support.app import until

OTHER_API = """
from rollbox_core import wire
wire.API_LEVEL += {}
from rollbox_device.start import run
run()
"""
ANOTHER_PROGRAM = "import time\nwhile True: time.sleep_ms(100)"


def says(app, state, words):
    app.await_state(state)
    until(lambda: words in app.get("/table").text)
    assert "<code>rollbox" not in app.get("/table").text.partition('data-live="status"')[2]


def test_the_virtual_device_is_switched_off_lent_and_replaced(start_app, idle_app, desk):
    says(idle_app, "connecting", "Connecting…")
    app = start_app()
    app.post("/power/off")
    says(app, "off", "It remembers the game")
    app.post("/power/on")
    says(app, "ready", "Virtual Rollbox")
    with borrowed_from_app():
        says(app, "lent", "Another Rollbox command is using the device")
    says(app, "ready", "Virtual Rollbox")

    board = desk.plug_in(desk.board())
    says(app, "ready", "Rollbox plugged in")
    with app.parts.connection.port_closed():
        says(app, "installing", "Installing…")
    says(app, "ready", "Rollbox plugged in")
    desk.pull_out(board)
    says(app, "unplugged", "Plug it back in")
    app.post("/use", port="sim")
    says(app, "ready", "Virtual Rollbox")


def test_a_board_that_hangs_is_not_offered_the_installer(desk, start_app, monkeypatch):
    monkeypatch.setattr(connection, "_WATCH_SECONDS", 0.1)
    board = desk.plug_in(desk.board())
    app = start_app()
    until(lambda: "Press Roll" in app.get("/table").text)
    with monkeypatch.context() as hurried:
        hurried.setenv("ROLLBOX_TIMEOUT_SCALE", "0.1")
        board.host_reading = False  # nothing comes out of it
        says(app, "hung", "has stopped answering")
        assert "Install" not in app.get("/table").text
    desk.pull_out(board)
    says(app, "unplugged", "Plug it back in")
    board.host_reading = True
    desk.plug_in(board)
    says(app, "ready", "Rollbox plugged in")


@pytest.mark.parametrize(
    ("code", "state", "fix"),
    [
        (errno.EBUSY, "busy", "Another program is using"),
        (errno.EACCES, "denied", "70-rollbox.rules" if sys.platform == "linux" else "access to it"),
        (errno.EIO, "unreachable", "plug it in again"),
    ],
)
def test_a_port_that_will_not_open_shows_its_fix_and_is_tried_again(
    desk, start_app, monkeypatch, code, state, fix
):
    def refuse(*arguments, **named):
        raise serial.SerialException(code, "no")

    desk.plug_in(desk.board())
    with monkeypatch.context() as broken:
        broken.setattr(discovery.serial, "serial_for_url", refuse)
        app = start_app(state)
        says(app, state, fix)
    app.await_state("ready")


@pytest.mark.parametrize(
    ("state", "main", "fix"),
    [
        ("silent", ANOTHER_PROGRAM, "does not answer"),
        ("no_app", ANOTHER_PROGRAM, "not a Rollbox yet"),
        ("stopped", ANOTHER_PROGRAM, "Repair it"),
        ("too_old", OTHER_API.format(-1), "Update it"),
        ("too_new", OTHER_API.format(1), "newer than the app"),
    ],
    ids=lambda value: value if value.upper() in State.__members__ else "",
)
def test_a_board_that_cannot_be_used_shows_its_fix(desk, start_app, monkeypatch, state, main, fix):
    with monkeypatch.context() as broken:
        if main == ANOTHER_PROGRAM:  # the bench's prompt runs nothing, so its answers are given
            broken.setenv("ROLLBOX_TIMEOUT_SCALE", "0.05")
            broken.setattr(repl, "is_at_prompt", lambda stream: state != "silent")
            broken.setattr(repl, "lacks_loader", lambda stream: state == "no_app")
            broken.setattr(repl, "restart", lambda stream: None)
        board = desk.plug_in(desk.board(main=main))
        app = start_app(state)
        says(app, state, fix)
    desk.pull_out(board)
    says(app, "unplugged", "Use the virtual Rollbox")
    desk.plug_in(desk.board())
    says(app, "ready", "Rollbox plugged in")
