"""`rollbox import`: written games, a JSON export, or another computer's database."""

import calendar
import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import label_of, read_file
from rollbox.base.progress import note
from rollbox.stats import other_database, read_export
from rollbox.stats.arrival import Arrival, record_of, version_of
from rollbox.stats.database import Added, Database
from rollbox.stats.dating import Dating, by_hand
from rollbox.stats.intake import Intake
from rollbox.stats.tally import Replay
from rollbox.text.rules_file import NamedSets
from rollbox.text.textfile import at_line, decode_text
from rollbox.text.transcript import Transcript, parse_games
from rollbox_core.game import Setup
from rollbox_core.moves import KIND_THROW

MAX_TEXT_BYTES = 32 * 2**20
_MOST_LINES_NAMED = 5
_ZIP = b"PK\x03\x04"


def import_files(
    database: Database,
    paths: Sequence[Path],
    labels: Sequence[str] | None = None,
    salvage: bool = False,
) -> Added:
    """All of the files, or nothing. `labels` are what messages call them."""
    added, now = Added(), int(time.time())
    with database.changing():
        for path, label in zip(paths, labels or map(label_of, paths), strict=True):
            intake = Intake(database.sql, now)
            # Only a file can be a database, and a pipe cannot be looked at twice.
            if os.path.isfile(path) and other_database.is_database(path):
                with other_database.opened(path, label, salvage) as contents:
                    added += intake.take_contents(contents)
            else:
                text = _text_of(path, label)
                added += intake.take(_games_in(text, label, now, intake.rows.rule_sets.named))
    return added


def _text_of(path: Path, label: str) -> str:
    data = read_file(path, MAX_TEXT_BYTES)
    if data.startswith(_ZIP):
        raise RollboxError(
            f"{label} is not plain text. If it is a device's backup, use 'rollbox restore' and"
            " then sync; if it is a document, save it as text."
        )
    return decode_text(data, label)


def _games_in(text: str, label: str, now: int, named: NamedSets) -> Iterator[Arrival]:
    start = text[:1000].lstrip()
    if start.startswith(("[", "{")):
        return read_export.games_in(text, label)
    if start.startswith(("id,rules,", "game,date,")):
        raise RollboxError(f"{label} is a CSV export: import one made with --format json")
    return _written_games(text, label, now, named)


def _written_games(text: str, label: str, now: int, named: NamedSets) -> Iterator[Arrival]:
    copies: Counter[int] = Counter()
    unfinished = []
    for written in parse_games(text, label, named):
        with at_line(label, written.line):
            yield _arrival(written, now, copies)
        if not written.game.over:
            unfinished.append(written.line)
    if unfinished:
        lines = ", ".join(map(str, unfinished[:_MOST_LINES_NAMED]))
        more = ", ..." * (len(unfinished) > _MOST_LINES_NAMED)
        note(f"{label}: games that stop before their end count as abandoned: line {lines}{more}.")


def _arrival(written: Transcript, now: int, copies: Counter[int]) -> Arrival:
    """Its id is made from what it says, so every computer and every import give it the same."""
    if not written.moves:
        raise RollboxError("this game has no moves: add them, or take it out")
    dating = by_hand(written.when, now) if written.when else Dating()
    if dating is None:
        raise RollboxError("this game's date is in the future: check it, and this computer's clock")
    setup = written.game.setup
    by_people = not any(setup.computers)
    real_dice = by_people and not any(kind == KIND_THROW for kind, _ in written.moves)
    record = record_of(written, Setup(setup.rules, setup.players, setup.computers, real_dice))
    # Hashes can collide. These two make the record's fingerprint differ from any other game's.
    if written.when:
        record.time = calendar.timegm(written.when.timetuple())
    text_hash = version_of(record).fingerprint
    record.epoch = (text_hash + copies[text_hash]) % 2**32
    copies[text_hash] += 1
    replay = Replay(written.game, written.turns)
    return Arrival(record, "", now, dating, revision=0, rebuilt=True, replay=replay)
