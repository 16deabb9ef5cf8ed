"""A scorebook with a flipped bit: each command either names the damage or is not misled by it."""

import io
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from rollbox.base.errors import RollboxError
from rollbox.scorebook import export, mending, naming
from rollbox.scorebook.figures.standings import work_out
from rollbox.scorebook.filters import select
from rollbox.scorebook.intake.device import Archive, take_records
from rollbox.scorebook.intake.files import Options, Source, take_files
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook, other_book
from rollbox.scorebook.store.log import Cursor
from tests.support.games import DEVICE, EPOCH, NEW_YEAR, evenings, store
from tests.support.link import EVERY_CUT

FLIPS = 5000 if EVERY_CUT else 120
*GAMES, NEXT_GAME = evenings(9)


@pytest.fixture
def path(computer):
    path = computer("home")
    store(*GAMES)
    with Scorebook.open() as book:
        naming.rename(book, "Ann", "Annie")
        naming.give_seat(book, "1", "Dev", "Dad")
        mending.delete(book, ["2"])
    return path


def run_sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        return [sql.execute(statement).fetchall() for statement in statements]


def stats(book):
    selections = EVERYTHING, select(book, "Annie", since="2023")
    return [work_out(book, selection).as_json() for selection in selections], naming.renames(book)


def exported(book):
    export.write(book, EVERYTHING, "json", file := io.BytesIO())
    return file.getvalue()


def sync(book):
    games = [*GAMES[:2], NEXT_GAME]
    return take_records(book, Archive(DEVICE, EPOCH, NEW_YEAR), games, Cursor(2)), stats(book)


def outcome(command):
    try:
        with Scorebook.open() as book:
            return command(book)
    except RollboxError as error:
        assert "damaged" in str(error)
        return "named"


def test_a_flipped_bit_is_named_or_harmless(path):
    """Only bytes that are not 0 are hit, as most of so small a file is empty."""
    commands = [stats, exported, sync]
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
    assert min(verdicts["named"], verdicts["harmless"]) > FLIPS / 2


def test_the_owners_view_and_index_are_no_damage_and_the_view_outlives_a_rebuild(path):
    right = outcome(stats)
    run_sql(
        path,
        "CREATE VIEW winners AS SELECT people.name FROM seats JOIN people ON id = person WHERE win",
        "CREATE INDEX by_total ON seats (total)",
        "CREATE INDEX by_kind ON entries (kind)",
        "CREATE TABLE snacks (name)",
        "ANALYZE",
        "VACUUM",
    )
    assert outcome(stats) == right
    (winners,) = run_sql(path, "SELECT * FROM winners ORDER BY 1")
    run_sql(path, "UPDATE seats SET win = 0")
    assert outcome(stats) == right
    assert run_sql(path, "SELECT * FROM winners ORDER BY 1") == [winners] != [[]]


def test_a_damaged_scorebook_is_not_imported_or_copied_but_can_be_salvaged(path, computer, rollbox):
    (copy,) = path.with_name("copies").iterdir()
    sound = copy.read_bytes()
    run_sql(path, "UPDATE entries SET details = substr(details, 2) WHERE game = '3fa9c1d2-3'")
    assert "rollbox import --salvage" in rollbox("export", "--format", "copy", "-o", copy).error
    assert "is damaged" in rollbox("rename", "Annie", "Anne").err
    assert copy.read_bytes() == sound
    computer("new")
    assert "is damaged: import a copy of it, or salvage" in rollbox("import", path).error
    salvaged = rollbox("import", path, "--salvage", "--json")
    assert (salvaged.json["new_games"], salvaged.err.count("1 damaged record")) == (6, 1)
    assert store(*GAMES).new == 1
    assert "Ann" in rollbox("stats").out


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="lists open files as Linux does")
def test_a_failed_import_has_closed_its_file_before_removing_it(path, monkeypatch):
    """Windows cannot remove a file that is open, and a cursor that lives on holds it open."""
    open_files = []

    class Folder(other_book.TemporaryDirectory):
        def cleanup(self):
            for descriptor in Path("/proc/self/fd").iterdir():
                with suppress(OSError):
                    open_files.append(self.name in str(descriptor.readlink()))
            super().cleanup()

    monkeypatch.setattr(other_book, "TemporaryDirectory", Folder)
    run_sql(path, "UPDATE entries SET details = substr(details, 2) WHERE id = 2")
    with pytest.raises(RollboxError, match="is damaged"):
        list(other_book.read_entries(path, "it"))
    assert open_files and not any(open_files)


def test_a_flipped_bit_does_not_travel_to_another_computer(path, computer):
    sound, rng = path.read_bytes(), Random(2)
    used = [at for at, byte in enumerate(sound) if byte]
    right = outcome(exported)

    def imported(book):
        with book.changing():
            take_files(book, [Source.at(path)], Options())
        return exported(book)

    for number in range(FLIPS // 8):
        at, bit, damaged = rng.choice(used[16:]), rng.randrange(8), bytearray(sound)
        damaged[at] ^= 1 << bit
        path.write_bytes(damaged)
        computer(f"new-{number}")
        assert outcome(imported) in ("named", right), f"byte {at}, bit {bit}"
