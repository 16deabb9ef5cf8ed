import json
import os
import subprocess
from pathlib import Path

import pytest

from rollbox_device.storage import Store

PROJECT = Path(__file__).parents[3]
RIG = PROJECT / "rig" / "on_device" / "storage"


@pytest.fixture(autouse=True)
def flash(tmp_path, monkeypatch):
    """An empty folder in place of a Pico's flash."""
    folder = tmp_path / "flash"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("os.statvfs", lambda _: (4096, 4096, 352, 250), raising=False)
    return folder


@pytest.fixture
def power_on():
    def open_store(now=None, root="data"):
        return Store(root, lambda: now)

    return open_store


@pytest.fixture
def store(power_on):
    return power_on()


@pytest.fixture
def contents(flash):
    return lambda: {path: path.read_bytes() for path in flash.rglob("*") if path.is_file()}


@pytest.fixture
def on_micropython(micropython):
    """Run a script on MicroPython. Gives the JSON that it prints, or its text if it fails."""

    def run(script, *arguments, heap="8M"):
        command = [micropython, "-X", f"heapsize={heap}", PROJECT / script, *map(str, arguments)]
        path = os.environ | {"MICROPYPATH": f".frozen:{RIG}"}
        done = subprocess.run(
            command, env=path, capture_output=True, encoding="utf-8", timeout=3600
        )
        return done.stdout + done.stderr if done.returncode else json.loads(done.stdout)

    return run
