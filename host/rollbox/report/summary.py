"""What is worked out from every selected game, and so takes longer the more there are."""

from functools import cached_property

from rollbox.report.badges import Badge, hand_out
from rollbox.report.form import FormChart, form_chart
from rollbox.stats.database import Database
from rollbox.stats.figures import work_out
from rollbox.stats.players import Player
from rollbox.stats.records import Feat, records
from rollbox.stats.selection import Selection
from rollbox.stats.tallies import read_tallies


class Summary:
    """It holds nothing open, so the app can keep one for as long as the games stay the same."""

    def __init__(self, database: Database, selection: Selection) -> None:
        self.selection = selection
        self.tallies = read_tallies(database, selection)
        self.figures = work_out(self.tallies)
        self.leagues = list(zip(self.tallies.leagues, self.figures.tables, strict=True))
        self.badges: dict[Player, Badge] = hand_out(self.tallies.players, self.figures)

    @cached_property
    def feats(self) -> list[Feat]:
        return list(records(self.tallies))

    @cached_property
    def forms(self) -> list[FormChart | None]:
        """One for each league."""
        return [form_chart(self.tallies, league, table.players) for league, table in self.leagues]
