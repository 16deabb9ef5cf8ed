"""Today's host and firmware, each against the real code of release 1.0 from the history."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.packing import pack_move, pack_setup
from tests.support.link import Wiretap, finish_game, stocked_bench

RELEASE = "6f04b2a"
SAMPLES = Path(__file__).with_name("samples")

pytestmark = pytest.mark.parametrize("engine", ["cpython"], indirect=True)

# The release's own bench, on the flash that it is given, until its input ends.
_SERVE = """
import sys
from pathlib import Path
from rollbox.virtual.bench import Bench

with Bench("cpython", Path(sys.argv[1]), seed=1) as bench:
    bench.power_on()
    while bench.client.request("archive.summary")["games"] < 2 or "Rolling..." in bench.screen():
        bench.tap()
        bench.wait(1500)
    bench.tap()
    bench.wait(1500)
    with bench.serve() as url:
        print(url, flush=True)
        sys.stdin.read()
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """What a Python needs in its environment to run the release."""
    folder = tmp_path_factory.mktemp("release")
    command = ["git", "archive", RELEASE, "firmware", "host"]
    try:
        packed = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"this checkout does not have the commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        tar.extractall(folder, filter="data")
    return {"PYTHONPATH": os.pathsep.join([str(folder / "host"), str(folder / "firmware")])}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setenv("ROLLBOX_TIMEOUT_SCALE", "10")


def stocking(*games):
    lines = ["from rollbox_core.packing import unpack_setup"]
    for setup, played in games:
        lines.append(f"store.start(unpack_setup({pack_setup(setup)!r}))")
        lines.append(f"store.play(*unpack_moves({b''.join(map(pack_move, played))!r}))")
    return "; ".join([*lines, "store.save_rule_set(store.game.rules)"])


def test_the_old_host_syncs_what_it_can_read_and_its_update_gets_the_rest(
    release, make_bench, rollbox, tmp_path, monkeypatch
):
    def old(*arguments):
        command = [sys.executable, "-m", "rollbox", *map(str, arguments)]
        done = subprocess.run(command, env=os.environ | release, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")

    pair = Setup(preset("drop-dead"), ["Ann", "Bob"], real_dice=True)
    later = preset("classic").changed({"target": 500, "ending": "first"}, "Ours")
    one, two, three = map(moves.points, (1, 2, 3))
    games = stocking(
        (pair, [one, two]),
        (pair, [two, moves.join("Cy"), one, three]),
        (pair, [three, one]),
        (pair, [two, moves.END]),
        (pair, [three, two]),
        (Setup(later, ["Di"], real_dice=True), [moves.points(500)]),
    )
    bench = stocked_bench(make_bench, tmp_path, [], finish=games)
    with bench.serve() as url:
        assert old("sync", "--json", "--port", url)["new_games"] == 3
        assert old("rules", "list", "--json", "--port", url)[-1]["name"] == "Ours"
        old("backup", tmp_path / "backup.zip", "--port", url)
    readable = [game["scores"] for game in old("export", "--format", "json")]
    assert readable == [{"Ann": 1, "Bob": 2}, {"Ann": 3, "Bob": 1}, {"Ann": 3, "Bob": 2}]
    assert bench.client.archive_summary().unsynced == 6

    Wiretap(bench).plug_in(monkeypatch)
    assert rollbox("sync", "--json").json["new_games"] == 3
    assert [game["scores"] for game in rollbox("export", "--format", "json").json] == [
        *(readable[0], {"Ann": 2, "Bob": 1, "Cy": 3}, readable[1]),
        *({"Ann": 2, "Bob": 0}, readable[2], {"Di": 500}),
    ]
    assert bench.client.archive_summary().unsynced == 0


def test_the_old_firmware_serves_this_host_and_its_flash_carries_over(
    release, make_bench, rollbox, tmp_path, monkeypatch
):
    flash, old_rules, new_rules = tmp_path / "board", tmp_path / "old.toml", tmp_path / "new.toml"
    old_rules.write_text("three_ones = 700")
    new_rules.write_text("full_house = 1500")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", _SERVE, flash]
    with subprocess.Popen(command, env=os.environ | release, **pipes) as board:
        monkeypatch.setenv("ROLLBOX_PORT", board.stdout.readline().strip())
        assert rollbox("sync", "--json").json["new_games"] == 2
        assert rollbox("rules", "push", old_rules).code == 0
        assert "rollbox install" in rollbox("rules", "push", new_rules).error
        assert rollbox("backup", tmp_path / "backup.zip").code == 0
        assert "newer firmware" in rollbox("restore", SAMPLES / "backup-1-of-flash-2.zip").err
    monkeypatch.delenv("ROLLBOX_PORT")

    bench = make_bench(flash=flash)
    bench.power_on()
    Wiretap(bench).plug_in(monkeypatch)
    assert [rules.name for rules in bench.client.rule_sets()] == ["old"]
    under_way = bench.client.watch_game(b"", 1, lambda: False)
    assert under_way.size > under_way.setup
    finish_game(bench)
    assert rollbox("sync", "--json").json["new_games"] == 1
