"""The host's check of a backup, held to the device's own."""

from pathlib import Path

import pytest

from rig.on_device.storage import usage
from rollbox.backup import check as backup_check
from rollbox.backup.check import check_parts
from rollbox.backup.file import read_backup
from rollbox.base.errors import RollboxError
from rollbox_core.errors import Refused
from rollbox_core.layout import FORMAT
from rollbox_device.storage import Store, sync

PARTS = read_backup(Path(__file__).parents[2] / "samples" / "backup-1.zip").parts


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.statvfs", lambda _: (4096, 4096, 160, 100), raising=False)
    return Store("data", lambda: None)


def flipped(data, *places):
    return bytes(byte ^ (at in places) for at, byte in enumerate(data))


def spoiled(name, data):
    middle = len(data) // 2
    for changed in (b"", data[:-1], data + b"x", flipped(data, 0), flipped(data, 0, middle)):
        yield PARTS | {name: changed}
    yield {other: content for other, content in PARTS.items() if other != name}
    yield PARTS | {name + "1": data}


def refuses(check, error):
    try:
        check()
    except error:
        return True
    return False


@pytest.mark.parametrize("name", PARTS)
def test_the_host_refuses_whatever_the_device_would(store, name):
    verdicts = [
        (
            refuses(lambda parts=parts: check_parts(parts), RollboxError),
            refuses(lambda parts=parts: usage.restore(store, parts), Refused),
        )
        for parts in spoiled(name, PARTS[name])
    ]
    assert (False, True) not in verdicts
    assert verdicts.count((True, True)) >= 3


def test_one_whole_copy_of_a_sealed_part_is_enough():
    assert check_parts(PARTS | {"state": flipped(PARTS["state"], 0)}) == check_parts(PARTS)


def test_an_archive_that_has_dropped_its_oldest_games_is_whole(store):
    while not sync.summary(store)["start"]:
        usage.play_wide_game(store)
    summary, contents = sync.summary(store), check_parts(usage.back_up(store))
    assert contents == backup_check.Contents(FORMAT, summary["end"] - summary["start"], 0)
