"""A first day on Windows, with the virtual device. No real port, drive or console is used."""

import hashlib
import json
import re
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest

from rollbox.install import slot

pytestmark = pytest.mark.windows

A_GAME_OR_MORE = "tap roll\nwait 1800\n" * 40
# As Notepad saves it.
PAPER_GAME = "\ufeffrules classic\r\nplayers Zoë, Bob\r\npoints 5000\r\npoints 400\r\n"

CTRL_C_BESIDE_A_BENCH = """
import os, signal, threading
from pathlib import Path
from rollbox.virtual.bench import Bench

pressed = threading.Event()
signal.signal(signal.SIGINT, lambda *details: pressed.set())
with Bench("cpython", Path("flash"), seed=1) as bench:
    bench.power_on()
    os.kill(0, signal.CTRL_C_EVENT)  # to every process of this console, as the keys do
    assert any(pressed.wait(0.1) for _ in range(600))
    threading.Event().wait(1)
    bench.tap()
    bench.wait(2000)
    Path("screen.txt").write_text(str([bench.resets, bench.client.crashes(), bench.screen()]))
"""
SHORTCUT_FROM_TWO_THREADS = """
from concurrent.futures import ThreadPoolExecutor
from rollbox.app.shortcut import add_shortcut

add_shortcut()
ThreadPoolExecutor().submit(add_shortcut).result()
"""
IN_A_CONSOLE_OF_ITS_OWN = """
import subprocess, sys
command = [sys.executable, "-c", input()]
sys.exit(subprocess.call(command, creationflags=subprocess.CREATE_NO_WINDOW))
"""


@contextmanager
def app_on(windows):
    """Yields a function that gets a page, as a browser that was opened at the app's address."""
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    with windows.started("python", "-m", "rollbox", "app", "--no-browser") as app:
        address = app.stdout.readline().strip()
        assert address, app.stderr.read()
        browser.open(address, timeout=120).close()
        yield lambda path: browser.open(urljoin(address, path), timeout=120)


def test_it_is_windows_and_has_all_that_the_wheel_asks_for_there(windows):
    assert windows.run("python", "-c", "import sys; print(sys.platform)").strip() == "win32"
    windows.run("python", "-m", "pip", "check")
    assert json.loads(windows.rollbox("devices", "--json")) == {"devices": []}


def test_play_sync_import_report_and_back_up(windows, tmp_path):
    assert windows.rollbox("play", "--script", "-", typed=A_GAME_OR_MORE + "screen\n")
    played = json.loads(windows.rollbox("sync", "--port", "sim", "--json"))["new_games"]
    assert played > 0

    (tmp_path / "paper.txt").write_bytes(PAPER_GAME.encode())
    assert json.loads(windows.rollbox("import", "paper.txt", "--json"))["new_games"] == 1
    games = json.loads(windows.rollbox("export", "--format", "json"))
    assert len(games) == played + 1
    assert {"Zoë": 5000, "Bob": 400} in [game["scores"] for game in games]
    assert "Zoë" in windows.rollbox("stats")
    windows.rollbox("report", "-o", "report.html")
    assert "Zoë" in (tmp_path / "report.html").read_text("utf-8")

    for again in ([], ["--force"]):
        windows.rollbox("backup", "backup.zip", "--port", "sim", *again)
    assert "parts/state" in zipfile.ZipFile(tmp_path / "backup.zip").namelist()


def test_two_commands_at_once_share_a_new_scorebook(windows, tmp_path):
    for name, won_with, lost_with in (("Ann", "5100", "450"), ("Cy", "5200", "600")):
        game = PAPER_GAME.replace("Bob", name).replace("5000", won_with).replace("400", lost_with)
        (tmp_path / f"{name}.txt").write_bytes(game.encode())
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda file: windows.rollbox("import", file), ["Ann.txt", "Cy.txt"]))
    assert len(json.loads(windows.rollbox("export", "--format", "json"))) == 2


def test_the_app_has_its_scripts_whatever_the_registry_says_and_lends_its_device(windows):
    for suffix in (".js", ".css"):
        windows.run("reg", "add", rf"HKCR\{suffix}", "/v", "Content Type", "/d", "text/plain", "/f")
    guess = "import mimetypes; print(mimetypes.guess_type('app.js')[0])"
    assert windows.run("python", "-c", guess).strip() == "text/plain"
    with app_on(windows) as get:
        page = get("/play").read().decode()
        files = re.findall(r'(?:src|href)="([^":]+\.(js|css))"', page)
        assert {(kind, get(file).headers.get_content_type()) for file, kind in files} == {
            ("js", "text/javascript"),
            ("css", "text/css"),
        }
        windows.rollbox("players", "add", "Zoë", "--port", "sim")
        assert any("Zoë" in get("/setup/players").read().decode() for _ in range(2000))
        assert [get(path).status for path in ("/table", "/scorebook", "/setup/upkeep")] == [200] * 3


def test_ctrl_c_does_not_reach_the_virtual_device(windows, tmp_path):
    script = f"exec({CTRL_C_BESIDE_A_BENCH!r})\n"
    windows.run("python", "-c", IN_A_CONSOLE_OF_ITS_OWN, typed=script)
    assert re.match(r"\[0, \[\], .*Dice: ", (tmp_path / "screen.txt").read_text())


def test_the_installer_compiles_the_same_firmware(windows):
    compile_it = (
        "import hashlib; from rollbox.install import slot; "
        "print(hashlib.sha256(slot.slot_files()['code.bin']).hexdigest())"
    )
    here = hashlib.sha256(slot.slot_files()["code.bin"]).hexdigest()
    assert windows.run("python", "-c", compile_it).strip() == here


def test_the_shortcut_is_on_the_desktop_and_in_the_start_menu(windows):
    windows.environment["ROLLBOX_HOME"] += ",0"  # Wine alone insists on a comma in an icon's path
    windows.run("python", "-c", SHORTCUT_FROM_TWO_THREADS)
    for place in ("Desktop", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"):
        (link,) = windows.prefix.glob(f"drive_c/users/*/{place}/Rollbox.lnk")
        assert "-m rollbox app".encode("utf-16-le") in link.read_bytes()
