"""`rollbox backup`, `restore` and `erase` against the firmware."""

import itertools
import json
import tracemalloc
import zipfile
from functools import partial
from pathlib import Path
from random import Random

import pytest

from rollbox.backup import file as backup_file
from rollbox.backup import replacing
from rollbox.backup.file import Backup, pack_backup, read_backup
from rollbox.base.errors import RollboxError
from rollbox.device import consent, discovery
from rollbox.device.transport import DeviceError
from tests.support.link import (
    EVERY_CUT,
    Wiretap,
    finish_game,
    pull_cable,
    say_yes,
    solo_games,
    stocked_bench,
    stored_moves,
)

# Written by release 1.0.0. Every later release must restore it, so never make it again.
SAMPLE = Path(__file__).parents[2] / "samples" / "backup-1.zip"
GAMES = solo_games(12)
on_cpython = pytest.mark.parametrize("engine", ["cpython"], indirect=True)


@pytest.fixture
def cable(make_bench, tmp_path, monkeypatch):
    return Wiretap(stocked_bench(make_bench, tmp_path, GAMES)).plug_in(monkeypatch)


def agreeing(cable):
    cable.before["replace.answer"] = lambda: say_yes(cable.bench)
    return cable


def games_on(bench):
    return bench.client.request("archive.summary")["games"]


def state_of(rollbox, bench):
    commands = (["config"], ["players"], ["rules", "list"])
    return [rollbox(*command, "--json").json for command in commands], bench.screen()


def test_the_whole_state_moves_to_a_replacement_board(
    cable, make_bench, rollbox, tmp_path, monkeypatch
):
    rules, file = tmp_path / "ours.toml", tmp_path / "backup.zip"
    rules.write_text("three_ones = 700")
    rollbox("rules", "push", rules)
    rollbox("players", "add", "Zoë")
    rollbox("config", "brightness=5")
    cable.bench.tap()
    cable.bench.unplug()
    cable.bench.tap()
    cable.bench.wait(3000)
    assert rollbox("backup", file).code == 0
    assert rollbox("sync", "--json").json["new_games"] == 12
    cable.bench.unplug()
    state = state_of(rollbox, cable.bench)

    spare = make_bench()
    spare.power_on()
    agreeing(Wiretap(spare).plug_in(monkeypatch))
    assert rollbox("restore", file).err.endswith("Restored.\n")
    assert state_of(rollbox, spare) == state

    # Its old games are known already, and its new ones are not mistaken for any.
    assert rollbox("sync", "--json").json["new_games"] == 0
    finish_game(spare)
    assert rollbox("sync", "--json").json["new_games"] == 1
    assert stored_moves()[:12] == GAMES


@on_cpython
def test_a_backup_of_several_archive_files_and_pages_restores(
    make_bench, rollbox, tmp_path, monkeypatch
):
    short_pages = "import rollbox_device.link.backup as b; b.PARTS_PER_REPLY = 2"
    bench = stocked_bench(make_bench, tmp_path, GAMES, times=80, prepare=short_pages)
    cable = agreeing(Wiretap(bench).plug_in(monkeypatch))
    rollbox("backup", tmp_path / "b.zip")
    assert cable.commands.count("backup.parts") > 1
    assert "games-1" in read_backup(tmp_path / "b.zip").parts
    assert rollbox("restore", tmp_path / "b.zip").code == 0
    rollbox("sync")
    assert stored_moves() == GAMES * 80


def test_the_sample_from_the_first_release_restores(bench, rollbox, monkeypatch):
    agreeing(Wiretap(bench).plug_in(monkeypatch))
    assert rollbox("restore", SAMPLE).code == 0
    assert rollbox("players").out == "Ann\nZoë\n"
    assert rollbox("config", "--json").json["brightness"] == 5
    assert rollbox("rules", "show", "Ours", "--json").json["values"]["three_ones"] == 700
    assert [game["scores"] for game in rollbox("export", "--format", "json").json] == [
        {"Ann": 10},
        {"Ann": 25},
        {"Ann": 1050, "Zoë": 0},
    ]


@on_cpython
def test_a_backup_starts_again_if_the_device_changes_under_it(cable, rollbox, tmp_path):
    client = cable.bench.client
    cable.before["backup.read"] = lambda: client.request("players.add", names=["Late"])
    assert rollbox("backup", tmp_path / "b.zip").code == 0
    assert b"Late" in read_backup(tmp_path / "b.zip").parts["preferences"]


@on_cpython
def test_a_board_that_needs_an_update_still_gives_a_backup(cable, rollbox, tmp_path, monkeypatch):
    monkeypatch.setattr("rollbox_core.wire.API_LEVEL", 99)
    assert "needs an update" in rollbox("erase").error
    assert rollbox("backup", tmp_path / "b.zip").code == 0


@on_cpython
def test_an_earlier_backup_is_never_harmed(cable, rollbox, tmp_path):
    file = tmp_path / "kept" / "b.zip"
    assert "folder that exists" in rollbox("backup", file).error
    file.parent.mkdir()
    file.write_bytes(b"earlier")
    assert "already exists" in rollbox("backup", file).error
    cable.before["backup.read"] = pull_cable
    assert "was lost" in rollbox("backup", file, "--force").error
    assert file.read_bytes() == b"earlier"
    assert rollbox("backup", file, "--force").code == 0
    assert list(file.parent.iterdir()) == [file]
    assert "state" in read_backup(file).parts


@on_cpython
@pytest.mark.parametrize("command", [["erase"], ["restore", SAMPLE]], ids=["erase", "restore"])
def test_without_a_yes_on_the_device_nothing_changes(cable, rollbox, monkeypatch, command):
    bench, asked = cable.bench, []
    screen = bench.screen()

    def decline():
        asked.extend(bench.screen())
        bench.tap()

    cable.before["replace.answer"] = decline
    declined = rollbox(*command)
    assert (declined.code, "answer on the device was no" in declined.err) == (1, True)
    assert "The computer asks" in asked and "unsynced" not in str(asked)

    monkeypatch.setattr(consent, "ANSWER_SECONDS", 2)
    assert "nobody answered" in rollbox(*command).err
    assert (games_on(bench), bench.screen()) == (12, screen)


@on_cpython
def test_the_device_itself_insists_on_the_press(cable):
    client = cable.bench.client
    client.request("replace.ask", action="restore", format=1)
    with pytest.raises(DeviceError, match="nobody has agreed"):
        client.request("replace.begin", size=10)
    say_yes(cable.bench)
    with pytest.raises(DeviceError, match="nobody has agreed"):
        client.request("replace.erase")  # that was not the question
    assert games_on(cable.bench) == 12


@on_cpython
def test_a_question_whose_host_has_gone_is_withdrawn(cable, rollbox):
    screen = cable.bench.screen()
    cable.before["replace.answer"] = pull_cable
    assert rollbox("erase").code == 1
    assert cable.bench.screen() != screen
    cable.bench.wait(31_000)
    assert cable.bench.screen() == screen


@on_cpython
def test_the_game_comes_back_when_a_restore_is_refused_or_its_host_has_gone(bench):
    screen = bench.screen()
    bench.client.ask_consent("restore", format=1)
    say_yes(bench)
    with pytest.raises(DeviceError, match="does not fit"):
        bench.client.begin_restore(2**30)
    assert bench.screen() == screen
    bench.client.begin_restore(10)
    bench.tap()
    assert bench.screen() == ["One moment"]
    bench.wait(31_000)
    assert bench.screen() == screen


@on_cpython
def test_erase_keeps_the_roster_and_what_was_synced(cable, rollbox):
    rollbox("players", "add", "Ann")
    rollbox("sync")
    agreeing(cable)
    erased = rollbox("erase")
    assert (erased.code, "Warning" in erased.err, games_on(cable.bench)) == (0, False, 0)
    assert rollbox("players").out == "Ann\n"
    finish_game(cable.bench)
    assert rollbox("sync", "--json").json["new_games"] == 1
    assert len(stored_moves()) == 13


@on_cpython
def test_an_erase_in_the_middle_of_a_sync_starts_it_again(cable, rollbox):
    def erase_and_play():
        cable.bench.client.request("replace.ask", action="erase")
        say_yes(cable.bench)
        cable.bench.client.request("replace.erase")
        finish_game(cable.bench)

    cable.before["archive.read"] = erase_and_play
    assert rollbox("sync", "--json").json["new_games"] == 1


@pytest.mark.parametrize("engine", ["micropython"], indirect=True)
def test_a_restore_cut_short_leaves_the_old_state_or_the_new(cable, rollbox, monkeypatch):
    bench, outcomes = cable.bench, []
    image = bench.flash / "littlefs.bin"
    bench.power_off()
    old_image = image.read_bytes()
    for delay in itertools.count(0, 2 if EVERY_CUT else 120):
        bench.power_off()
        image.write_bytes(old_image)
        bench.power_on()
        agreeing(cable).before["replace.begin"] = partial(cable.cut_power_in, delay)
        monkeypatch.setattr(replacing, "sleep", lambda seconds: bench.power_on())
        outcome = rollbox("restore", SAMPLE)
        finished = outcome.code == 0
        assert finished or "was lost" in outcome.err or "did not happen" in outcome.err
        bench.power_on()
        roster = bench.client.request("players.list")["players"]
        outcomes.append((games_on(bench), roster))
        if finished:
            break
    old, new = (12, []), (3, ["Ann", "Zoë"])
    assert outcomes == [old] * (len(outcomes) - 1) + [new] and len(outcomes) > 3


def with_parts(path, **changes):
    parts = read_backup(SAMPLE).parts | changes
    backup = Backup("e661", "2025", {k: v for k, v in parts.items() if v is not None})
    path.write_bytes(pack_backup(backup))


def with_entries(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)


BAD_FILES = {
    "No such file": lambda path: None,
    "not a Rollbox backup": lambda path: path.write_text("a shopping list"),
    "is damaged": lambda path: path.write_bytes(SAMPLE.read_bytes()[:-200]),
    "or is not": lambda path: with_entries(path, {"rollbox-backup.json": "[]"}),
    "newer rollbox": lambda path: with_entries(
        path, {"rollbox-backup.json": json.dumps({"format": 2})}
    ),
    "too large": lambda path: with_entries(path, {"x": bytes(backup_file.MAX_BYTES + 1)}),
    "Give a file": lambda path: with_parts(path, state=None),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_is_refused_before_a_device_is_looked_for(
    rollbox, tmp_path, monkeypatch, message
):
    monkeypatch.setattr(discovery, "pico_ports", list)
    BAD_FILES[message](tmp_path / "bad.zip")
    assert message in rollbox("restore", tmp_path / "bad.zip").error


@on_cpython
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": b"4\n"}, "newer firmware"),
        ({"state": b"nonsense"}, "'state' is missing or damaged"),
        ({"games-0": b"short"}, "'games-0' is missing or damaged"),
        ({"../main.py": b"1"}, "unknown part"),
    ],
)
def test_a_whole_zip_with_wrong_parts_is_refused_before_the_device_hears_of_it(
    cable, rollbox, tmp_path, changes, message
):
    with_parts(tmp_path / "bad.zip", **changes)
    assert message in rollbox("restore", tmp_path / "bad.zip").error
    assert cable.commands == []
    assert [path.name for path in (cable.bench.flash / "files").iterdir()] == ["data"]
    assert games_on(cable.bench) == 12


@on_cpython
def test_damaged_games_are_announced_before_the_question_and_the_rest_restore(
    cable, rollbox, tmp_path
):
    games = read_backup(SAMPLE).parts["games-0"]
    with_parts(tmp_path / "b.zip", **{"games-0": bytes(1) + games[1:]})
    agreeing(cable)
    said = rollbox("restore", tmp_path / "b.zip").err
    assert said.index("damaged bytes") < said.index("hold Roll") < said.index("Restored.")
    assert len(stored_moves()) == 12 + 2


@on_cpython
def test_more_games_than_the_board_holds_are_refused_before_the_question(
    make_bench, rollbox, tmp_path, monkeypatch
):
    Wiretap(stocked_bench(make_bench, tmp_path, GAMES, times=80)).plug_in(monkeypatch)
    rollbox("backup", tmp_path / "b.zip")
    one_file = "import rollbox_device.storage.space as s; s.measure = lambda: (1, 100)"
    small = Wiretap(stocked_bench(make_bench, tmp_path, GAMES, prepare=one_file))
    small.plug_in(monkeypatch)
    assert "more games than this board can" in rollbox("restore", tmp_path / "b.zip").err
    assert ("replace.answer" in small.commands, games_on(small.bench)) == (False, 12)


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs an endless file")
def test_an_endless_file_and_a_folder_are_refused(rollbox, tmp_path):
    assert "too large: the limit is 4 MiB" in rollbox("restore", "/dev/zero").error
    assert "cannot read" in rollbox("restore", tmp_path).error


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_an_entry_that_is_larger_than_it_says_is_not_unpacked(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "b.zip", "w", method) as archive:
        archive.writestr("rollbox-backup.json", bytes(4 * backup_file.MAX_BYTES))
        archive.filelist[0].file_size = 10
    tracemalloc.start()
    with pytest.raises(RollboxError, match="is damaged"):
        read_backup(tmp_path / "b.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * backup_file.MAX_BYTES


def test_a_damaged_byte_anywhere_is_refused_or_harmless(tmp_path):
    good, original, chance, refused = read_backup(SAMPLE), SAMPLE.read_bytes(), Random(3), 0
    file = tmp_path / "damaged.zip"
    for at in range(0, len(original), 5):
        file.write_bytes(original[:at] + chance.randbytes(1) + original[at + 1 :])
        try:
            assert read_backup(file) == good
        except RollboxError:
            refused += 1
    assert refused > len(original) / 10
