"""The Install button, a restore that is cut at its end, and the desktop shortcut."""

import configparser
import html
import shlex
import subprocess
import sys
from io import BytesIO
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image

from rollbox.app import jobs
from rollbox.app.server import serving
from rollbox.device.client import Client
from rollbox.install import slot
from rollbox.install.images import MODELS
from rollbox_core import __version__
from tests.support.app import until
from tests.support.folder_board import NEW, folder_board, image_of
from tests.support.link import say_yes, stored_moves

THREE_GAMES = Path(__file__).parents[2] / "samples" / "backup-1.zip"


@pytest.fixture
def board(idle_app, tmp_path, monkeypatch):
    with folder_board(tmp_path, monkeypatch) as board:
        board.enter_bootsel()
        yield board
    idle_app.parts.virtual.switch_off()


def question(app, about):
    def asked():
        found = app.parts.jobs.latest.question
        return found and about in found.text and found.text

    text = until(asked)
    assert text in html.unescape(app.get("/setup/job").text)
    return text


def test_one_button_takes_a_blank_pico_to_a_rollbox(board, idle_app):
    assert "ready to become a Rollbox" in idle_app.get("/setup/upkeep").text
    board.put({"main.py": b"blink()"})
    idle_app.post("/setup/upkeep", do="install")
    which = question(idle_app, "silver box")
    idle_app.post("/setup/job", do="reply", asked=which, answer="pico2")  # not one that was offered
    idle_app.post("/setup/job", do="reply", asked=which, answer="pico-w")
    replace = question(idle_app, "main.py of its own")
    idle_app.post(
        "/setup/job", do="reply", asked=which, answer="no"
    )  # from a page that is out of date
    idle_app.post("/setup/job", do="reply", asked=replace, answer="yes")
    assert "is now installed" in idle_app.job_result().result
    assert (board.flashed, board.firmware()) == ([image_of(MODELS["pico-w"])], NEW)


@pytest.mark.browser
def test_the_question_appears_on_the_jobs_page_and_is_answered_there(board, browser):
    with serving(None, 0) as address, browser.new_context(base_url=address) as context:
        tab = context.new_page()
        tab.goto(address)
        tab.goto("/setup/upkeep")
        tab.get_by_role("button", name="Install Rollbox").dblclick()
        tab.get_by_role("button", name="A silver box: it is a Pico W").dblclick()
        tab.get_by_text("is now installed").wait_for()
        assert tab.locator(".refused").count() == 0
    assert board.flashed == [image_of(MODELS["pico-w"])]


def test_a_chosen_file_takes_the_place_of_the_download(board, idle_app):
    idle_app.post("/setup/upkeep", do="install", uf2=(BytesIO(image_of(MODELS["pico"])), "a.uf2"))
    idle_app.post(
        "/setup/job", do="reply", asked=question(idle_app, "a.uf2 is for a Pico."), answer="yes"
    )
    assert not idle_app.job_result().failed
    assert (board.site.asked, board.files()) == ([], slot.installed_files())


def test_a_question_that_nobody_answers_ends_the_job(board, idle_app, monkeypatch):
    monkeypatch.setattr(jobs, "ANSWER_SECONDS", 0.01)
    idle_app.post("/setup/upkeep", do="install")
    job = idle_app.job_result()
    assert (job.failed, job.question, board.flashed) == (True, None, [])


@pytest.mark.parametrize("arrived", [False, True])
def test_after_a_cut_at_the_last_request_the_replug_says_how_the_restore_ended(
    desk, start_app, monkeypatch, arrived
):
    board = desk.plug_in(desk.board())
    app, request = start_app(), Client.request

    def cut(client, command, **arguments):
        if command == "replace.commit":
            if arrived:
                request(client, command, **arguments)
            desk.pull_out(board)
        return request(client, command, **arguments)

    monkeypatch.setattr(Client, "request", cut)
    app.post("/setup/upkeep", do="restore", backup=(BytesIO(THREE_GAMES.read_bytes()), "b.zip"))
    until(lambda: "hold Roll" in app.get("/setup/job").text)
    say_yes(board)
    until(lambda: "Plug the board in again" in app.get("/setup/job").text)
    assert app.parts.jobs.latest.result is None
    desk.plug_in(board)
    job = app.job_result()
    assert (job.failed, "did not happen" in job.result) == (not arrived, not arrived)
    assert len(stored_moves()) == 3 * arrived


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would reach the real desktop")
def test_the_shortcut_starts_this_rollbox_with_this_data_folder(idle_app, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLBOX_HOME", str(home := tmp_path / "Gran's $5 100%"))
    (tmp_path / "my tools").symlink_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "my tools" / "bin" / "python"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SUDO_USER", raising=False)
    for _ in range(2):
        assert "now on the desktop" in idle_app.post("/setup/upkeep", do="shortcut").text
    for folder in ("Desktop", ".local/share/applications"):
        (file,) = (tmp_path / folder).iterdir()
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(file)
    *program, command, option, folder = shlex.split(entry["Desktop Entry"]["Exec"] % ())
    assert (command, option, folder) == ("app", "--home", str(home))
    assert __version__ in subprocess.check_output([*program, "--version"], text=True)
    assert Image.open(entry["Desktop Entry"]["Icon"]).size == (256, 256)


def test_a_jobs_page_from_before_a_restart_is_told_that_it_has_ended(idle_app):
    with idle_app.http.get("/news?topic=job") as stream:
        _, first = islice(stream.response, 2)
    assert b"Nothing is under way" in first
