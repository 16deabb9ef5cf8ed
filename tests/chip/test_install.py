"""`rollbox install` through the real mpremote, against the real MicroPython."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest

from rollbox.base import paths
from rollbox.install import installer, slot
from rollbox.virtual.chip import filesystem
from rollbox.virtual.chip.engine import PICO_W_HEAP
from rollbox.virtual.chip.flash import Flash
from rollbox.virtual.engine import Erase
from rollbox_core import __version__
from tests.support.ports import attach
from tests.support.released import released_data, released_firmware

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


def test_a_board_on_the_first_release_is_updated_and_keeps_all_that_it_held(
    start_chip, rollbox, monkeypatch
):
    def held(client):
        rules = client.request("rules.list", index=0)["sets"]
        dice = [line for line in client.screen() if line.startswith("Dice: ")]
        return client.players(), client.crashes(), len(rules), dice

    files = released_firmware() | released_data()
    bench = start_chip(files, heap_bytes=PICO_W_HEAP, image="pico-w-1.28")
    assert bench.client.hello().version == "1.0.0"
    settings, before = bench.client.settings(), held(bench.client)
    assert before == (["Ann", "Bob", "Zoë"], ["ValueError: a sample"], 1, ["Dice: 5 3 3 4 1"])

    with bench.serve() as url:
        assert rollbox("install", "--port", url, "--json").json["version"] == __version__
    bench.unplug()
    assert held(bench.client) == before
    assert bench.client.settings().items() >= settings.items()
    attach(monkeypatch, A=bench.serial)
    assert rollbox("sync", "--json").json["new_games"] == 12
    games = rollbox("export", "--format", "json").json
    assert sum(sum(game["scores"].values()) for game in games) == 46_149
    assert [rules.name for rules in bench.client.rule_sets()] == ["Chez Zoë"]

    # The game under way takes a move, which is the first thing to be written in the new format.
    def moves():
        return bench.client.watch_game(b"", 1, give_up=lambda: False).data

    carried_over = moves()
    bench.tap()
    bench.wait(2000)
    played_on = moves()
    bench.unplug()
    assert moves() == played_on != carried_over and played_on.startswith(carried_over)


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
    copying = Event()
    old_rollbox.watchers.append(lambda event: isinstance(event, Erase) and copying.set())
    with ThreadPoolExecutor(1) as thread:
        with old_rollbox.serve() as url:
            attempt = thread.submit(rollbox, "install", "--port", url)
            assert copying.wait(timeout=120)
        assert "Check the cable, then run `rollbox install` again" in attempt.result().error
    old_rollbox.unplug()
    assert old_rollbox.client.hello().version == OLD_VERSION
    with old_rollbox.serve() as url:
        assert rollbox("install", "--port", url, "--json").json["version"] == __version__


def test_a_flash_that_corrupts_is_caught_by_reading_back(old_rollbox, rollbox):
    old_rollbox.flash_corrupts = True
    with old_rollbox.serve() as url:
        assert "did not keep what was written" in rollbox("install", "--port", url).error
    assert old_rollbox.client.hello().version == OLD_VERSION


def test_firmware_that_does_not_start_is_rolled_back(start_chip, rollbox, monkeypatch):
    bench = start_chip()
    monkeypatch.setenv("ROLLBOX_TIMEOUT_SCALE", "2")  # the dead firmware is waited for in full
    monkeypatch.setattr(installer.slot, "slot_files", lambda: slot.pack({}))
    with bench.serve() as url:
        assert "the old one is running again" in rollbox("install", "--port", url).error
    assert bench.client.hello().version == __version__
