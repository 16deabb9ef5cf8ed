"""Reading another computer's database, which is left exactly as it was."""

import json
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import read_start
from rollbox.base.progress import note
from rollbox.stats import schema, schema_1, seals
from rollbox.stats.arrival import Arrival, Contents, Deletion, Version
from rollbox.stats.dating import Dating
from rollbox.stats.rows import given_seats
from rollbox.stats.stored import DamagedGame, Key, read_record
from rollbox_core.errors import Refused
from rollbox_core.games import kind_named
from rollbox_core.rules import Rules

MAX_BYTES = 2**30
_MAGIC = b"SQLite format 3\0"


def is_database(path: Path) -> bool:
    return read_start(path, len(_MAGIC)) == _MAGIC


@contextmanager
def opened(path: Path, label: str, salvage: bool = False) -> Iterator[Contents]:
    """With `salvage`, a damaged one gives up those of its games whose own records are sound."""
    if path.stat().st_size > MAX_BYTES:
        raise RollboxError(f"{label} is too large: the limit is {MAX_BYTES >> 20} MiB")
    with tempfile.TemporaryDirectory() as folder:
        # A copy, since SQLite writes beside a file even to read it. Its log may hold games too.
        copy = Path(folder, schema.FILE_NAME)
        shutil.copyfile(path, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path.resolve()}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy, isolation_level=None)) as sql:
            with _damage_named(label, salvage):
                contents = _contents(sql, label, salvage)
            yield replace(contents, games=_named_if_damaged(contents.games, label, salvage))


@contextmanager
def _damage_named(label: str, salvage: bool) -> Iterator[None]:
    """Only around reading: a failure of our own database must not be laid at this one's door."""
    try:
        yield
    except (
        sqlite3.DatabaseError,
        DamagedGame,
        Refused,
        ValueError,
        LookupError,
        TypeError,
    ) as error:
        remedy = "import a backup of it" + ("" if salvage else ", or add --salvage")
        raise RollboxError(f"{label} is damaged: {remedy}") from error


def _named_if_damaged(games: Iterable[Arrival], label: str, salvage: bool) -> Iterator[Arrival]:
    with _damage_named(label, salvage):
        yield from games


def _contents(sql: sqlite3.Connection, label: str, salvage: bool) -> Contents:
    version = schema.checked_version(sql, label)
    if version == 0:
        return Contents(())
    if version == 1:
        if not salvage:
            schema_1.check(sql)
        return schema_1.read(sql)
    if not salvage:
        seals.check_pages(sql)
        seals.check(sql, (*seals.SMALL, *seals.LARGE))
    names = sql.execute("SELECT on_device, shown, stamp FROM names")
    saved = sql.execute("SELECT game, name, json, stamp FROM rule_sets WHERE stamp")
    return Contents(
        _games(sql, salvage),
        {name: (shown, stamp) for name, shown, stamp in names},
        [
            (Rules(kind_named(game), name, json.loads(values)), stamp)
            for game, name, values, stamp in saved
        ],
        [Key(*key) for key in sql.execute("SELECT * FROM forgotten")],
    )


def _games(sql: sqlite3.Connection, salvage: bool) -> Iterator[Arrival]:
    devices = dict(sql.execute("SELECT id, name FROM devices"))
    versions = defaultdict(list)
    for play, fingerprint, row in sql.execute("SELECT * FROM versions"):
        versions[row].append(Version(play, fingerprint))
    games = sql.cursor()
    games.row_factory = sqlite3.Row
    for game in games.execute(
        "SELECT *, CAST(record AS BLOB) AS data FROM games NOT INDEXED"
        " LEFT JOIN records ON game = id ORDER BY id"
    ):
        key = Key(game["epoch"], game["number"], game["twin"])
        try:
            record = read_record(key, game["data"])
        except DamagedGame:
            if not (salvage or game["deleted"]):
                raise
            note(f"Game {key} is damaged, and is left out.")
            continue
        yield Arrival(
            record,
            devices.get(game["device"], ""),
            game["synced_at"],
            Dating(game["dated_by"], game["played_at"], game["date_stamp"]),
            game["revision"],
            game["sitting"],
            rebuilt=bool(game["rebuilt"]),
            twin=key.twin,
            corrected_at=game["corrected_at"],
            sort_time=game["sort_time"],
            original_seen=bool(game["original_seen"]),
            earlier=versions[game["id"]],
            deletion=Deletion(bool(game["deleted"]), game["deletion_stamp"]),
            given=given_seats(sql, game["id"]),
        )
