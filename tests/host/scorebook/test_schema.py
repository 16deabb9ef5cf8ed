"""The scorebook's file: old ones, newer ones, damaged ones, and commands that share one."""

import json
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from rollbox.base.errors import RollboxError
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.store import FILE_NAME, Scorebook, file, schema_1, seals
from tests.support.games import DEVICE, EPOCH, evenings, store, written

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def path(home):
    home.mkdir()
    return home / FILE_NAME


@pytest.fixture
def sample(path):
    """Of schema 1. Never regenerate it: add a sample for each new schema."""
    shutil.copyfile(SAMPLES / "schema-1.sqlite3", path)
    return path


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        return sql.execute(statement).fetchall()


def promised(found, expected):
    """`found`, less any keys that have been added since `expected` was written."""
    if isinstance(expected, dict):
        return {key: promised(found[key], expected[key]) for key in expected}
    if isinstance(expected, list):
        return [promised(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("command", ["export", "stats"])
def test_the_first_schema_still_gives_the_same_answers(sample, rollbox, command):
    expected = json.loads((SAMPLES / "schema-1.json").read_text(encoding="utf-8"))[command]
    assert promised(rollbox(command, "--json").json, expected) == expected


@pytest.fixture
def second_sample(path):
    shutil.copyfile(SAMPLES / "schema-2.sqlite3", path)


@pytest.mark.parametrize("way", ["opened", "imported"])
@pytest.mark.parametrize("schema", [2, 3])
def test_each_later_schema_still_gives_the_same_answers(path, rollbox, zone, schema, way):
    zone("UTC0")  # a day alone is exported as its local noon
    file = SAMPLES / f"schema-{schema}.sqlite3"
    if way == "opened":
        shutil.copyfile(file, path)
    else:
        assert rollbox("import", file, file).code == 0
    for command, expected in json.loads(file.with_suffix(".json").read_text("utf-8")).items():
        assert promised(rollbox(*command.split(), "--json").json, expected) == expected


def test_a_damaged_second_schema_is_not_upgraded_but_can_be_salvaged(
    second_sample, path, rollbox, computer
):
    run_sql(path, "UPDATE games SET played_at = played_at + 1 WHERE id = 1")
    assert "is damaged" in rollbox("history").error
    assert run_sql(path, "PRAGMA user_version") == [(2,)]
    computer("new")
    assert rollbox("import", path, "--salvage").out == "10 new games, 1 deleted.\n"


def test_the_second_schema_still_knows_the_versions_that_it_has_seen(second_sample):
    """So the hashes that it stored are made as they were then."""
    scores = {2: 10, 4: 30}
    again = [
        written(f"rules drop-dead; players Ann; points {score}", number, epoch=0x5C0FFEE2)
        for number, score in scores.items()
    ]
    assert store(*again) == Added()


def test_the_first_schema_keeps_its_deletions_and_renames_and_forgets_its_cursor(sample):
    game = "rules drop-dead; players Bobby; points 5"
    with Scorebook.open() as book:
        assert (book.log.cursor(DEVICE, EPOCH).position, book.log.missing(EPOCH)) == (0, 1)
        assert book.dice_counts().faces == (8, 9, 5, 4, 6, 3)
    assert store(written(game, 5), written(game, 8)) == Added(new=1)
    with Scorebook.open() as book:
        assert book.find("8").names == ["Bob"]


def test_a_guest_renamed_under_schema_1_keeps_those_games_and_gets_no_more(sample, rollbox):
    game = "rules drop-dead; players Player 1; points 5"
    record = written(game, 7).encode()
    ((last,),) = run_sql(sample, "SELECT id FROM games WHERE number = 7")
    run_sql(sample, f"UPDATE records SET record = x'{record.hex()}' WHERE game = {last}")
    run_sql(sample, "INSERT INTO names (on_device, shown) VALUES ('Player 1', 'Dad')")
    store(written(game, 8))
    assert [game["scores"] for game in rollbox("export").json[-2:]] == [{"Dad": 5}, {"Player 1": 5}]


def test_an_upgrade_runs_once_and_leaves_a_copy_for_going_back(sample, monkeypatch):
    dump = "SELECT * FROM games JOIN records ON game = id"
    before = run_sql(sample, dump)
    for _ in range(2):
        with Scorebook.open() as book:
            assert book.count() == 5
        monkeypatch.delattr(schema_1, "entries", raising=False)
    assert run_sql(sample, "PRAGMA user_version") == [(file.VERSION,)]
    assert run_sql(sample.with_name("stats-schema-1.sqlite3"), dump) == before


def test_a_correction_that_schema_1_took_for_a_second_game_becomes_one(sample, rollbox):
    def ann_and_bob(bob, revision):
        game = f"rules drop-dead; players Ann, Bob; points 1000; points {bob}"
        return written(game, 20, revision=revision).encode().hex()

    for row, twin, bob in ((20, 0, 750), (21, 1, 1250)):
        run_sql(
            sample,
            f"INSERT INTO games SELECT {row}, epoch, 20, {twin}, device, rule_set, played_at,"
            " synced_at, sort_time, status, problem, seats, drop_dead_turns, dice"
            " FROM games WHERE id = 1",
        )
        run_sql(sample, f"INSERT INTO records VALUES ({row}, x'{ann_and_bob(bob, 101)}')")
    games = [game for game in rollbox("export").json if "-20" in game["id"]]
    assert [game["winners"] for game in games] == [["Bob"]]


def test_an_interrupted_upgrade_changes_nothing(sample, monkeypatch):
    def interrupted(sql):
        raise KeyboardInterrupt

    before = sample.read_bytes()
    monkeypatch.setattr(seals, "renew", interrupted)  # its last step
    with pytest.raises(KeyboardInterrupt), Scorebook.open():
        pass
    assert sample.read_bytes() == before


def test_a_newer_schema_is_refused_and_left_untouched(sample, rollbox):
    run_sql(sample, f"PRAGMA user_version = {file.VERSION + 1}")
    before = sample.read_bytes()
    for command in (["stats"], ["rename", "Ann", "Anne"], ["delete", "1"]):
        assert "upgrade rollbox" in rollbox(*command).error
    assert sample.read_bytes() == before


def test_another_programs_database_is_refused_and_left_untouched(path, rollbox):
    run_sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert "another program's database" in rollbox("stats").error
    assert path.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda data: b"not SQLite " * 99, lambda data: data[:9000]])
def test_a_damaged_file_is_one_line_of_error(sample, rollbox, damage):
    sample.write_bytes(damage(sample.read_bytes()))
    assert "Move it away, and sync again" in rollbox("export").error


def test_a_writer_that_never_lets_go_blocks_other_writers_but_no_reader(sample, monkeypatch):
    monkeypatch.setattr(file, "LOCK_TIMEOUT_S", 0)
    with Scorebook.open() as holder, holder.changing():
        with Scorebook.open() as reader:
            assert reader.count() == 5
        with pytest.raises(RollboxError, match="Wait for the other program"):
            store(*evenings(1))


def test_a_snapshot_neither_sees_nor_delays_a_sync():
    first, second = evenings(2)
    store(first)
    with Scorebook.open(snapshot=True) as reader:
        assert reader.count() == 1
        assert store(second).new == 1
        assert reader.count() == 1


def test_syncs_that_race_to_create_and_fill_the_database_store_each_game_once(path):
    records, start = list(evenings(12)), threading.Barrier(6)

    def sync(_):
        start.wait()
        return sum(store(record).new for record in records)

    with ThreadPoolExecutor(start.parties) as pool:
        assert sum(pool.map(sync, range(start.parties))) == len(records)
    assert run_sql(path, "PRAGMA integrity_check") == [("ok",)]
    assert run_sql(path, "SELECT count(*) FROM games") == [(len(records),)]


@pytest.mark.parametrize(
    "flip",
    [
        "ALTER TABLE people RENAME TO others; ALTER TABLE others RENAME TO People",
        "UPDATE games SET device = CAST(device AS BLOB)",
    ],
)
def test_a_plain_table_with_a_bit_that_changes_no_sum_is_rebuilt(path, rollbox, flip):
    store(*evenings(2))
    before = rollbox("export").json
    for statement in flip.split(";"):
        run_sql(path, statement)
    assert rollbox("export").json == before
