"""What is worked out from every selected game, and so takes longer the more there are."""

from typing import NamedTuple

from rollbox.report.badges import Badge, hand_out
from rollbox.report.form import FormChart, form_chart
from rollbox.report.luck import LuckChart, luck_chart
from rollbox.scorebook.figures.records import LeagueRecord, records
from rollbox.scorebook.figures.standings import LeagueTable, work_out
from rollbox.scorebook.people import Player
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.sums import alphabetical

# Luck replays whole games, so these keep it quick with any number stored.
REVIEWED_GAMES = 100
REVIEWED_RULE_SETS = 3


class Highlights(NamedTuple):
    """Of one league."""

    records: list[LeagueRecord]
    form: FormChart | None


class Summary:
    """It holds nothing open, so the app can keep one for as long as the games stay the same."""

    def __init__(self, book: Scorebook, selection: Selection) -> None:
        self.selection = selection
        self.figures = work_out(book, selection)
        self.faces = book.sums.faces(selection)
        names = sorted(book.people().shown.values(), key=alphabetical)
        self.badges: dict[Player, Badge] = hand_out(names, self.figures)
        self._highlights: dict[Selection, Highlights] = {}
        self._luck: list[tuple[LeagueTable, LuckChart]] | None = None

    def highlights(self, book: Scorebook, table: LeagueTable) -> Highlights:
        if (games := table.league.selection) not in self._highlights:
            outcomes = book.sums.outcomes(games)
            held, form = records(book, table.league, outcomes), form_chart(outcomes, table.players)
            self._highlights[games] = Highlights(held, form)
        return self._highlights[games]

    def luck(self, book: Scorebook) -> list[tuple[LeagueTable, LuckChart]]:
        if self._luck is None:
            advised = [table for table in self.figures.tables if table.kind.advised]
            charts = (
                (table, luck_chart(book.games(table.league.selection.played_out, REVIEWED_GAMES)))
                for table in advised[:REVIEWED_RULE_SETS]
            )
            self._luck = [(table, chart) for table, chart in charts if chart]
        return self._luck
