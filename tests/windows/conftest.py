"""Windows CPython under Wine, with today's wheel installed: `make test-windows` sets it up."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[2] / ".tools" / "windows"
PATIENCE_SECONDS = 600


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, prefix):
        python = TOOLS / "python"
        self.prefix, self.folder = prefix, prefix.parent
        self.environment = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # NumPy needs Microsoft's C library. Nothing needs .NET or a browser, nor Linux's menu.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": f"{on_drive_z(python)};{on_drive_z(python / 'Library' / 'bin')}",
            "PYTHONPATH": on_drive_z(Path(__file__).with_name("site")),
            "HOME": str(prefix.parent),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "ROLLBOX_SIM_SEED": "1",
            "ROLLBOX_TIMEOUT_SCALE": "20",
            "ROLLBOX_DOWNLOADS": "file:///C:/no-downloads",
        }

    @contextmanager
    def started(self, *command):
        """Its streams are pipes, for Python under Wine cannot start on a file."""
        with subprocess.Popen(
            ["wine", *command],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *command, typed=""):
        """What it prints. It must succeed."""
        with self.started(*command) as process:
            out, err = process.communicate(typed, PATIENCE_SECONDS)
        assert process.returncode == 0, out + err
        return out

    def rollbox(self, *arguments, typed=""):
        return self.run("python", "-m", "rollbox", *arguments, typed=typed)


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    windows = Windows(tmp_path_factory.mktemp("windows") / "prefix")

    def tool(*command):  # no pipes, which the services that Wine starts would keep open
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.run(command, env=windows.environment, timeout=PATIENCE_SECONDS, **quiet)

    windows.prefix.mkdir()
    tool("wineserver", "--persistent=600").check_returncode()
    try:
        tool("wine", "winecfg", "/v", "win10").check_returncode()
        yield windows
    finally:
        tool("wineserver", "--kill")  # that of this prefix alone


@pytest.fixture
def windows(machine, tmp_path, monkeypatch):
    """With a new data folder, whose path has a space and an accent, as a user's may."""
    monkeypatch.setattr(machine, "folder", tmp_path)
    monkeypatch.setitem(machine.environment, "ROLLBOX_HOME", on_drive_z(tmp_path / "Zoë B"))
    return machine
