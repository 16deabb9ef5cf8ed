"""`rollbox sync` against the firmware."""

import itertools
import shutil
from types import SimpleNamespace

import pytest

from rollbox import sync
from rollbox.scorebook.store import Scorebook
from rollbox_core import moves, wire
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.layout import FORMAT
from tests.support.boards import CablelessBoard
from tests.support.link import (
    EVERY_CUT,
    Wiretap,
    finish_game,
    pull_cable,
    solo_games,
    stocked_bench,
    stored_moves,
)

GAMES = solo_games(30)
on_cpython = pytest.mark.parametrize("engine", ["cpython"], indirect=True)
on_micropython = pytest.mark.parametrize("engine", ["micropython"], indirect=True)


@pytest.fixture
def cable(make_bench, tmp_path, monkeypatch):
    return Wiretap(stocked_bench(make_bench, tmp_path, GAMES)).plug_in(monkeypatch)


@pytest.fixture
def small_steps(monkeypatch):
    """Make a small archive take several reads and commits, as a large one does."""
    monkeypatch.setattr(wire, "REPLY_DATA", 100)
    monkeypatch.setattr(sync, "GAMES_PER_COMMIT", 5)


@pytest.fixture
def new_computer(tmp_path, monkeypatch):
    numbers = itertools.count()
    return lambda: monkeypatch.setenv("ROLLBOX_HOME", str(tmp_path / f"computer-{next(numbers)}"))


def unsynced(bench):
    return bench.client.request("archive.summary")["unsynced"]


def test_each_game_comes_over_once(cable, rollbox):
    assert unsynced(cable.bench) == 30
    assert rollbox("sync").out == "30 new games.\n"
    assert stored_moves() == GAMES
    assert unsynced(cable.bench) == 0
    assert rollbox("sync").out == "No new games.\n"
    finish_game(cable.bench)
    told = rollbox("sync", "--json").json
    assert {feat["title"] for feat in told.pop("records")} <= {"Best turn"}
    assert told == {
        "wins": {},
        "advised": [],
        "new_games": 1,
        "corrected_games": 0,
        "flagged_games": [],
        "missing_games": 0,
        "gap": False,
        "damaged_bytes": 0,
        "new_crashes": 0,
        "device": cable.bench.client.hello().id,
    }


@on_micropython
def test_a_sync_with_nothing_new_reads_no_game_and_writes_no_flash(cable, rollbox):
    rollbox("sync")
    cable.bench.wait(2000)
    cable.commands.clear()
    image = (cable.bench.flash / "littlefs.bin").read_bytes()
    assert rollbox("sync", "--json").json["new_games"] == 0
    assert not {"archive.read", "archive.headings"} & set(cable.commands)
    assert (cable.bench.flash / "littlefs.bin").read_bytes() == image


@on_cpython
def test_a_game_under_way_is_not_disturbed(cable, rollbox):
    bench = cable.bench
    bench.tap()
    bench.wait(3000)
    before = bench.screen(), bench.pixels()
    assert rollbox("sync").code == 0
    assert (bench.screen(), bench.pixels()) == before


@on_cpython
def test_a_game_that_ends_during_a_sync_stays_unsynced_until_the_next(cable, rollbox):
    cable.before["archive.read"] = lambda: finish_game(cable.bench)
    assert rollbox("sync", "--json").json["new_games"] == 30
    assert unsynced(cable.bench) == 1
    assert rollbox("sync", "--json").json["new_games"] == 1


class Killed(BaseException):
    pass


def kill():
    raise Killed


def at_count(number, act):
    counter = itertools.count()
    return lambda: act() if next(counter) == number else None


@on_cpython
@pytest.mark.parametrize(("cut", "first"), [(pull_cable, 0), (kill, 0 if EVERY_CUT else 2)])
def test_a_cut_at_any_read_or_write_loses_and_doubles_nothing(
    cable, small_steps, new_computer, rollbox, cut, first
):
    """Each time a new computer, since a device serves them all alike."""
    partly_done = 0
    for point in itertools.count(first, 1 if EVERY_CUT else 4):
        new_computer()
        cable.on_operation = at_count(point, cut)
        try:
            if rollbox("sync").code == 0:
                break
        except Killed:
            pass
        kept = stored_moves()
        partly_done += 0 < len(kept) < 30
        assert rollbox("sync", "--json").json["new_games"] == 30 - len(kept)
        assert stored_moves() == GAMES
    assert partly_done > 2


@on_cpython
def test_the_device_is_told_only_what_the_database_has_committed(cable, rollbox, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sync, "take_records", lambda *_, **__: kill())
        with pytest.raises(Killed):
            rollbox("sync")
    assert unsynced(cable.bench) == 30

    cable.before["archive.acknowledge"] = pull_cable
    assert "connection to the device was lost" in rollbox("sync").error
    assert (len(stored_moves()), unsynced(cable.bench)) == (30, 30)
    assert rollbox("sync", "--json").json["new_games"] == 0
    assert unsynced(cable.bench) == 0


@on_micropython
def test_a_power_cut_at_any_moment_loses_and_doubles_nothing(
    cable, small_steps, new_computer, rollbox
):
    """On littlefs, always from the same unsynced flash."""
    bench, image = cable.bench, cable.bench.flash / "littlefs.bin"
    bench.power_off()
    unsynced_image = image.read_bytes()
    step_ms = 0.25 if EVERY_CUT else 20
    for point in itertools.count():
        new_computer()
        bench.power_off()
        image.write_bytes(unsynced_image)
        bench.power_on()
        cable.cut_power_in(point * step_ms)
        if rollbox("sync").code == 0:
            break
        bench.power_on()
        assert unsynced(bench) == 30 or stored_moves() == GAMES
        assert rollbox("sync").code == 0
        assert (stored_moves(), unsynced(bench)) == (GAMES, 0)
    assert point > 3


@on_cpython
def test_two_devices_feed_one_database(cable, make_bench, tmp_path, monkeypatch, rollbox):
    rollbox("sync")
    others = solo_games(5, seed=2)
    Wiretap(stocked_bench(make_bench, tmp_path, others)).plug_in(monkeypatch)
    assert rollbox("sync", "--json").json["new_games"] == 5
    assert sorted(stored_moves()) == sorted(GAMES + others)


@on_cpython
def test_a_wiped_devices_games_are_not_taken_for_ones_seen(make_bench, monkeypatch, rollbox):
    bench = make_bench()
    Wiretap(bench).plug_in(monkeypatch)
    for _ in range(2):
        bench.power_on()
        finish_game(bench)
        assert rollbox("sync", "--json").json["new_games"] == 1
        bench.power_off()
        shutil.rmtree(bench.flash / "files")
    assert len(stored_moves()) == 2


@on_cpython
def test_a_second_computer_gets_what_is_left_and_hears_of_the_gap(
    make_bench, tmp_path, monkeypatch, rollbox
):
    two_files = "space.measure = lambda: (2, 100)"
    bench = stocked_bench(make_bench, tmp_path, GAMES, times=80, prepare=two_files)
    Wiretap(bench).plug_in(monkeypatch)
    outcome = rollbox("sync", "--json")
    report = outcome.json
    assert report["gap"] and report["damaged_bytes"] == 0
    assert 0 < report["missing_games"] == 2400 - report["new_games"]
    assert stored_moves() == (GAMES * 80)[-report["new_games"] :]
    assert f"missing here: {report['missing_games']}" in outcome.err
    assert rollbox("sync").err == ""


@on_cpython
def test_damage_costs_only_the_game_it_touches(make_bench, tmp_path, monkeypatch, rollbox):
    bench = stocked_bench(make_bench, tmp_path, GAMES, finish="checkpoint.make(store.log)")
    (segment,) = (bench.flash / "files/data/games").iterdir()
    damaged = bytearray(segment.read_bytes())
    damaged[len(damaged) // 2] ^= 0x10
    segment.write_bytes(damaged)
    Wiretap(bench).plug_in(monkeypatch)
    outcome = rollbox("sync", "--json")
    assert (outcome.json["new_games"], outcome.json["missing_games"]) == (29, 1)
    assert f"{outcome.json['damaged_bytes']} damaged bytes" in outcome.err


@on_cpython
def test_a_game_that_does_not_add_up_is_flagged(make_bench, tmp_path, monkeypatch, rollbox):
    generous = "import rollbox_core.drop_dead as d; d.throw_points = lambda faces: 99"
    bench = stocked_bench(make_bench, tmp_path, GAMES[:1], prepare=generous)
    Wiretap(bench).plug_in(monkeypatch)
    outcome = rollbox("sync", "--json")
    (game_id,) = outcome.json["flagged_games"]
    assert f"Game {game_id} does not add up" in outcome.err


@on_cpython
def test_a_corrected_game_replaces_the_one_synced(make_bench, tmp_path, monkeypatch, rollbox):
    correct = f"store.reopen(); store.rewrite({GAMES[1]!r})"
    bench = stocked_bench(make_bench, tmp_path, GAMES[:1], finish=correct)
    Wiretap(bench).plug_in(monkeypatch)
    assert rollbox("sync").out == "1 new game.\n"
    assert stored_moves() == [GAMES[1]]


@on_cpython
def test_a_crash_is_mentioned_once_and_can_be_read(make_bench, tmp_path, monkeypatch, rollbox):
    crash = "from rollbox_device.storage.crashes import log; log(store.folder, 'Trace\\nKeyError')"
    bench = stocked_bench(make_bench, tmp_path, [], finish=crash)
    Wiretap(bench).plug_in(monkeypatch)
    assert "See `rollbox crashes`" in rollbox("sync").err
    assert rollbox("sync").err == ""
    assert rollbox("crashes").out == "Trace\nKeyError\n"
    assert rollbox("crashes", "--json").json == {"crashes": ["Trace\nKeyError"]}


@on_cpython
def test_data_from_newer_firmware_is_refused(cable, rollbox):
    cable.bench.power_off()
    (cable.bench.flash / "files/data/format").write_text(f"{FORMAT + 1}\n")
    cable.bench.power_on()
    assert "newer firmware" in rollbox("sync").error


def test_a_game_that_is_reopened_on_the_board_is_not_won_until_it_ends_again(tmp_path):
    board = CablelessBoard(str(tmp_path / "flash"), SimpleNamespace(now=1_800_000_000))
    board.power_cut()

    def winners():
        with Scorebook.open() as book:
            sync.sync(board, book, lambda done, total: None)
            return [game.winners for game in book.games()]

    board.store.start(Setup(preset("drop-dead"), ["Ann", "Bob"], real_dice=True))
    board.store.play(moves.points(20), moves.points(10))
    assert winners() == [["Ann"]]
    board.store.rewrite([moves.points(20)])
    assert winners() == winners() == [[]]
    board.store.play(moves.points(30))
    assert winners() == [["Bob"]]
