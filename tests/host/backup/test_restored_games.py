"""What the stats make of a restored device, from its buttons to the commands."""

import pytest

from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.link import Wiretap, bench_playing, finish_game, say_yes
from tests.support.player import PAST_THE_RESULT_GUARD_MS, Player

pytestmark = pytest.mark.parametrize("engine", ["cpython"], indirect=True)

TO_1000 = Setup(preset("classic").changed({"target": 1000}), ["Ann", "Bob"], real_dice=True)


@pytest.fixture
def backup(make_bench, rollbox, tmp_path, monkeypatch):
    """Of a device whose one game Ann has won by 1000 to 500. It stays plugged in."""
    played = [moves.points(1000), moves.points(500)]
    Wiretap(bench_playing(make_bench, tmp_path, TO_1000, played)).plug_in(monkeypatch)
    assert rollbox("backup", tmp_path / "backup.zip").code == 0
    return tmp_path / "backup.zip"


@pytest.fixture
def restore(backup, rollbox, monkeypatch):
    def onto(bench):
        cable = Wiretap(bench).plug_in(monkeypatch)
        cable.before["replace.answer"] = lambda: say_yes(bench)
        assert rollbox("restore", backup).code == 0
        bench.wait(PAST_THE_RESULT_GUARD_MS)
        return Player(bench)

    return onto


def scores(rollbox):
    return [game["scores"] for game in rollbox("export", "--format", "json").json]


@pytest.mark.parametrize("second_board", [False, True])
def test_corrections_after_each_restore_leave_one_game(
    restore, bench, make_bench, rollbox, second_board
):
    assert rollbox("sync").code == 0
    other = make_bench() if second_board else bench
    other.power_on()
    for board, amounts in ((bench, [600, 750]), (other, [1250])):
        player = restore(board)
        for amount in amounts:
            player.menu("Correct an entry", "2. Bob", "Change it")
            player.enter(amount)
            board.wait(PAST_THE_RESULT_GUARD_MS)
        assert rollbox("sync").out.startswith("No new games, 1 corrected.")
        assert scores(rollbox) == [{"Ann": 1000, "Bob": amounts[-1]}]
    assert rollbox("show", "last", "--json").json["winners"] == ["Bob"]


def test_last_is_the_game_played_after_a_restore(restore, bench, rollbox, monkeypatch):
    Wiretap(bench).plug_in(monkeypatch)
    assert rollbox("sync").out == "No new games.\n"
    restore(bench).menu("Play Drop Dead", "1 player")
    finish_game(bench)
    assert rollbox("sync").out.startswith("1 new game.")
    assert rollbox("delete", "last").code == 0
    assert scores(rollbox) == [{"Ann": 1000, "Bob": 500}]
