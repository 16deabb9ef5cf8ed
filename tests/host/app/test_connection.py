"""Finding a device, syncing it, sharing it and losing it."""

import subprocess
import sys
from io import BytesIO

import pytest

from rollbox.app import connection, syncing
from rollbox.device import sharing
from rollbox.device.client import Client
from rollbox.scorebook.store import FILE_NAME, Scorebook
from tests.support.app import until
from tests.support.link import say_yes

WON = "rules classic; players Ann, Bob; points 5000; points 400"


def stored():
    with Scorebook.open() as book:
        return book.count()


def test_a_board_takes_over_from_the_virtual_device_and_is_synced(app, desk):
    assert app.get("/").request.path == "/play"
    desk.plug_in(desk.board(WON))
    until(lambda: stored() == 1 and "Ann</bdi> wins" in app.get("/table").text)
    assert app.get("/").request.path == "/table"
    assert not app.parts.virtual.on


def test_what_was_typed_for_one_board_is_kept_and_reaches_no_other(desk, start_app):
    first = desk.plug_in(desk.board())
    app = start_app()
    form = {"do": "add", "names": "Ann, <b>", "device": app.parts.connection.status.hello.id}
    desk.pull_out(first)
    app.await_state("unplugged")
    reply = app.post("/setup/players", **form)
    assert reply.status_code == 422
    assert 'value="Ann, &lt;b&gt;"' in reply.text
    assert "Plug it back in" in reply.text
    assert f'name="device" value="{form["device"]}"' in reply.text

    second = desk.plug_in(desk.board())
    app.await_state("ready")
    assert "Another Rollbox is connected now" in app.post("/setup/players", **form).text
    desk.pull_out(second)
    desk.plug_in(first)
    until(lambda: "Added Ann, &lt;b&gt;" in app.post("/setup/players", **form).text)
    assert second.client.players() == []


def test_a_command_borrows_the_device_and_the_app_carries_on(app, rollbox):
    assert rollbox("players", "add", "Ann", "--port", "sim").out == "Ann\n"
    app.await_state("ready")
    assert "Remove Ann" in app.get("/setup/players").text


def test_the_virtual_device_remembers_and_lets_go_of_its_flash_when_off(app, rollbox, tmp_path):
    (tmp_path / "script").write_text("screen")
    app.post("/setup/players", do="add", names="Ann")
    assert "in `rollbox app`" in rollbox("play", "--script", tmp_path / "script").error
    app.post("/power/off")
    app.await_state("off")
    assert "Drop Dead" in rollbox("play", "--script", tmp_path / "script").out
    app.post("/power/on")
    until(lambda: "Remove Ann" in app.get("/setup/players").text)


def test_a_backup_is_saved_and_restored_after_a_yes_on_the_device(desk, start_app):
    board = desk.plug_in(desk.board())
    app = start_app()
    app.post("/setup/players", do="add", names="Ann")
    backup = app.post("/setup/upkeep", do="backup").data
    app.post("/setup/players", do="remove", name="Ann")

    refusal = app.post("/setup/upkeep", do="restore", backup=(BytesIO(backup[:99]), "a b.zip"))
    assert "&#39;a b.zip&#39; is damaged" in refusal.text
    app.post("/setup/upkeep", do="restore", backup=(BytesIO(backup), "backup.zip"))
    until(lambda: "hold Roll" in app.get("/setup/job").text)
    assert "still under way" in app.post("/setup/upkeep", do="install").text
    say_yes(board)
    assert not app.job_result().failed
    assert "Remove Ann" in app.get("/setup/players").text


def pull_out_before(method, board, desk, monkeypatch):
    """The power goes too, once, as the app is about to make this request."""
    real = getattr(Client, method)

    def pulled(client, *arguments, **named):
        monkeypatch.setattr(Client, method, real)
        desk.pull_out(board)
        board.unplug()
        return real(client, *arguments, **named)

    monkeypatch.setattr(Client, method, pulled)


@pytest.mark.parametrize("method", ["hello", "read_archive", "acknowledge", "watch_game"])
def test_a_cable_pulled_in_a_sync_loses_and_doubles_nothing(desk, start_app, monkeypatch, method):
    board = desk.plug_in(desk.board(WON))
    pull_out_before(method, board, desk, monkeypatch)
    app = start_app("unplugged")
    desk.plug_in(board)
    until(lambda: "Ann</bdi> wins" in app.get("/table").text)
    with app.parts.connection.client() as client:
        assert (stored(), client.archive_summary().unsynced) == (1, 0)


def test_a_cable_pulled_in_a_restore_changes_nothing(desk, start_app, monkeypatch):
    board = desk.plug_in(desk.board())
    app = start_app()
    backup = app.post("/setup/upkeep", do="backup").data
    app.post("/setup/players", do="add", names="Ann")
    pull_out_before("write_restore", board, desk, monkeypatch)
    app.post("/setup/upkeep", do="restore", backup=(BytesIO(backup), "backup.zip"))
    until(lambda: "hold Roll" in app.get("/setup/job").text)
    say_yes(board)
    assert "Check the cable" in app.job_result().result
    desk.plug_in(board)
    until(lambda: "Remove Ann" in app.get("/setup/players").text)


def test_a_command_names_the_app_while_a_job_has_the_device(app, rollbox, monkeypatch):
    monkeypatch.setattr(sharing, "PATIENCE_SECONDS", 0.05)
    with app.parts.connection.client():
        assert "`rollbox app` holds the port" in rollbox("sync", "--port", "sim").error
        assert rollbox("stats").code == 0


def test_a_sync_that_fails_says_why_and_is_tried_again(desk, start_app, home, monkeypatch):
    monkeypatch.setattr(syncing, "RETRY_SECONDS", 0.1)
    monkeypatch.setattr(connection, "_WATCH_SECONDS", 0.2)
    home.mkdir(exist_ok=True)
    (home / FILE_NAME).write_text("not a database")
    desk.plug_in(desk.board(WON))
    app = start_app()
    until(lambda: "safe on the Rollbox, but could not be copied" in app.get("/table").text)
    assert "Move it away" in app.get("/scorebook").text
    (home / FILE_NAME).unlink()
    until(lambda: "New in the scorebook" in app.get("/table").text)


def test_other_commands_load_nothing_of_the_app():
    loaded = "import sys, rollbox.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", loaded], text=True).split()
    assert "rollbox.cli.commands.app" in modules
    assert not {"rollbox.app", "flask", "waitress", "jinja2"} & set(modules)
