"""A Pico for the installer's decisions: CPython runs its agent in a folder, and another folder is
its BOOTSEL drive. tests/chip has the real MicroPython."""

import hashlib
import json
import os
import shutil
import sys
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from rollbox.device import connect, discovery
from rollbox.device.client import Hello
from rollbox.install import firmware, installer, remote, slot, target
from rollbox.install.images import MODELS
from rollbox.install.survey import dotted
from rollbox_core import __version__, wire
from tests.support.downloads import download_site
from tests.support.uf2 import ANY_CHIP, RP2040, RP2350, make_uf2, mount_drive

OLD = {"code.bin": b"old" * 5000, "dropped.mpy": b"x"}
NEW = {"code.bin": bytes(range(256)) * 100, "rollbox_slot.mpy": b"M"}
ERRATUM_BLOCK = make_uf2(ANY_CHIP, 1, 0x10FFFF00)


def image_of(model):
    if model.chip == "RP2040":
        return make_uf2(RP2040, text=model.machine)
    return ERRATUM_BLOCK + make_uf2(RP2350, text=model.machine)


class FolderBoard:
    def __init__(self, home):
        self.folder, self._home = home / "board", home
        self.folder.mkdir()
        self.machine, self.version, self.mpy = MODELS["pico-w"].machine, (1, 25, 0), 6
        self.heap, self.free_blocks = 205_000, 100
        self.scripts_left = 1000
        self.starts = lambda firmware: True
        self.restarts = 0
        self.drive, self.flashed = None, []
        self.mounts, self.formats = True, False

    def ports(self):
        return [] if self.drive else [discovery.PicoPort("A", None)]

    def enter_bootsel(self):
        self.drive = mount_drive(self._home, self.machine[-6:])

    def let_time_pass(self, seconds):
        copy = self.drive and self.drive / "firmware.uf2"
        if copy and copy.exists():
            image = copy.read_bytes()
            (model,) = [model for model in MODELS.values() if model.machine.encode() in image]
            if self.formats or model.machine != self.machine:
                shutil.rmtree(self.folder)
                self.folder.mkdir()
            self.machine, self.version, self.mpy = model.machine, model.micropython, 6
            self.heap = 205_000
            shutil.rmtree(self.drive)
            self.drive, self.flashed = None, [*self.flashed, image]

    def run(self, port, scripts, then=""):
        assert not self.drive
        said = []
        agent = {}
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            patch.setattr(sys, "path", [])
            patch.setitem(sys.modules, "machine", SimpleNamespace(mem32=defaultdict(int)))
            patch.setattr(os, "uname", lambda: self, raising=False)
            patch.setattr(os, "statvfs", lambda _: (4096, 0, 212, self.free_blocks), raising=False)
            exec((slot.ON_BOARD / "agent.py").read_text(encoding="utf-8"), agent)
            agent["say"] = lambda **facts: said.append(json.loads(json.dumps(facts)))
            version = SimpleNamespace(version=(*self.version, ""), _mpy=0x1300 + self.mpy)
            agent["sys"] = SimpleNamespace(implementation=version)
            agent["gc"] = SimpleNamespace(mem_alloc=lambda: 9000, mem_free=lambda: self.heap - 9000)
            try:
                for script in scripts:
                    self.scripts_left -= 1
                    if self.scripts_left < 0:
                        raise remote.failure(port, "device disconnected")
                    exec(script, agent)
            finally:
                for file in agent["_writing"]:
                    file.close()
        if then == "bootloader" and self.mounts:
            self.enter_bootsel()
            raise remote.failure(port, "device disconnected")
        return iter(said)

    def start(self, port):
        self.restarts += 1
        hello = Hello(wire.API_LEVEL, __version__, "ab", self.machine, dotted(self.version))
        return hello if self.starts(self.firmware()) else None

    def files(self, under=""):
        folder = self.folder / under
        paths = [path for path in folder.rglob("*") if path.is_file()]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    def firmware(self):
        """What would run at power-up: a slot's files, or somebody else's main.py."""
        files = self.files()
        if files.get("main.py") != slot.loader():
            return files.get("main.py")
        return self.files(files[slot.POINTER].decode())

    def put(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(content)

    def put_old_rollbox(self):
        self.put({f"slot_a/{name}": content for name, content in OLD.items()})
        self.put({"slot_b/older.mpy": b"?", "data/log": b"scores"})
        self.put({slot.POINTER: b"slot_a", "main.py": slot.loader()})


@contextmanager
def folder_board(tmp_path, monkeypatch):
    """The only board attached, on port A, with its `site` serving small images that are pinned."""

    def no_app(port, stream):
        raise discovery.Unavailable("no-app", "the firmware does not run in a folder.")

    board = FolderBoard(tmp_path)
    monkeypatch.setattr(discovery, "pico_ports", board.ports)
    monkeypatch.setattr(discovery, "open_port", lambda port: SimpleNamespace(close=lambda: None))
    monkeypatch.setattr(connect, "_greet", no_app)
    monkeypatch.setattr(installer, "sync_afterwards", lambda connect: None)
    monkeypatch.setattr(installer.repl, "restart", board.start)
    monkeypatch.setattr(firmware, "_start", board.start)
    monkeypatch.setattr(remote, "run", board.run)
    monkeypatch.setattr(slot, "slot_files", lambda: NEW)
    monkeypatch.setattr(target, "sleep", board.let_time_pass)
    for word, model in MODELS.items():
        sha256 = hashlib.sha256(image_of(model)).hexdigest()
        monkeypatch.setitem(MODELS, word, replace(model, sha256=sha256))
    images = {model.image: image_of(model) for model in MODELS.values()}
    with download_site(monkeypatch, images) as board.site:
        yield board
