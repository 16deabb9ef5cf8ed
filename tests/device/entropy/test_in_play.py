"""The whole firmware on the bench, from the oscillator's register to the screen."""

import pytest

from rollbox.virtual import flash
from rollbox.virtual.oscillator import ALTERNATING, HEALTHY, STUCK_AT_0, STUCK_AT_1, Oscillator
from tests.support.link import solo_games, stocked_bench
from tests.support.player import Player
from tests.support.ports import attach

DEAD = {"stuck at 0": STUCK_AT_0, "stuck at 1": STUCK_AT_1, "alternating": ALTERNATING}
OTHER_NOISE = Oscillator(ones=0.5)
on_cpython = pytest.mark.parametrize("engine", ["cpython"], indirect=True)


def cold_start(make_bench, oscillator):
    """One seed: the same os.urandom, and the same bounces of the button, to the microsecond."""
    bench = make_bench(seed=7)
    bench.oscillator = oscillator
    bench.power_on()
    return bench


def files_of(bench):
    folder = bench.flash / "files"
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def bench_with_game(make_bench, tmp_path, setup):
    """A device with one finished game, and `setup` (the source of Setup's arguments) to play."""
    imports = "from rollbox_core.game import Setup; from rollbox_core.games import preset"
    start = f"{imports}; store.start(Setup(preset('classic'), {setup}))"
    return stocked_bench(make_bench, tmp_path, solo_games(1), finish=start)


def test_identical_presses_give_the_same_dice_only_with_the_same_noise(make_bench):
    def first_throws(oscillator):
        player = Player(cold_start(make_bench, oscillator))
        screens = []
        for _ in range(3):
            player.throw()
            screens.append(player.text())
        return screens

    assert first_throws(HEALTHY) == first_throws(HEALTHY) != first_throws(OTHER_NOISE)


@on_cpython
def test_only_the_faces_reach_flash_or_the_cable(make_bench, monkeypatch):
    """Under different noise, all but the faces is the same, so none of it holds generator state."""
    monkeypatch.setattr(flash, "unique_id", lambda file: b"the same")

    def traces(oscillator):
        bench = cold_start(make_bench, oscillator)
        player = Player(bench)
        player.menu("Dice roller")
        player.throw()
        thrown = player.text()
        bench.wait(5000)
        asked = [bench.client.request(c) for c in ("config.get", "archive.summary", "crashes.list")]
        return thrown, (asked, files_of(bench))

    (thrown, kept), (other_thrown, other_kept) = traces(HEALTHY), traces(OTHER_NOISE)
    assert thrown != other_thrown
    assert kept == other_kept


@pytest.mark.parametrize("fault", DEAD)
def test_a_source_dead_at_power_up_makes_no_throw_and_says_why(make_bench, fault):
    player = Player(cold_start(make_bench, DEAD[fault]))
    before = player.lines()
    player.throw()
    assert fault in " ".join(player.lines())
    player.tap()
    assert player.lines() == before


def test_a_source_that_dies_between_throws_makes_no_more_until_it_recovers(bench):
    player = Player(bench)
    player.throw(then_wait=3000)
    player.sees("Throw 1")
    before = player.lines()
    bench.oscillator = STUCK_AT_1
    player.throw()
    assert "stuck at 1" in " ".join(player.lines())
    bench.oscillator = HEALTHY
    player.tap()
    assert player.lines() == before
    player.throw()
    assert "Throw 2" in player.text() or "Game over" in player.text()  # the second may end it


@on_cpython
def test_a_computer_draws_from_the_same_source(make_bench, tmp_path):
    bench = bench_with_game(make_bench, tmp_path, "['Ann', 'Bot'], ['expert', 'cautious']")
    Player(bench).wait_for("Dice: ")
    bench.oscillator = STUCK_AT_0
    Player(bench).wait_for("No fair dice")


@on_cpython
def test_scorekeeping_stats_and_sync_outlive_the_source(make_bench, tmp_path, rollbox, monkeypatch):
    bench = bench_with_game(make_bench, tmp_path, "['Ann', 'Bob'], real_dice=True")
    bench.oscillator = STUCK_AT_0
    bench.unplug()
    player = Player(bench)
    player.enter(500)
    player.sees("Bob", "+500")
    player.menu("Fairness")
    player.sees("stuck at 0")
    attach(monkeypatch, pico=bench.serial)
    assert rollbox("sync", "--json").json["new_games"] == 1
