"""The figures, as SQL over the plain tables."""

import sqlite3
from collections import Counter
from itertools import combinations
from typing import Any, NamedTuple

from rollbox.scorebook.people import Player
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store.where import where
from rollbox.scorebook.tally import FACES, MOST_FEATS

FEATS = [f"feat_{number}" for number in range(1, MOST_FEATS + 1)]
Pair = tuple[Player, Player]
_SEATS = "games CROSS JOIN seats ON seats.game = games.id"


class GameCount(NamedTuple):
    rule_set: int
    status: str
    games: int
    undated: int
    first: str  # the stamp of the first to arrive
    last: int  # the position of the last to be played


class PlayerSums(NamedTuple):
    player: Player
    games: int
    contests: int
    wins: int
    turns: int
    points: int
    best_turn: int
    feats: list[int]


class Outcome(NamedTuple):
    """One player's result in one game."""

    player: Player
    game: int
    latest: int  # when it can have been played
    day: str
    contest: bool
    win: bool
    turns: int
    points: int


class Best(NamedTuple):
    value: Any
    player: Player
    game: int


class Evening(NamedTuple):
    last_game: int
    games: int


class Sums:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def games(self, selection: Selection) -> list[GameCount]:
        columns = "rule_set, status, count(*), sum(dated_by = ''), min(arrived), max(position)"
        found = self._ask(columns, "games", selection, "GROUP BY 1, 2 ORDER BY 5")
        return list(map(GameCount._make, found))

    def faces(self, selection: Selection) -> tuple[int, ...]:
        """How often a device threw each, face 1 first."""
        columns = ", ".join(f"coalesce(sum(threw_{face}), 0)" for face in FACES)
        return tuple(self._ask(columns, "games", selection).fetchone())

    def names(self, selection: Selection) -> list[str]:
        """The present name of everyone who sat in one of these games."""
        players = self._players()
        found = self._ask("DISTINCT person", _SEATS, selection)
        return sorted((players[row, False].name for (row,) in found), key=alphabetical)

    def players(self, selection: Selection) -> list[PlayerSums]:
        sums = ", ".join(f"sum({name})" for name in ("result", "contest", "win", "turns", "points"))
        feats = ", ".join(f"sum({name})" for name in FEATS)
        columns, players = f"person, computer, {sums}, max(best_turn), {feats}", self._players()
        return [
            PlayerSums._make((players[row[:2]], *row[2:8], list(row[8:])))
            for row in self._ask(columns, _SEATS, selection, "GROUP BY person, computer")
        ]

    def meetings(self, selection: Selection) -> tuple[Counter[Pair], Counter[Pair]]:
        """How often the first of two finished ahead of the second, and how often they tied."""
        players = {
            2 * row + computer: player for (row, computer), player in self._players().items()
        }
        span = max(players, default=0) + 1
        column = f"group_concat(place * {span} + 2 * person + computer)"  # far quicker than rows
        pairs = Counter[tuple[int, int]]()
        for (text,) in self._ask(column, _SEATS, selection, "AND contest GROUP BY games.id"):
            pairs.update(combinations(sorted(map(int, text.split(","))), 2))
        ahead, tied = Counter[Pair](), Counter[Pair]()
        for (one, other), times in pairs.items():
            counts = tied if one // span == other // span else ahead
            counts[players[one % span], players[other % span]] += times
        return ahead, tied

    def ranked_turns(self, selection: Selection, player: str | None = None) -> dict[int, int]:
        """How many had each score."""
        condition, values = where(selection)
        found = self._sql.execute(
            "SELECT score, count(*) FROM games CROSS JOIN ranked_turns ON game = games.id"
            f" WHERE {condition} AND person IN (SELECT id FROM people"
            " WHERE name = coalesce(:only, name)) GROUP BY score ORDER BY score",
            values | {"only": player},
        )
        return dict(found)

    def outcomes(self, selection: Selection) -> list[Outcome]:
        """In the order of play."""
        columns, players = "person, computer, " + ", ".join(Outcome._fields[1:]), self._players()
        found = self._ask(columns, _SEATS, selection, "AND result ORDER BY position, place")
        return [Outcome(players[row[:2]], *row[2:]) for row in found]

    def best(self, selection: Selection, column: str, lowest: bool = False) -> Best | None:
        """The first person to reach the highest or lowest value in a column of `seats`."""
        able = {"lead": "lead >= 0", "total": "total > 0 AND NOT carried"}.get(column, column)
        order = f"ORDER BY 1 {'ASC' if lowest else 'DESC'}, position, place LIMIT 1"
        columns = f"{column}, person, game"
        found = self._ask(columns, _SEATS, selection, f"AND {able} AND NOT computer {order}")
        players = self._players()
        return next((Best(value, players[row, False], game) for value, row, game in found), None)

    def evenings(self, selection: Selection) -> list[Evening]:
        """Of devices, the latest first."""
        rest = "AND number GROUP BY evening ORDER BY 3 DESC"
        found = self._ask("id, count(*), max(position)", "games", selection, rest)
        return [Evening(row, games) for row, games, _ in found]

    def _players(self) -> dict[tuple[int, bool], Player]:
        people = self._sql.execute("SELECT id, name FROM people").fetchall()
        return {(row, kind): Player(name, kind) for row, name in people for kind in (False, True)}

    def _ask(
        self, columns: str, tables: str, selection: Selection, rest: str = ""
    ) -> sqlite3.Cursor:
        condition, values = where(selection)
        return self._sql.execute(f"SELECT {columns} FROM {tables} WHERE {condition} {rest}", values)


def alphabetical(name: str) -> tuple[str, str]:
    return name.casefold(), name
