"""The form that narrows the scorebook by player, rules and date."""

from flask import flash, request

from rollbox.base.errors import RollboxError
from rollbox.scorebook.filters import PERIODS, select
from rollbox.scorebook.selection import EVERYTHING, Selection
from rollbox.scorebook.store import Scorebook

_OPTIONS = ("player", "rules", "since", "until")


class Filters:
    """Read from the page's address. One that is refused is explained, and unless `strict` the
    page goes on with no games."""

    def __init__(
        self, book: Scorebook, among: Selection = EVERYTHING, strict: bool = False
    ) -> None:
        self.typed = {name: text for name in _OPTIONS if (text := request.args.get(name))}
        self.players = sorted(book.people().shown.values(), key=str.casefold)
        sets = book.rule_sets().values()
        self.games = sorted({rules.kind.title for rules in sets})
        self.rules = sorted({rules.name for rules in sets if rules.name != rules.game})
        try:
            self.selection = self._select(book, among)
        except RollboxError as refusal:
            if strict:
                raise
            flash(str(refusal), "refused")
            self.selection = among.among(())

    @property
    def periods(self) -> list[tuple[str, dict[str, str], bool]]:
        """The name of each, the filters that show it, and whether it is the one shown."""
        others = {name: text for name, text in self.typed.items() if name not in ("since", "until")}
        choices = {name: others | {"since": name} for name in PERIODS} | {"all time": others}
        return [(name, typed, typed == self.typed) for name, typed in choices.items()]

    @property
    def by_form(self) -> bool:
        """Whether more is chosen than one of the periods."""
        return any(name != "since" or text not in PERIODS for name, text in self.typed.items())

    def _select(self, book: Scorebook, among: Selection) -> Selection:
        # On the command line it may name a file. An address must not make the app read one.
        if self.typed.get("rules") not in (None, *self.games, *self.rules):
            raise RollboxError("no game here was played by those rules. Choose from the list.")
        return select(book, **self.typed, among=among)
