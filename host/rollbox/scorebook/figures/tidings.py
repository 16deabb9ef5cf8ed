"""What there is to tell about games that have just come in: who won, and the records broken."""

from collections import Counter
from dataclasses import dataclass, field

from rollbox.base.formatting import counted
from rollbox.scorebook.figures.leagues import leagues
from rollbox.scorebook.figures.records import LeagueRecord, records
from rollbox.scorebook.intake.added import Added
from rollbox.scorebook.mending import undated_evenings
from rollbox.scorebook.naming import suggested_merges
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame

_MOST_TOLD = 5  # games, and winners


@dataclass(frozen=True)
class Tidings:
    games: list[StoredGame] = field(default_factory=list)  # the latest few that someone won
    wins: Counter[str] = field(default_factory=Counter)  # in all of the new games
    records: list[LeagueRecord] = field(default_factory=list)
    merges: list[tuple[str, str]] = field(default_factory=list)
    undated_evenings: int = 0

    def lines(self) -> list[str]:
        lines = [f"{game.setup.rules.kind.title}: {game.result()}" for game in self.games]
        if self.wins.total() > sum(len(game.winners) for game in self.games):
            leaders = [f"{name} {wins:,}" for name, wins in self.wins.most_common(_MOST_TOLD)]
            if len(self.wins) > _MOST_TOLD:
                leaders.append(counted(len(self.wins) - _MOST_TOLD, "other"))
            lines = [f"Wins: {', '.join(leaders)}."]
        return lines + self.broken_records()

    def broken_records(self) -> list[str]:
        return [_broken(record) for record in self.records]

    def as_json(self) -> dict[str, object]:
        keys = ("rules", "title", "value")
        return {
            "wins": dict(self.wins),
            "records": [
                {key: getattr(record, key) for key in keys}
                | {"game": record.kind.name, "player": record.holder.name}
                for record in self.records
            ],
        }


def tidings(book: Scorebook, added: Added) -> Tidings:
    if not added.new_rows:
        return Tidings()
    new = EVERYTHING.among(added.new_rows)
    with book.snapshot():
        wins = [outcome for outcome in book.sums.outcomes(new) if outcome.win]
        won_rows = list(dict.fromkeys(outcome.game for outcome in wins))
        played = {count.rule_set for count in book.sums.games(new)}
        touched = [
            league
            for league in leagues(book, EVERYTHING, book.sums.games(EVERYTHING))
            if played.intersection(league.selection.rule_sets or ())
        ]
        held = (
            records(book, each, book.sums.outcomes(each.selection), added.new_rows)
            for each in touched
        )
        return Tidings(
            list(book.games(EVERYTHING.among(won_rows[-_MOST_TOLD:]))),
            Counter(str(outcome.player) for outcome in wins),
            [record for league in held for record in league if record.beat],
            new_merges(book, added),
            len(undated_evenings(book, new)),
        )


def new_merges(book: Scorebook, added: Added) -> list[tuple[str, str]]:
    """The merges to suggest among the players of the new games."""
    pairs = suggested_merges(book) if added.new_rows else []
    newcomers = set(book.sums.names(EVERYTHING.among(added.new_rows))) if pairs else set()
    return [pair for pair in pairs if newcomers.intersection(pair)]


def _broken(record: LeagueRecord) -> str:
    assert record.beat
    league = record.kind.title + ("" if record.kind.ranks_turns else f", {record.rules}")
    return (
        f"New record in {league}! {record.title}: {record.holder}, {record.value:,} {record.unit}"
        f" (was {record.beat.holder}, {record.beat.value:,})."
    )
