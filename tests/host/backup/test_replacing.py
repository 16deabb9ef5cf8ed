"""What comes before and after a restore or an erase, and a cable that is cut at the last step."""

import re
from pathlib import Path

import pytest

from rollbox.backup import replacing, safekeeping
from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.device.transport import DeviceError
from tests.support.link import Wiretap, pull_cable, say_yes, solo_games, stocked_bench, stored_moves

SAMPLE = Path(__file__).parents[2] / "samples" / "backup-1.zip"
GAMES = solo_games(4)
GAMES_AFTER = {"erase": 0, "restore": 3}
LAST_REQUEST = {"erase": "replace.erase", "restore": "replace.commit"}

pytestmark = pytest.mark.parametrize("engine", ["cpython"], indirect=True)
both = pytest.mark.parametrize("action", GAMES_AFTER)


@pytest.fixture
def cable(make_bench, tmp_path, monkeypatch):
    return Wiretap(stocked_bench(make_bench, tmp_path, GAMES)).plug_in(monkeypatch)


@pytest.fixture
def run(cable, rollbox):
    def agreed(action, file=SAMPLE):
        cable.before["replace.answer"] = lambda: say_yes(cable.bench)
        return rollbox(action, *[file] * (action == "restore"))

    return agreed


def games_on(cable):
    return cable.bench.client.archive_summary().games


def fails_with(error):
    def fail(*arguments):
        raise error

    return fail


@both
def test_it_can_be_taken_back_with_the_backup_that_it_names(cable, run, home, action):
    (kept,) = re.findall("A backup of the board is in (.*)", run(action).err)
    assert games_on(cable) == GAMES_AFTER[action]
    assert len(stored_moves()) == 4 + GAMES_AFTER[action]
    assert run("restore", kept).code == 0
    assert (games_on(cable), len(stored_moves())) == (4, 4 + GAMES_AFTER[action])
    assert len(list(home.glob("backups/*"))) == 2


@pytest.mark.parametrize("damaged", [False, True])
def test_a_second_try_keeps_no_second_copy_of_a_sound_backup(cable, run, home, damaged):
    cable.before["replace.ask"] = pull_cable
    assert "The board is as it was" in run("erase").err
    (first,) = home.glob("backups/*")
    if damaged:
        first.write_bytes(first.read_bytes()[:-30])
    cable.bench.unplug()
    outcome = run("restore")
    assert (outcome.code, str(first) in outcome.err) == (0, not damaged)
    assert len(list(home.glob("backups/*"))) == 1 + damaged


@both
def test_nothing_is_asked_if_the_backup_cannot_be_kept(cable, run, home, action):
    home.mkdir(exist_ok=True)
    (home / "backups").write_text("in the way")
    assert run(action).code == 1
    assert "replace.ask" not in cable.commands


def test_a_scorebook_that_fails_or_a_board_that_gives_no_backup_is_warned_of(
    cable, run, monkeypatch
):
    monkeypatch.setattr(safekeeping, "sync", fails_with(RollboxError("it is locked")))
    monkeypatch.setattr(Client, "backup_parts", fails_with(DeviceError("refused", "damaged")))
    warnings = run("erase").err.partition("hold Roll")[0]
    assert "it is locked" in warnings and "cannot be taken back" in warnings
    assert "have not been synced (4)" in warnings


@both
@pytest.mark.parametrize("arrived", [False, True])
def test_a_cut_at_the_last_request_is_settled_by_the_replug(
    cable, run, make_bench, monkeypatch, action, arrived
):
    board, other = cable.bench, make_bench()
    other.power_on()
    plugged_in = iter([other, board])

    def cut():
        cable.on_operation = let_it_arrive if arrived else pull_cable

    def let_it_arrive():
        cable.on_operation = pull_cable

    def replug(seconds):
        board.wait(5000)
        board.unplug()
        cable.bench, cable.on_operation = next(plugged_in), lambda: None

    cable.before[LAST_REQUEST[action]] = cut
    monkeypatch.setattr(replacing, "sleep", replug)
    outcome = run(action)
    assert "Plug the board in again" in outcome.err and cable.bench is board
    assert (outcome.code, "did not happen" in outcome.err) == (not arrived, not arrived)
    assert games_on(cable) == (GAMES_AFTER[action] if arrived else 4)
    assert len(stored_moves()) == 4 + GAMES_AFTER[action] * arrived


def test_a_board_that_stays_away_is_not_called_restored_or_unchanged(cable, run, monkeypatch):
    cable.before["replace.commit"] = lambda: setattr(cable, "on_operation", pull_cable)
    monkeypatch.setattr(replacing, "sleep", lambda seconds: None)
    assert "it is not known whether the restore happened" in run("restore").err


def test_a_cut_in_the_sync_that_follows_is_no_failure(cable, run):
    cable.before["replace.commit"] = lambda: cable.before.update({"archive.clock": pull_cable})
    outcome = run("restore")
    assert (outcome.code, "The next sync will copy" in outcome.err) == (0, True)
