"""Gathers what the report shows, and fills in the templates. The app's scorebook shares both."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from rollbox.base import formatting
from rollbox.report import dice
from rollbox.report.form import FormChart
from rollbox.report.races import race_of
from rollbox.report.summary import Summary
from rollbox.scorebook.figures.records import LeagueRecord
from rollbox.scorebook.figures.standings import LeagueTable, may_belong
from rollbox.scorebook.rule_sets import rules_label
from rollbox.scorebook.selection import Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame
from rollbox.text.names import written_name

# Only these parts read whole games, so these limits keep the report quick with any number stored.
LISTED_GAMES = 200
UNFOLDED_GAMES = 15
RECENT_RACES = 6


@dataclass(frozen=True)
class RuleSet:
    """All that is shown for one league: the games that may be compared with each other."""

    figures: LeagueTable
    records: list[tuple[LeagueRecord, StoredGame]]
    form: FormChart | None
    scores: dice.ScoreChart | None


def render(book: Scorebook, selection: Selection, filters: dict[str, str]) -> str:
    """The whole page."""
    variables = gather(book, Summary(book, selection), filters, LISTED_GAMES)
    return _page().render(variables)


def gather(
    book: Scorebook,
    summary: Summary,
    filters: dict[str, str],
    listed: int,
    luck_url: str | None = None,
) -> dict[str, Any]:
    """The variables of sections.html. `filters` has the options behind the summary, by name.

    The listed games are read one by one as they are drawn, so draw them in the same snapshot.
    Luck takes the longest. With `luck_url`, it is left for the page to fetch from there.
    """
    selection, figures = summary.selection, summary.figures
    listed = min(listed, figures.games)
    in_view = min(listed, UNFOLDED_GAMES)
    advised = [table.league for table in figures.tables if table.kind.advised]
    rule_sets = [
        RuleSet(
            table,
            with_their_games(book, summary.highlights(book, table).records),
            summary.highlights(book, table).form,
            dice.score_chart(table.kind, table.scores.histogram),
        )
        for table in figures.tables
        if table.players
    ]
    rule_sets.sort(key=lambda each: each.figures.kind.ranks_turns)  # the longer games lead the page
    raced_under = tuple(row for league in advised for row in league.selection.rule_sets or ())
    raced = replace(selection.played_out, rule_sets=raced_under)
    return {
        "today": date.today().isoformat(),
        "filters": filters,
        "figures": figures,
        "may_belong": may_belong(book, selection),
        "people": len({row.name for row in figures.standings() if not row.computer}),
        "rule_sets": rule_sets,
        "kinds": list(dict.fromkeys(each.figures.kind for each in rule_sets)),
        "races": [race_of(game) for game in book.games(raced, RECENT_RACES)],
        "lucky": [] if luck_url else summary.luck(book),
        "luck_url": luck_url if advised and book.count(raced) else None,
        "faces": dice.face_chart(summary.faces),
        "listed": listed,
        "games": book.games(selection, in_view),
        "earlier_games": book.games(selection, listed - in_view, skip=in_view),
        "folded": listed - in_view,
        "badges": summary.badges,
    }


def with_their_games(
    book: Scorebook, records: list[LeagueRecord]
) -> list[tuple[LeagueRecord, StoredGame]]:
    return [(record, book.game(record.game_row)) for record in records]


@cache
def _page() -> Template:
    return environment().get_template("page.html")


def environment() -> Environment:
    """Set `player_url` and `game_url` to functions, and names and games become links."""
    made = Environment(
        loader=PackageLoader("rollbox.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(player_url=None, game_url=None)
    made.filters.update(
        amount=formatting.amount,
        counted=formatting.counted,
        percent=formatting.percent,
        signed=formatting.signed,
        one_in=dice.one_in,
        rules_label=rules_label,
        written_name=written_name,
    )
    return made
