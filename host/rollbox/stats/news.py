"""What there is to tell about games that have just come in: who won, and the records broken."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from rollbox.stats.database import Added, Database
from rollbox.stats.formatting import counted
from rollbox.stats.players import Names, suggested_merges
from rollbox.stats.records import Feat, records
from rollbox.stats.selection import EVERYTHING
from rollbox.stats.stored import StoredGame
from rollbox.stats.tallies import Tallies, read_tallies

_MOST_TOLD = 5  # games, and winners


@dataclass(frozen=True)
class News:
    games: list[StoredGame] = field(default_factory=list)  # the latest few that someone won
    wins: Counter[str] = field(default_factory=Counter)  # in all of the new games
    records: list[Feat] = field(default_factory=list)
    merges: list[tuple[str, str]] = field(default_factory=list)

    def lines(self) -> list[str]:
        lines = [f"{game.setup.rules.kind.title}: {game.result()}" for game in self.games]
        if self.wins.total() > sum(len(game.winners) for game in self.games):
            leaders = [f"{name} {wins:,}" for name, wins in self.wins.most_common(_MOST_TOLD)]
            if len(self.wins) > _MOST_TOLD:
                leaders.append(counted(len(self.wins) - _MOST_TOLD, "other"))
            lines = [f"Wins: {', '.join(leaders)}."]
        return lines + self.broken_records()

    def broken_records(self) -> list[str]:
        return [_broken(feat) for feat in self.records]

    def as_json(self) -> dict[str, object]:
        keys = ("rules", "title", "value")
        return {
            "wins": dict(self.wins),
            "records": [
                {key: getattr(feat, key) for key in keys}
                | {"game": feat.kind.name, "player": feat.holder.name}
                for feat in self.records
            ],
        }


def news(database: Database, added: Added) -> News:
    if not added.new_rows:
        return News()
    with database.snapshot():
        tallies = read_tallies(database, EVERYTHING)
        wins, won_rows = _wins(tallies, added.new_rows)
        return News(
            list(database.games(EVERYTHING.among(won_rows[-_MOST_TOLD:]))),
            wins,
            [feat for feat in records(tallies, set(added.new_rows)) if feat.beat],
            new_merges(database, added),
        )


def new_merges(database: Database, added: Added) -> list[tuple[str, str]]:
    """The merges to suggest among the players of the new games."""
    if not (added.new_rows and suggested_merges(Names(database.sql).shown.values())):
        return []
    newcomers = set(database.players(EVERYTHING.also("id >= ?", min(added.new_rows))))
    return [pair for pair in suggested_merges(database.players()) if newcomers & set(pair)]


def _wins(tallies: Tallies, rows: tuple[int, ...]) -> tuple[Counter[str], list[int]]:
    """By name, and the rows of the games that were won."""
    wins: Counter[str] = Counter()
    won_rows: set[int] = set()
    for league in tallies.leagues:
        seats = league.contests[league.seats["won"][league.contests]]
        seats = seats[np.isin(league.rows[league.game[seats]], rows)]
        wins.update(str(tallies.players[player]) for player in league.player[seats].tolist())
        won_rows.update(league.rows[league.game[seats]].tolist())
    return wins, sorted(won_rows)


def _broken(feat: Feat) -> str:
    assert feat.beat
    league = feat.kind.title + ("" if feat.kind.ranks_turns else f", {feat.rules}")
    return (
        f"New record in {league}! {feat.title}: {feat.holder}, {feat.value:,} {feat.unit}"
        f" (was {feat.beat.holder}, {feat.beat.value:,})."
    )
