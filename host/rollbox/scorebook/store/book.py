"""The open scorebook: what the commands and the app read, and the transaction that changes it."""

import json
import re
import sqlite3
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, Self

from rollbox.base.errors import RollboxError
from rollbox.base.paths import data_dir
from rollbox.scorebook.clocks import Clocks
from rollbox.scorebook.dating import Dating
from rollbox.scorebook.dossier import Dossier
from rollbox.scorebook.entries import SAVED_RULES, VISIT, Key
from rollbox.scorebook.filing import Filing
from rollbox.scorebook.people import People, Player, told_apart
from rollbox.scorebook.play import Play, rules_as_text, rules_from_text
from rollbox.scorebook.selection import DELETED_OR_NOT, EVERYTHING, Selection
from rollbox.scorebook.store import copies, file, migrations, plain, seals
from rollbox.scorebook.store.log import Log
from rollbox.scorebook.store.sums import Sums
from rollbox.scorebook.store.where import where
from rollbox.scorebook.stored import Result, StoredGame
from rollbox.scorebook.tally import DiceCounts, count_dice, throws_of
from rollbox_core.games import kind_named, preset_names
from rollbox_core.rules import Rules

_TYPED_ID = re.compile(r"(?:([0-9a-f]{1,8})-)?([0-9]{1,10})(?:\.([0-9]{1,4}))?")


class Scorebook:
    def __init__(self, sql: sqlite3.Connection, path: Path) -> None:
        self._sql, self.path = sql, path
        self.log, self.sums = Log(sql), Sums(sql)
        self._wants_a_copy = False

    @classmethod
    @contextmanager
    def open(cls, *, snapshot: bool = False) -> Iterator[Self]:
        """With `snapshot`, every read sees the same games whatever other commands do meanwhile."""
        path = data_dir() / file.FILE_NAME
        with file.connect(path) as sql:
            migrations.bring_up_to_date(sql, path)
            sql.execute("PRAGMA synchronous = FULL")  # the device may drop what has been committed
            if snapshot:  # each of the app's many threads would keep the usual 2 MB
                sql.execute("PRAGMA cache_size = -400")
            book = cls(sql, path)
            book._check()
            if snapshot:
                sql.execute("BEGIN")
            yield book
            if book._wants_a_copy:
                copies.keep_one(sql, path)

    def _check(self) -> None:
        with file.transaction(self._sql, writing=False):
            seals.check_kept(self._sql)
            sound = seals.plain_is_sound(self._sql)
        if not sound:
            self.rebuild()

    # Changing

    @contextmanager
    def changing(self, preview: bool = False) -> Iterator[None]:
        """All or nothing. With `preview` it is nothing, but inside it the games can be read."""
        self.log.unsettled.clear()
        wanted = self._wants_a_copy
        with file.transaction(self._sql):
            yield
            if preview:
                self._sql.rollback()
                self._wants_a_copy = wanted
            else:
                self.settle()
                seals.renew(self._sql)

    def settle(self) -> list[plain.Change]:
        """Let the entries just added show in the games that are read."""
        self._wants_a_copy |= any(entry.kind != VISIT for entry in self.log.unsettled)
        return plain.settle(self._sql, self.log)

    def rebuild(self) -> None:
        with self.changing():
            plain.rebuild(self._sql, self.log)

    def remember(self, saved: Iterable[Rules]) -> None:
        """Let sets that are saved on a device be used by their names."""
        known = self._saved_sets()
        if news := [rules for rules in saved if known.get(rules.name) != rules]:
            with self.changing():
                for rules in news:
                    self.log.add(SAVED_RULES, "", {"rules": rules_as_text(rules)})

    def write_copy(self, output: BinaryIO) -> None:
        copies.write(self._sql, output)

    # Reading

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        self._sql.execute("SAVEPOINT reading")
        yield
        self._sql.execute("RELEASE reading")

    def edition(self) -> object:
        """Differs after any change, whichever program made it."""
        return seals.stored(self._sql)

    def refuse_to_overwrite(self, output: Path) -> None:
        if output.exists() and output.samefile(self.path):
            raise RollboxError(f"{output} is the scorebook itself: write to another file")

    def people(self) -> People:
        return plain.read_people(self._sql, self.log)

    def clocks(self) -> Clocks:
        return Clocks(self.log.general(VISIT))

    def filing(self) -> Filing:
        return plain.read_filing(self.log)

    def dossier(self, key: Key, filing: Filing | None = None) -> Dossier:
        twins = (filing or self.filing()).dossiers(key.filed_under)
        return next(dossier for dossier in twins if dossier.key == key)

    def rule_sets(self) -> dict[int, Rules]:
        """Those that games were played under, by row, in the order that they last were."""
        found = self._sql.execute(
            "SELECT id, game, name, json FROM rule_sets JOIN (SELECT rule_set, max(arrived) AS last"
            " FROM games GROUP BY rule_set) ON rule_set = id ORDER BY last"
        )
        return {row: Rules(kind_named(game), name, json.loads(v)) for row, game, name, v in found}

    def named_sets(self) -> dict[str, Rules]:
        """What each name means now: the set last saved under it, or else the last to turn up."""
        sets = {rules.name: rules for rules in self.rule_sets().values()} | self._saved_sets()
        return {name: rules for name, rules in sets.items() if name not in preset_names()}

    def _saved_sets(self) -> dict[str, Rules]:
        saved = (rules_from_text(each.details["rules"]) for each in self.log.general(SAVED_RULES))
        return {rules.name: rules for rules in saved}

    def count(self, selection: Selection = EVERYTHING) -> int:
        condition, values = where(selection)
        query = f"SELECT count(*) FROM games WHERE {condition}"
        return int(self._sql.execute(query, values).fetchone()[0])

    def games(
        self, selection: Selection = EVERYTHING, latest: int | None = None, skip: int = 0
    ) -> Iterator[StoredGame]:
        """The selected games, oldest first; or the `latest` so many after `skip`, newest first."""
        condition, values = where(selection)
        order = "position" if latest is None else f"position DESC LIMIT {skip:d}, {latest:d}"
        query = f"SELECT id FROM games WHERE {condition} ORDER BY {order}"
        return (self.game(row) for (row,) in self._sql.execute(query, values).fetchall())

    def game(self, row: int) -> StoredGame:
        cursor = self._sql.execute("SELECT * FROM games WHERE id = ?", (row,))
        game = sqlite3.Row(cursor, cursor.fetchone())
        seats = self._sql.execute(
            "SELECT people.name, computer, total, place, first, win FROM seats"
            " JOIN people ON people.id = person WHERE game = ? ORDER BY seat",
            (row,),
        ).fetchall()
        names = told_apart(name for name, *_ in seats)
        results = [
            Result(Player(name, bool(computer)), shown, total, place, bool(first), bool(win))
            for shown, (name, computer, total, place, first, win) in zip(names, seats, strict=True)
        ]
        play = Play.from_json(self.log.stamped(game["version"]).details["play"])
        if play.of_results:  # they may have been corrected one by one
            play = replace(play, totals=tuple(each.total for each in results))
        styles = (
            style * each.player.computer
            for style, each in zip(play.computers, results, strict=False)
        )
        return StoredGame(
            row=row,
            key=Key(game["epoch"], game["number"], game["twin"]),
            play=replace(play, players=tuple(names), computers=tuple(styles)),
            seats=results,
            status=game["status"],
            problem=game["problem"],
            device=game["device"],
            synced_at=game["synced_at"],
            corrected_at=game["corrected_at"],
            sitting=str(Key(game["epoch"], game["sitting"])) if game["sitting"] else "",
            evening=game["evening"],
            dating=Dating(game["dated_by"], game["earliest"], game["latest"], game["day"]),
            note=game["note"],
            deleted=bool(game["deleted"]),
        )

    def game_with(self, key: Key) -> StoredGame:
        """It must be here."""
        return self.game(self.row_of(key) or 0)

    def find(self, typed: str, among: Selection = EVERYTHING) -> StoredGame:
        """The game meant by an id, whose epoch may be cut short or left out, or by `last`."""
        word, rows = typed.strip().lower(), []
        word = self.filing().home_of(word)  # a paper game's id outlives its joining another
        if parts := _TYPED_ID.fullmatch(word):
            epochs = (int((parts[1] or "").ljust(8, digit), 16) for digit in "0f")
            query = "SELECT id FROM games WHERE epoch BETWEEN ? AND ? AND number = ? AND twin = ?"
            rows = self._rows(query, *epochs, int(parts[2]), int(parts[3] or 0))
        found = list(self.games(among, 1) if word == "last" else self.games(among.among(rows), 2))
        if not found:
            deleted = bool(among.deleted)
            raise RollboxError(
                f"there is no {'deleted ' * deleted}game {typed[:24]!r}.",
                to_type=f"'rollbox history{' --deleted' * deleted}' lists the ids.",
            )
        if len(found) > 1:
            raise RollboxError(
                f"{word} fits several games: give the whole id, such as {found[0].id}"
            )
        return found[0]

    def datings(self, selection: Selection) -> dict[int, Dating]:
        """By row, oldest first."""
        condition, values = where(selection)
        query = f"SELECT id, dated_by, earliest, latest, day FROM games WHERE {condition}"
        found = self._sql.execute(f"{query} ORDER BY position", values)
        return {row: Dating(*dating) for row, *dating in found}

    def row_of(self, key: Key) -> int | None:
        query = "SELECT id FROM games WHERE epoch = ? AND number = ? AND twin = ?"
        return next(iter(self._rows(query, *key)), None)

    def rows_under(self, ids: Container[str]) -> dict[Key, int]:
        """The rows of these games and their twins."""
        found = self._sql.execute("SELECT id, epoch, number, twin FROM games")
        return {key: row for row, *parts in found if (key := Key(*parts)).filed_under in ids}

    def dice_counts(self) -> DiceCounts:
        """Every die that a device threw, but for those in games that do not add up."""
        with self.snapshot():
            games = (g for g in self.games() if not (g.on_paper or g.problem))
            return count_dice(throw for g in games for throw in throws_of(g.play, g.moves))

    def last_deleted(self) -> list[int]:
        """The rows of the latest deletion."""
        latest = "SELECT max(deleted) FROM games WHERE deleted != ''"
        return self._rows(f"SELECT id FROM games WHERE deleted = ({latest}) ORDER BY position")

    def games_that_had(self, column: str, value: int | str) -> list[Key]:
        """The games that have had this `signature`, or been in this `file`, first come first."""
        found = self._sql.execute(
            "SELECT epoch, number, twin FROM games"
            f" WHERE id IN (SELECT game FROM versions WHERE {column} = ?) ORDER BY arrived",
            (value,),
        )
        return list(map(Key._make, found))

    def paper_games_at(self, dating: Dating, most: int) -> list[Key]:
        """Those with this date or, if it is none, with none. The last to come are first."""
        found = self._sql.execute(
            "SELECT epoch, number, twin FROM games WHERE number = 0"
            " AND (dated_by, day) = (?, ?) AND (day != '' OR earliest = ?)"
            " ORDER BY arrived DESC LIMIT ?",
            (dating.by, dating.day, dating.earliest, most),
        )
        return list(map(Key._make, found))

    def sharing_a_play(self, rows: Iterable[int]) -> list[Key]:
        """Those of these games that have the moves of some other, where either is on paper."""
        condition, values = where(DELETED_OR_NOT.among(rows))
        found = self._sql.execute(
            f"WITH ours AS (SELECT id FROM games WHERE {condition}),"
            " others AS (SELECT signature, min(number) AS lowest FROM versions"
            " JOIN games ON id = game WHERE game NOT IN ours GROUP BY signature)"
            " SELECT DISTINCT epoch, number, twin, arrived FROM games JOIN versions ON game = id"
            " JOIN others USING (signature) WHERE id IN ours AND 0 IN (number, lowest)"
            " ORDER BY arrived",
            values,
        )
        return [Key(*row[:3]) for row in found]

    def _rows(self, query: str, *values: object) -> list[int]:
        return [row for (row,) in self._sql.execute(query, values)]


def named_sets() -> dict[str, Rules]:
    """For a command that has no other use for the scorebook, and so must not create one."""
    if not (data_dir() / file.FILE_NAME).exists():
        return {}
    with Scorebook.open() as book:
        return book.named_sets()
