"""Gathers what the report shows, and fills in the templates. The app's scorebook shares both."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from rollbox.report import dice
from rollbox.report.form import FormChart
from rollbox.report.luck import LuckChart, luck_chart
from rollbox.report.races import race_of
from rollbox.report.summary import Summary
from rollbox.stats import formatting
from rollbox.stats.database import Database
from rollbox.stats.figures import Table
from rollbox.stats.records import Feat
from rollbox.stats.rule_sets import rules_label
from rollbox.stats.selection import EVERYTHING, Selection
from rollbox.stats.stored import FINISHED, StoredGame
from rollbox.text.names import written_name

# Only these parts read whole games, so these limits keep the report quick with any number stored.
LISTED_GAMES = 200
UNFOLDED_GAMES = 15
RECENT_RACES = 6
REVIEWED_GAMES = 100
REVIEWED_RULE_SETS = 3


@dataclass(frozen=True)
class RuleSet:
    """All that is shown for one league: the games that may be compared with each other."""

    figures: Table
    records: list[tuple[Feat, StoredGame]]
    form: FormChart | None
    scores: dice.ScoreChart | None


def render(database: Database, selection: Selection, filters: dict[str, str]) -> str:
    """The whole page."""
    variables = gather(database, Summary(database, selection), filters, LISTED_GAMES)
    return _page().render(variables)


def gather(
    database: Database,
    summary: Summary,
    filters: dict[str, str],
    listed: int,
    luck_url: str | None = None,
) -> dict[str, Any]:
    """The variables of sections.html. `filters` has the options behind the summary, by name.

    The listed games are read one by one as they are drawn, so draw them in the same snapshot.
    Luck takes the longest. With `luck_url`, it is left for the page to fetch from there.
    """
    selection, tallies, figures = summary.selection, summary.tallies, summary.figures
    listed = min(listed, figures.games)
    in_view = min(listed, UNFOLDED_GAMES)
    finished = selection.also("status = ?", FINISHED)
    advised = [league for league in tallies.leagues if league.kind.advised]
    rule_sets = [
        RuleSet(
            table,
            records_in(table, summary.feats, database),
            form,
            dice.score_chart(table.kind, table.scores.histogram),
        )
        for table, form in zip(figures.tables, summary.forms, strict=True)
        if table.players
    ]
    rule_sets.sort(key=lambda each: each.figures.kind.ranks_turns)  # the longer games lead the page
    raced = finished.under([row for league in advised for row in league.rule_sets])
    return {
        "today": date.today().isoformat(),
        "filters": filters,
        "figures": figures,
        "people": len({row.name for row in figures.standings() if not row.computer}),
        "rule_sets": rule_sets,
        "kinds": list(dict.fromkeys(each.figures.kind for each in rule_sets)),
        "races": [race_of(game) for game in database.games(raced, RECENT_RACES)],
        "lucky": [] if luck_url else luck_of(database, summary),
        "luck_url": luck_url if advised else None,
        "faces": dice.face_chart(tallies.faces),
        "listed": listed,
        "games": database.games(selection, in_view),
        "earlier_games": database.games(selection, listed - in_view, skip=in_view),
        "folded": listed - in_view,
        "badges": summary.badges,
    }


def luck_of(database: Database, summary: Summary) -> list[tuple[Table, LuckChart]]:
    finished = summary.selection.also("status = ?", FINISHED)
    advised = [(league, table) for league, table in summary.leagues if league.kind.advised]
    return [
        (table, chart)
        for league, table in advised[:REVIEWED_RULE_SETS]
        if (chart := luck_chart(database.games(finished.under(league.rule_sets), REVIEWED_GAMES)))
    ]


def records_in(
    table: Table, feats: list[Feat], database: Database
) -> list[tuple[Feat, StoredGame]]:
    """Those of one league, each with the game that set it."""
    return [
        (feat, next(database.games(EVERYTHING.also("id = ?", feat.game_row))))
        for feat in feats
        if (feat.kind, feat.rules) == (table.kind, table.rules)
    ]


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
