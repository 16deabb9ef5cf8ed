"""`rollbox install` on boards that ran an earlier release, with that release's own firmware."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from rollbox.device import discovery
from rollbox.install import remote, target
from rollbox.install.images import MODELS
from rollbox.virtual.chip import parts
from rollbox_core import __version__
from tests.support.downloads import download_site
from tests.support.link import Wiretap, say_yes
from tests.support.released import released_data, released_firmware
from tests.support.uf2 import mount_drive

pytestmark = pytest.mark.chip

IMAGE = "pico-w-1.28"


def held(client):
    sets = client.request("rules.list", index=0)["sets"]
    return client.players(), [each["name"] for each in sets]


def scores(rollbox):
    return [sum(game["scores"].values()) for game in rollbox("export", "--format", "json").json]


@pytest.mark.parametrize(
    ("version", "games", "points", "synced_first"),
    [("1.0.0", 12, 46_149, False), ("1.1.0", 5, 7365, True)],
)
def test_it_is_backed_up_and_updated_and_keeps_all_that_it_held(
    start_chip, rollbox, monkeypatch, version, games, points, synced_first
):
    bench = start_chip(released_firmware(version) | released_data(version), image=IMAGE)
    assert bench.client.hello().version == version
    settings, before = bench.client.settings(), held(bench.client)
    dice = [line for line in bench.screen() if line.startswith("Dice: ")]
    crashes = bench.client.crashes()
    assert before[1] == ["Chez Zoë"]

    with bench.serve() as url:
        assert "Run `rollbox install`" in rollbox("sync", "--port", url).error
        outcome = rollbox("install", "--port", url, "--json")
    assert outcome.json["version"] == __version__ and "Warning" not in outcome.err
    said = outcome.err
    assert (said.index("Copied to the scorebook") < said.index("A backup")) == synced_first
    assert (len(scores(rollbox)), sum(scores(rollbox))) == (games, points)
    bench.unplug()
    assert held(bench.client) == before and set(dice) <= set(bench.screen())
    assert bench.client.settings().items() >= settings.items()
    assert (bench.client.archive_summary().unsynced, bench.client.crashes()) == (0, crashes)

    # The game under way goes on, which is the first thing to be written in the new format.
    def moves():
        return bench.client.watch_game(b"", [], 1, give_up=lambda: False).data

    carried_over = moves()
    for button in ("roll", "bank"):
        bench.tap(button)
        bench.wait(2000)
    played_on = moves()
    bench.unplug()
    assert moves() == played_on != carried_over and played_on.startswith(carried_over)

    # The backup that the old firmware gave takes all of that back.
    Wiretap(bench).plug_in(monkeypatch).before["replace.answer"] = lambda: say_yes(bench)
    assert rollbox("restore", Path(outcome.json["backup_file"])).code == 0
    assert (moves(), held(bench.client)) == (carried_over, before)


def test_a_small_heap_gets_the_pinned_image_with_no_bootsel_button(
    start_chip, rollbox, monkeypatch, tmp_path
):
    """The emulator has no BOOTSEL mode. A plain reset and a folder stand in for it."""
    files = released_firmware("1.1.0") | released_data("1.1.0")
    bench = start_chip(files, heap_bytes=190_000, image=IMAGE)
    official, before = parts.image(IMAGE).path.read_bytes(), held(bench.client)
    benches, ports, drives = [bench], [], []

    def pass_time(seconds):
        if not drives:
            cable.close()
            ports.clear()
            bench.wait(500)
            assert bench.resets == 1
            bench.close()
            drives.append(mount_drive(tmp_path, "RP2040"))
        elif (copy := drives[0] / "firmware.uf2").exists():
            assert copy.read_bytes() == official
            shutil.rmtree(drives[0])
            benches.append(start_chip(image=IMAGE))
            ports.append(cable.enter_context(benches[-1].serve()))

    def reset_instead(port, scripts, then="", run=remote.run):
        return run(port, scripts, {"": "", "bootloader": "reset"}[then])

    monkeypatch.setattr(remote, "run", reset_instead)
    monkeypatch.setattr(target, "sleep", pass_time)
    monkeypatch.setattr(
        discovery, "pico_ports", lambda: [discovery.PicoPort(*ports, "")] if ports else []
    )
    with ExitStack() as cable, download_site(monkeypatch, {MODELS["pico-w"].image: official}):
        ports.append(cable.enter_context(bench.serve()))
        assert "and Rollbox needs 200" in rollbox("install").err
        assert rollbox("install", "--yes", "--json").json["version"] == __version__
    assert len(benches) == 2 and held(benches[-1].client) == before
