"""A new owner's first day, with real presses and real dice, from a flash that was never used."""

import json
import re

import pytest

from rollbox.install import slot
from rollbox.virtual.chip import filesystem, parts
from rollbox.virtual.chip.console import execute
from rollbox.virtual.chip.engine import PICO_W_HEAP
from rollbox.virtual.oscillator import Oscillator
from tests.support.player import PAST_THE_RESULT_GUARD_MS, Player
from tests.support.ports import attach

pytestmark = pytest.mark.chip


def play_to_the_end(player):
    for _ in range(100):
        text = player.text()
        if re.search("Tap: (new game|play again|rematch)", text):
            return text
        if "at risk" in text:
            player.bank()
        else:
            player.throw(then_wait=PAST_THE_RESULT_GUARD_MS)
    raise AssertionError(f"the game never ended:\n{text}")


def install(bench, rollbox):
    with bench.serve() as url:
        assert rollbox("devices", "--port", url, "--json").json["devices"][0]["state"] == "no-app"
        installed = rollbox("install", "--port", url, "--json")
        assert installed.json["changed"] and "not a supported board" not in installed.err
        assert "Nothing to do" in rollbox("install", "--port", url).err
    bench.close()
    return filesystem.read_files(bench.flash)


# The slowest comes first, so that it does not end a parallel run alone.
@pytest.mark.parametrize("image", ["pico2-w-1.28", "pico-w-1.28", "pico-1.25"])
def test_install_play_lose_power_sync_and_self_test(start_chip, rollbox, monkeypatch, image):
    files = install(start_chip({}, image=image), rollbox)

    # That ran by the wall clock, and left a random number in data/. A new bench with just the
    # installed files, in virtual time, throws the same dice at every run.
    installed = {name: data for name, data in files.items() if not name.startswith("data/")}
    assert installed == slot.installed_files()
    bench = start_chip(installed, image=image, clock_module=True)
    player = Player(bench)
    player.wait_for("Drop Dead")
    drop_dead_result = play_to_the_end(player)

    player.start(["Ann", "Bob"], target=1000, opening=0)
    player.throw()
    assert bench.client.crashes() == []
    player.sees("Dice: ")
    (dice,) = [line for line in player.lines() if line.startswith("Dice: ")]
    bench.unplug()
    player.wait_for(dice)
    play_to_the_end(player)
    bench.wait(5000)  # the standings follow the winner's page
    standings = player.text()

    attach(monkeypatch, A=bench.serial)
    assert rollbox("sync", "--json").json["new_games"] == 2
    assert rollbox("sync", "--json").json["new_games"] == 0
    drop_dead, five_thousand = rollbox("export", "--format", "json").json
    assert drop_dead["finished"] and five_thousand["finished"]
    assert str(drop_dead["scores"]["Player 1"]) in drop_dead_result.splitlines()
    for name in ("Ann", "Bob"):
        assert re.search(rf"{name}\W+{five_thousand['scores'][name]}\b", standings)

    checks = rollbox("selftest", "--json").json["checks"]
    statuses = {check["name"]: check["status"] for check in checks}
    assert len(statuses) >= 13 and set(statuses.values()) == {"passed"}, statuses
    assert bench.resets == 1
    assert bench.client.crashes() == []


def test_a_new_device_passes_the_self_test_in_the_smallest_heap(start_chip, rollbox, monkeypatch):
    bench = start_chip(heap_bytes=PICO_W_HEAP, image="pico-w-1.28", clock_module=True)
    attach(monkeypatch, A=bench.serial)
    checks = json.loads(rollbox("selftest", "--json").out)["checks"]
    failed = {check["name"]: check["detail"] for check in checks if check["status"] != "passed"}
    assert not failed


@pytest.mark.parametrize("image", parts.IMAGES)
def test_the_firmware_reads_this_chips_oscillator(start_chip, image):
    bench = start_chip(image=image)
    execute(bench, "from rollbox_device.board.noise import Noise")
    bench.oscillator = Oscillator(pattern="0011101")
    assert "0011101" * 9 in execute(bench, "print(*Noise().sample(70), sep='')")
