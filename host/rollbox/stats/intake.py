"""Taking in games: each exactly once, however often and by whichever way it comes.

An id alone does not settle what is one game. A device files a correction under the same id with a
higher revision, but two devices that were restored from one backup use the same revisions for
different corrections. And flash that was copied, or that went back in time, uses an id again for
another game, its twin. So the database remembers every version that it has seen of each game.
"""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from rollbox.stats import dating
from rollbox.stats.arrival import (
    LONG_AGO,
    UNKNOWN_REVISION,
    Arrival,
    Contents,
    Deletion,
    Version,
    may_be_one_game,
    version_of,
)
from rollbox.stats.dating import Dating
from rollbox.stats.rows import GameRows, given_seats
from rollbox.stats.same_play import SamePlay
from rollbox.stats.stored import IS_KEY, WRITTEN, Key
from rollbox_core.layout import REVISION_LEAP


@dataclass(frozen=True)
class Added:
    new: int = 0
    revised: int = 0
    flagged: tuple[tuple[str, str], ...] = ()  # (id, what does not add up)
    known: int = field(default=0, compare=False)  # arrivals that were no news
    new_rows: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __add__(self, other: "Added") -> "Added":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Added(*(ours + theirs for ours, theirs in pairs))

    def summary(self) -> str:
        corrected = f", {self.revised:,} corrected" if self.revised else ""
        return (f"{self.new or 'No'} new game" + "s" * (self.new != 1)) + corrected

    def warnings(self) -> list[str]:
        return [
            f"Game {game_id} does not add up, so it counts in no figure: {reason}"
            for game_id, reason in self.flagged
        ]

    def as_json(self) -> dict[str, object]:
        flagged = [game_id for game_id, _ in self.flagged]
        return {"new_games": self.new, "corrected_games": self.revised, "flagged_games": flagged}


class _Held(NamedTuple):
    """A stored game, as far as it bears on one that arrives."""

    row: int
    key: Key
    deleted: bool
    corrected_at: int
    revision: int
    rebuilt: bool
    original_seen: bool
    archive: int


class Intake:
    """One batch of a sync, or one file. Needs a transaction."""

    def __init__(self, sql: sqlite3.Connection, now: int) -> None:
        self._sql, self._now = sql, now
        self.rows = GameRows(sql)
        (last_row,) = sql.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
        self._first_new_row = last_row + 1
        self._earlier_games = SamePlay(self.rows, f"id <= {last_row}")
        self._written_games = SamePlay(self.rows, f"id <= {last_row} AND number = {WRITTEN}")
        self._met: set[int] = set()  # within a file, two games are never one
        self._new: dict[int, None] = {}
        self._known = 0
        self._corrections: dict[int, list[Version | None]] = {}  # by row, from what it was
        self._problems: dict[int, tuple[str, str]] = {}
        self._to_order: dict[int, int] = {}

    def take(self, arrivals: Iterable[Arrival]) -> Added:
        dating.bring_back_from_the_future(self._sql, self._now)
        for arrival in arrivals:
            self._take(arrival)
        dating.order_each_sync(self._sql, self._first_new_row)
        dating.put_in_order(self._sql, self._to_order)
        # Reading an archive again can pass through old corrections, and end where it began.
        revised = sum(steps[0] != steps[-1] for steps in self._corrections.values())
        problems = tuple(self._problems.values())
        return Added(len(self._new), revised, problems, self._known, tuple(self._new))

    def take_contents(self, contents: Contents) -> Added:
        self.rows.names.take_in(contents.names)
        for rules, stamp in contents.saved_rule_sets:
            self.rows.rule_sets.mark_saved(rules, stamp)
        added = self.take(contents.games)
        for key in contents.forgotten:
            self._sql.execute("REPLACE INTO forgotten VALUES (?, ?, ?)", key)
            for held in self._held(IS_KEY, *key):
                if held.row not in self._met:  # one that came with these is a twin of it
                    self._set_deletion(held.row, Deletion(True, LONG_AGO))
        return added

    def redate(self, key: Key, found: Dating) -> None:
        """Give the latest game under an id its true time, if a fast clock put it in the future."""
        self._sql.execute(
            "UPDATE games SET played_at = ?, synced_at = ? WHERE epoch = ? AND number = ?"
            f" AND dated_by = {dating.BY_CLOCK} AND played_at > ?",
            (found.time, self._now, key.epoch, key.number, self._now + dating.CLOCK_SLACK),
        )

    def _take(self, arrival: Arrival) -> None:
        held = self._recognise(arrival)
        if held:
            row, key = held.row, held.key
            changed = self._correct(held, arrival)
            self._known += not changed
            self._learn(row, key, arrival)
        else:
            key, changed = self._free_key(arrival), True
            if self._sql.execute(f"SELECT 1 FROM forgotten WHERE {IS_KEY}", key).fetchone():
                self._known += 1
                return
            row = self._insert(arrival, key)
        self._met.add(row)
        self.rows.give_seats(row, arrival.given)
        versions = [(*version, row) for version in (arrival.version, *arrival.earlier)]
        self._sql.executemany("INSERT OR IGNORE INTO versions VALUES (?, ?, ?)", versions)
        if arrival.archive:
            self._note_twin(arrival, key)
        if changed and key.number != WRITTEN:
            self._absorb_written_copy(row, key, arrival)

    # Which game is it?

    def _recognise(self, arrival: Arrival) -> _Held | None:
        epoch, number, twin = arrival.key
        if number == WRITTEN:
            seen = "id IN (SELECT game FROM versions WHERE play = ? AND fingerprint = ?)"
            found = self._held(seen, *arrival.version)
            row = None if found else self._earlier_games.find(arrival, self._met)
            return next(iter(self._held("id = ?", row) if row else found), None)

        twins = self._held("epoch = ? AND number = ?", epoch, number)
        if not arrival.archive:
            twins = [held for held in twins if held.row not in self._met]
        elif len(twins) > 1:
            query = "SELECT twin FROM twins_shown WHERE device = ? AND epoch = ? AND number = ?"
            device = self.rows.device(arrival.device)
            (twin,) = self._sql.execute(query, (device, epoch, number)).fetchone() or (0,)
        twins.sort(key=lambda held: held.key.twin != twin)
        for test in (self._shares_a_version, self._shares_its_play, self._may_be_related):
            for held in twins:
                if test(held, arrival):
                    return held
        return None

    def _shares_a_version(self, held: _Held, arrival: Arrival) -> bool:
        return any(self._has(held, *version) for version in (arrival.version, *arrival.earlier))

    def _shares_its_play(self, held: _Held, arrival: Arrival) -> bool:
        return self._has(held, arrival.version.play)

    def _may_be_related(self, held: _Held, arrival: Arrival) -> bool:
        """Two games whose originals are both known, and differ, are twins."""
        if held.original_seen and arrival.knows_original:
            return False
        record = self.rows.record(held.row)
        same_source = not (held.rebuilt or arrival.rebuilt)
        return record is None or may_be_one_game(record, arrival.record, same_source)

    def _has(self, held: _Held, play: int, fingerprint: int | None = None) -> bool:
        """Whether this game has been seen in that version, or in any with that play."""
        query, values = "SELECT 1 FROM versions WHERE game = ? AND play = ?", [held.row, play]
        if fingerprint is not None:
            query, values = query + " AND fingerprint = ?", [*values, fingerprint]
        return bool(self._sql.execute(query, values).fetchone())

    def _held(self, condition: str, *values: int) -> list[_Held]:
        found = self._sql.execute(
            "SELECT id, epoch, number, twin, deleted, corrected_at, revision, rebuilt,"
            f" original_seen, archive FROM games JOIN records ON game = id WHERE {condition}",
            values,
        )
        return [_Held(row[0], Key(*row[1:4]), *row[4:]) for row in found]

    def _free_key(self, arrival: Arrival) -> Key:
        keys = (arrival.key._replace(twin=twin) for twin in count(arrival.twin))
        return next(key for key in keys if not self._held(IS_KEY, *key))

    def _note_twin(self, arrival: Arrival, key: Key) -> None:
        """An archive has a game before its corrections, so they are to the twin last read there."""
        shown = self.rows.device(arrival.device), key.epoch, key.number
        if key.twin:
            self._sql.execute("REPLACE INTO twins_shown VALUES (?, ?, ?, ?)", (*shown, key.twin))
        else:
            query = "DELETE FROM twins_shown WHERE device = ? AND epoch = ? AND number = ?"
            self._sql.execute(query, shown)

    # Which version is the latest?

    def _is_later(self, arrival: Arrival, held: _Held) -> bool:
        if arrival.revision == 0 or arrival.key.number == WRITTEN:
            return False
        if arrival.archive and arrival.archive == held.archive:
            return arrival.revision > held.revision
        play, fingerprint = arrival.version
        # Text has the names that were shown, so they are no sign of a correction.
        if self._has(held, play, None if arrival.rebuilt or held.rebuilt else fingerprint):
            return False
        if held.revision == 0:
            return True
        if arrival.revision == UNKNOWN_REVISION:
            return held.original_seen or held.rebuilt
        if arrival.inherited and arrival.revision < REVISION_LEAP:  # made before the backup
            return arrival.revision > held.revision
        if arrival.archive:
            return True  # a device does not say when it was corrected: the last to be read stands
        record = self.rows.record(held.row)
        if record is None or version_of(record) in arrival.earlier:
            return True
        return (arrival.corrected_at, arrival.revision) > (held.corrected_at, held.revision)

    def _correct(self, held: _Held, arrival: Arrival) -> bool:
        """Returns whether the arrival took the place of a game that is not deleted."""
        written = arrival.key.number == WRITTEN
        original_seen = held.original_seen or (arrival.knows_original and not written)
        if not self._is_later(arrival, held):
            if original_seen != held.original_seen:
                query = "UPDATE records SET original_seen = 1 WHERE game = ?"
                self._sql.execute(query, (held.row,))
            return False
        if held.deleted:  # in case it is brought back
            self.rows.replace(held.row, arrival, original_seen)
            return False
        if held.row not in self._corrections:
            record = self.rows.record(held.row)
            self._corrections[held.row] = [version_of(record) if record else None]
        self._corrections[held.row].append(arrival.version)
        self._note_problem(held.row, held.key, self.rows.replace(held.row, arrival, original_seen))
        return True

    # Storing it, and what is known about it

    def _insert(self, arrival: Arrival, key: Key) -> int:
        latest = min(arrival.synced_at, self._now, arrival.sort_time or self._now)
        row, problem = self.rows.insert(arrival, key, arrival.dating.sort_time(latest))
        if arrival.deletion.deleted:
            self._known += 1
        else:
            self._new[row] = None
            self._note_problem(row, key, problem)
        self._order_from(key)
        return row

    def _learn(self, row: int, key: Key, arrival: Arrival) -> None:
        """Take what an arrival knows better about a game that is here."""
        synced_at, sitting, *ours = self._sql.execute(
            "SELECT synced_at, sitting, dated_by, played_at, date_stamp FROM games WHERE id = ?",
            (row,),
        ).fetchone()
        theirs = arrival.dating
        if theirs.rank > Dating(*ours).rank and theirs.time <= synced_at + dating.CLOCK_SLACK:
            dating.set_date(self._sql, row, theirs._replace(time=min(theirs.time, synced_at)))
            self._order_from(key)
        if arrival.sitting and not sitting:
            self._sql.execute("UPDATE games SET sitting = ? WHERE id = ?", (arrival.sitting, row))
        if arrival.deletion.stamp:
            self._set_deletion(row, arrival.deletion)

    def _absorb_written_copy(self, row: int, key: Key, arrival: Arrival) -> None:
        """A device's game takes the place of one that was imported in writing before it came."""
        copy = self._written_games.find(arrival, self._met)
        if copy is None:
            return
        deleted, stamp, *date = self._sql.execute(
            "SELECT deleted, deletion_stamp, dated_by, played_at, date_stamp"
            " FROM games WHERE id = ?",
            (copy,),
        ).fetchone()
        self._learn(
            row, key, replace(arrival, dating=Dating(*date), deletion=Deletion(deleted, stamp))
        )
        self.rows.give_seats(row, given_seats(self._sql, copy))
        query = "UPDATE OR REPLACE versions SET game = ? WHERE play = ? AND game = ?"
        self._sql.execute(query, (row, arrival.version.play, copy))
        self.rows.remove(copy)
        self._met.add(copy)
        if row in self._new:
            del self._new[row]
            self._known += 1

    def _set_deletion(self, row: int, deletion: Deletion) -> None:
        self._sql.execute(
            "UPDATE games SET deleted = ?, deletion_stamp = ? WHERE id = ? AND deletion_stamp < ?",
            (*deletion, row, deletion.stamp),
        )

    def _note_problem(self, row: int, key: Key, problem: str | None) -> None:
        self._problems.pop(row, None)
        if problem:
            self._problems[row] = str(key), problem

    def _order_from(self, key: Key) -> None:
        if key.number != WRITTEN:
            self._to_order[key.epoch] = min(key.number, self._to_order.get(key.epoch, key.number))
