"""What is worked out from every selected game, and so takes longer the more there are."""

from rollbox.report.badges import Badge, hand_out
from rollbox.report.form import FormChart, form_chart
from rollbox.scorebook.figures.records import LeagueRecord, records
from rollbox.scorebook.figures.standings import LeagueTable, work_out
from rollbox.scorebook.people import Player
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.sums import alphabetical


class Summary:
    """It holds nothing open, so the app can keep one for as long as the games stay the same."""

    def __init__(self, book: Scorebook, selection: Selection) -> None:
        self.selection = selection
        self.figures = work_out(book, selection)
        self.faces = book.sums.faces(selection)
        names = sorted(book.people().shown.values(), key=alphabetical)
        self.badges: dict[Player, Badge] = hand_out(names, self.figures)
        self._records: dict[Selection, list[LeagueRecord]] = {}
        self._forms: dict[Selection, FormChart | None] = {}

    def records(self, book: Scorebook, table: LeagueTable) -> list[LeagueRecord]:
        if (games := table.league.selection) not in self._records:
            self._records[games] = records(book, table.league)
        return self._records[games]

    def form(self, book: Scorebook, table: LeagueTable) -> FormChart | None:
        if (games := table.league.selection) not in self._forms:
            self._forms[games] = form_chart(book.sums.outcomes(games), table.players)
        return self._forms[games]
