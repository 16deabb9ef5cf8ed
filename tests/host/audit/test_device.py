import json

import pytest

from rollbox.device.diagnostics import Diagnostics
from rollbox.device.transport import DeviceError
from rollbox.virtual.oscillator import ALTERNATING, Oscillator
from rollbox_core.wire import REPLY_DATA
from tests.support.games import evenings, store, written
from tests.support.player import Player
from tests.support.ports import attach

on_cpython = pytest.mark.parametrize("engine", ["cpython"], indirect=True)


@pytest.fixture
def audit(bench, rollbox, monkeypatch):
    attach(monkeypatch, pico=bench.serial)
    return lambda *options: rollbox("audit", "--samples", 8192, "--faces", 1300, *options)


def test_an_audit_in_mid_game_passes_and_disturbs_nothing(bench, audit):
    Player(bench).throw(then_wait=3000)
    before = bench.screen(), Diagnostics(bench.client).fingerprint()
    report = audit("--json").json
    assert report["healthy"] is True
    assert (report["noise"]["bits"], sum(report["throws"]["faces"])) == (8192, 1300)
    assert report["games"]["verdict"] == "too little data"
    assert (bench.screen(), Diagnostics(bench.client).fingerprint()) == before


def test_the_bits_are_the_registers_own_high_bit_first(bench):
    bench.oscillator = Oscillator(pattern="1101000000000001")
    assert Diagnostics(bench.client).raw_noise(400) == b"\xd0\x01" * 25


@on_cpython
def test_a_saved_capture_is_judged_the_same_from_the_file(audit, rollbox, tmp_path):
    path = tmp_path / "noise.bin"
    live = audit("--save", path, "--json").json
    assert rollbox("audit", "--bits", path, "--json").json["noise"] == live["noise"]


@on_cpython
def test_a_dead_oscillator_fails_and_the_devices_refusal_is_reported(bench, audit):
    bench.oscillator = ALTERNATING
    outcome = audit()
    assert "refuses to throw (alternating)" in outcome.out
    assert "unhealthy" in outcome.error


@on_cpython
def test_the_dice_of_synced_games_are_judged(audit):
    store(*evenings(20))
    games = audit("--json").json["games"]
    assert games["verdict"] == "healthy"
    assert games["pairs_p"] is not None


@on_cpython
def test_synced_games_without_a_six_fail_a_healthy_device(audit):
    game = "rules drop-dead; players Ann; throw 1 3 4 1 3; throw 2 5 2 5 4; throw 2"
    store(*(written(game, number) for number in range(1, 21)))
    outcome = audit("--json")
    report = json.loads(outcome.out)
    assert (report["noise"]["verdict"], report["games"]["verdict"]) == ("healthy", "unhealthy")
    assert (outcome.code, report["healthy"]) == (1, False)


@on_cpython
@pytest.mark.parametrize("command", ["audit.bits", "audit.faces"])
def test_the_device_refuses_an_impossible_size(bench, command):
    for size in (0, -1, REPLY_DATA + 1, "8", None):
        with pytest.raises(DeviceError) as refusal:
            bench.client.request(command, size=size)
        assert refusal.value.code == "refused"
