"""Scorebook: everyone who has played, a page for each, and renaming them."""

from collections import Counter
from dataclasses import dataclass, replace

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rollbox.app.pages.forms import answer, box, done
from rollbox.app.parts import parts
from rollbox.report.form import FormChart, form_chart
from rollbox.report.page import with_their_games
from rollbox.scorebook import naming
from rollbox.scorebook.figures.records import LeagueRecord
from rollbox.scorebook.figures.standings import LeagueTable, Standing
from rollbox.scorebook.filters import select
from rollbox.scorebook.people import Player
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame

pages = Blueprint("people", __name__, url_prefix="/scorebook/players")

RECENT_GAMES = 10


@dataclass(frozen=True)
class Showing:
    """How one player has done in one league."""

    table: LeagueTable
    standing: Standing
    form: FormChart | None
    records: list[tuple[LeagueRecord, StoredGame]]


@pages.route("", methods=["GET", "POST"])
def everyone() -> ResponseReturnValue:
    return answer(
        _show_everyone, rename=lambda: done(_rename().told()), apart=_apart, take_back=_take_back
    )


def _show_everyone() -> str:
    with Scorebook.open(snapshot=True) as book:
        summary = parts().summaries.of(book)
        games, wins = Counter[Player](), Counter[Player]()
        for row in summary.figures.standings():
            games[row.player] += row.games
            wins[row.player] += row.wins
        return render_template(
            "people.html",
            games=games,
            wins=wins,
            badges=summary.badges,
            merges=naming.suggested_merges(book),
            renames=naming.renames(book),
        )


# The name is not part of the path, where a browser would tidy away one such as "..".
@pages.route("/one", methods=["GET", "POST"])
def player() -> ResponseReturnValue:
    def rename() -> ResponseReturnValue:
        renamed = _rename()
        return done(renamed.told(), url_for(".player", name=renamed.new))

    return answer(_show_player, rename=rename)


def _show_player() -> str:
    with Scorebook.open(snapshot=True) as book:
        theirs = select(book, request.args["name"])
        name = theirs.player or ""
        summary, showings = parts().summaries.of(book), []
        for table in summary.figures.tables:
            for row in (row for row in table.players if row.name == name):
                held = [
                    each
                    for each in summary.highlights(book, table).records
                    if each.holder == row.player
                ]
                outcomes = book.sums.outcomes(replace(table.league.selection, player=name))
                form = form_chart(outcomes, [row])
                showings.append(Showing(table, row, form, with_their_games(book, held)))
        people = book.people()
        only_computer = bool(showings) and all(each.standing.computer for each in showings)
        return render_template(
            "player.html",
            player=Player(name, only_computer),
            once_called=people.other_names(people.find(name)),
            showings=showings,
            games=list(book.games(theirs, RECENT_GAMES)),
            badges=summary.badges,
        )


def _rename() -> naming.Renamed:
    form = request.form
    with Scorebook.open() as book, box("new"):
        return naming.rename(book, form["old"], form["new"], "merge" in form)


def _apart() -> ResponseReturnValue:
    old, new = request.form["old"], request.form["new"]
    with Scorebook.open() as book:
        naming.keep_apart(book, old, new)
    return done(f"{old} and {new} stay two people.")


def _take_back() -> ResponseReturnValue:
    old, new = request.form["old"], request.form["new"]
    with Scorebook.open() as book:
        naming.take_back(book, old, new)
    return done(f"{old} is no longer {new}.")
