"""The form that narrows the scorebook by player, rules and date."""

from flask import flash, request

from rollbox.base.errors import RollboxError
from rollbox.stats.database import Database
from rollbox.stats.players import Names
from rollbox.stats.rule_sets import RuleSets
from rollbox.stats.selection import EVERYTHING, Selection, select

_OPTIONS = ("player", "rules", "since", "until")


class Filters:
    """Read from the page's address. One that is refused is explained, and unless `strict` the
    page goes on with no games."""

    def __init__(
        self, database: Database, among: Selection = EVERYTHING, strict: bool = False
    ) -> None:
        self.typed = {name: text for name in _OPTIONS if (text := request.args.get(name))}
        self.players = sorted(set(Names(database.sql).shown.values()), key=str.casefold)
        sets = RuleSets(database.sql).by_row.values()
        self.games = sorted({rules.kind.title for rules in sets})
        self.rules = sorted({rules.name for rules in sets if rules.name != rules.game})
        try:
            self.selection = self._select(database, among)
        except RollboxError as refusal:
            if strict:
                raise
            flash(str(refusal).replace("--since", "“From”").replace("--until", "“To”"), "refused")
            self.selection = among.also("0")

    def _select(self, database: Database, among: Selection) -> Selection:
        # On the command line it may name a file. An address must not make the app read one.
        if self.typed.get("rules") not in (None, *self.games, *self.rules):
            raise RollboxError("no game here was played by those rules. Choose from the list.")
        return select(database, **self.typed, among=among)
