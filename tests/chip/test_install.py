"""`rollbox install` through the real mpremote, against the real MicroPython."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from threading import Event

import pytest

from rollbox.backup.transfer import take_backup
from rollbox.base import paths
from rollbox.install import firmware, slot
from rollbox.virtual.chip import filesystem
from rollbox.virtual.chip.flash import Flash
from rollbox.virtual.engine import Erase
from rollbox_core import __version__

pytestmark = pytest.mark.chip

OLD_VERSION = "0.0.0"
WATCHFUL_PROGRAM = b"""
import machine, time
watchdog = machine.WDT(timeout=2000)
while True:
    watchdog.feed()
    time.sleep_ms(100)
"""


@pytest.fixture
def firmware_with(tmp_path):
    """The files of a slot that holds today's firmware but for one module."""

    def build(name, text):
        (tmp_path / "changed.py").write_text(text, encoding="utf-8")
        changed = slot.compile_module(tmp_path / "changed.py", name)
        return slot.pack({**slot.compiled_firmware(), name: changed})

    return build


@pytest.fixture
def old_firmware(firmware_with):
    name = "rollbox_core/__init__.py"
    text = (paths.firmware_dir() / name).read_text(encoding="utf-8")
    older = firmware_with(name, text.replace(__version__, OLD_VERSION))
    return older | {slot.VERSION_FILE: OLD_VERSION.encode()}


@pytest.fixture
def old_rollbox(start_chip, old_firmware):
    """An older Rollbox, two throws into a game, with a still older firmware in its idle slot."""
    files = {f"{name}/{file}": data for name in slot.SLOTS for file, data in old_firmware.items()}
    bench = start_chip(slot.installed_files() | files)
    for _ in range(2):
        bench.tap()
        bench.wait(2000)
    return bench


def under(folder, files):
    return {
        path.removeprefix(f"{folder}/"): data
        for path, data in files.items()
        if path.startswith(f"{folder}/")
    }


def would_run(files):
    if files["main.py"] != slot.loader():
        return files["main.py"]
    return under(files[slot.POINTER].decode(), files)


def after_every_power_cut(image, operations):
    """The flash as a cut in the middle of each operation would leave it, and one just after."""
    flash = Flash(image, Random(1))
    for number, operation in enumerate(operations):
        torn = Flash(flash.image, Random(number))
        torn.perform(operation)
        torn.cut_power((operation.start_us + operation.end_us) // 2)
        yield torn.image
        flash.perform(operation)
        yield flash.image


def install_and_record(bench, rollbox, *options):
    """Install; returns the outcome, the flash as it was, and all that was done to it."""
    flash = bench.engine.flash
    image, done = bytes(flash.image), len(flash.operations)
    with bench.serve() as url:
        outcome = rollbox("install", "--port", url, "--json", *options)
    return outcome, image, flash.operations[done:]


def test_an_update_cut_at_any_flash_operation_leaves_old_or_new(
    old_rollbox, old_firmware, rollbox, start_chip, tmp_path
):
    screen = old_rollbox.screen()
    assert old_rollbox.client.hello().version == OLD_VERSION
    take_backup(old_rollbox.client, lambda done, total: None)  # so the installer's writes nothing
    outcome, image, operations = install_and_record(old_rollbox, rollbox)
    assert (outcome.json["changed"], outcome.json["version"]) == (True, __version__)

    scores = under("data", filesystem.files_in(image))
    assert scores and len(operations) > 100
    last_image_that_runs = {}
    for cut in after_every_power_cut(image, operations):
        files = filesystem.files_in(cut)
        assert under("data", files) == scores
        assert would_run(files) in (old_firmware, slot.slot_files())
        version = OLD_VERSION if would_run(files) == old_firmware else __version__
        last_image_that_runs[version] = bytes(cut)

    assert len(last_image_that_runs) == 2
    for version, cut in last_image_that_runs.items():
        (tmp_path / version).mkdir()
        filesystem.image_path(tmp_path / version).write_bytes(cut)
        bench = start_chip(name=version)
        assert bench.client.hello().version == version
        assert bench.screen() == screen


def test_a_strangers_program_is_kept_whole_at_every_moment(start_chip, rollbox):
    bench = start_chip({"main.py": WATCHFUL_PROGRAM, "json.py": b"raise SystemExit"})
    with bench.serve() as url:
        assert "is not running Rollbox" in rollbox("sync", "--port", url).error
        assert "Add --yes" in rollbox("install", "--port", url).error
    bench.wait(3000)
    assert bench.engine.flash.operations == []

    outcome, image, operations = install_and_record(bench, rollbox, "--yes")
    assert outcome.json["backup"] == "main.py.backup"
    assert bench.resets == 0
    for cut in after_every_power_cut(image, operations):
        files = filesystem.files_in(cut)
        if would_run(files) != WATCHFUL_PROGRAM:
            assert would_run(files) == slot.slot_files()
            assert files["main.py.backup"] == WATCHFUL_PROGRAM
    assert would_run(files) == slot.slot_files()


def test_after_the_cable_is_pulled_mid_copy_a_second_try_succeeds(old_rollbox, rollbox):
    copying, erases = Event(), count()  # the backup before the copy takes a few
    old_rollbox.watchers.append(
        lambda event: isinstance(event, Erase) and next(erases) > 20 and copying.set()
    )
    with ThreadPoolExecutor(1) as thread:
        with old_rollbox.serve() as url:
            attempt = thread.submit(rollbox, "install", "--port", url)
            assert copying.wait(timeout=120)
        assert "Check the cable, then install again" in attempt.result().err
    old_rollbox.unplug()
    assert old_rollbox.client.hello().version == OLD_VERSION
    with old_rollbox.serve() as url:
        assert rollbox("install", "--port", url, "--json").json["version"] == __version__


def test_a_flash_that_corrupts_is_caught_by_reading_back(old_rollbox, rollbox):
    old_rollbox.flash_corrupts = True
    with old_rollbox.serve() as url:
        assert "did not keep what was written" in rollbox("install", "--port", url).err
    assert old_rollbox.client.hello().version == OLD_VERSION


def test_firmware_that_does_not_start_is_rolled_back(start_chip, rollbox, monkeypatch):
    bench = start_chip()
    monkeypatch.setenv("ROLLBOX_TIMEOUT_SCALE", "2")  # the dead firmware is waited for in full
    monkeypatch.setattr(firmware, "START_SECONDS", 3)
    monkeypatch.setattr(slot, "slot_files", lambda: slot.pack({}))
    with bench.serve() as url:
        assert "the old one is running again" in rollbox("install", "--port", url).err
    assert bench.client.hello().version == __version__
