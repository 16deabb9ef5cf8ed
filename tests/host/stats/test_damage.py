"""A database with a flipped bit: each command either names the damage or is not misled by it."""

import io
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from rollbox.base.errors import RollboxError
from rollbox.stats import export, mending
from rollbox.stats.database import Database
from rollbox.stats.figures import work_out
from rollbox.stats.importing import import_files
from rollbox.stats.selection import EVERYTHING, select
from rollbox.stats.tallies import read_tallies
from tests.support.games import DEVICE, EPOCH, NEW_YEAR, evenings, store
from tests.support.link import EVERY_CUT

FLIPS = 5000 if EVERY_CUT else 200
*GAMES, NEXT_GAME = evenings(9)


@pytest.fixture
def path(computer):
    path = computer("home")
    store(*GAMES)
    with Database.open() as database:
        mending.rename(database, "Ann", "Annie")
        mending.give_seat(database, "1", "Dev", "Dad")
        mending.delete(database, ["2"])
    return path


def stats(database):
    return work_out(read_tallies(database, EVERYTHING)).as_json()


def stats_of_one(database):
    return work_out(read_tallies(database, select(database, "Annie", since="2023"))).as_json()


def exported(database):
    export.write(database.games(), "json", file := io.BytesIO())
    return file.getvalue()


def last(database):
    return database.find("last").in_full()


def sync(database):
    games = [*GAMES[:2], NEXT_GAME]
    return database.add(DEVICE, EPOCH, games, cursor=2, synced_at=NEW_YEAR), stats(database)


def outcome(command):
    try:
        with Database.open() as database:
            return command(database)
    except RollboxError as error:
        assert "damaged" in str(error)
        return "named"


def test_a_flipped_bit_is_named_or_harmless(path):
    """Only bytes that are not 0 are hit, as most of so small a file is empty."""
    commands = [stats, stats_of_one, exported, last, mending.renames, sync]
    sound, rng, verdicts = path.read_bytes(), Random(1), Counter()
    right = [outcome(command) for command in commands]
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(FLIPS):
        at, bit, damaged = rng.choice(used), rng.randrange(8), bytearray(sound)
        damaged[at] ^= 1 << bit
        for stale in path.parent.glob(f"{path.name}-*"):
            stale.unlink()
        path.write_bytes(damaged)
        for command, expected in zip(commands, right, strict=True):
            found = outcome(command)
            assert found in ("named", expected), f"{command.__name__}, byte {at}, bit {bit}"
            verdicts["named" if found == "named" else "harmless"] += 1
    assert min(verdicts["named"], verdicts["harmless"]) > FLIPS


def test_a_damaged_database_is_not_imported_but_can_be_salvaged(path, computer, rollbox):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute("UPDATE records SET record = substr(record, 2) WHERE game = 3")
        sql.execute("UPDATE games SET synced_at = synced_at + 1 WHERE id = 4")
    assert "rollbox import --salvage" in rollbox("stats").error
    computer("new")
    assert "is damaged: import a backup of it, or add --salvage" in rollbox("import", path).error
    salvaged = rollbox("import", path, "--salvage", "--json")
    assert (salvaged.json["new_games"], salvaged.err.count("3fa9c1d2-3 is damaged")) == (6, 1)
    assert store(*GAMES).new == 1


def test_a_flipped_bit_does_not_travel_to_another_computer(path, computer):
    sound, rng = path.read_bytes(), Random(2)
    used = [at for at, byte in enumerate(sound) if byte]
    right = outcome(exported)

    def imported(database):
        import_files(database, [path])
        return exported(database)

    for number in range(FLIPS // 8):
        at, bit, damaged = rng.choice(used[16:]), rng.randrange(8), bytearray(sound)
        damaged[at] ^= 1 << bit
        path.write_bytes(damaged)
        computer(f"new-{number}")
        assert outcome(imported) in ("named", right), f"byte {at}, bit {bit}"
