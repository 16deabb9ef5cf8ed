"""Scorebook: everyone who has played, a page for each, and renaming them."""

from collections import Counter
from dataclasses import dataclass

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rollbox.app.pages.forms import answer, done
from rollbox.app.parts import parts
from rollbox.report.form import FormChart, form_chart
from rollbox.report.page import records_in
from rollbox.stats import mending
from rollbox.stats.database import Database
from rollbox.stats.figures import Standing, Table
from rollbox.stats.formatting import counted
from rollbox.stats.players import Names, Player, suggested_merges
from rollbox.stats.records import Feat
from rollbox.stats.selection import select
from rollbox.stats.stored import StoredGame

pages = Blueprint("people", __name__, url_prefix="/scorebook/players")

RECENT_GAMES = 10


@dataclass(frozen=True)
class Showing:
    """How one player has done in one league."""

    table: Table
    standing: Standing
    form: FormChart | None
    records: list[tuple[Feat, StoredGame]]


@pages.route("", methods=["GET", "POST"])
def everyone() -> ResponseReturnValue:
    return answer(_show_everyone, rename=lambda: done(_told(_rename())))


def _show_everyone() -> str:
    with parts().scorebook.read() as book:
        summary = book.summary()
        games, wins = Counter[Player](), Counter[Player]()
        for row in summary.figures.standings():
            games[row.player] += row.games
            wins[row.player] += row.wins
        return render_template(
            "people.html",
            games=games,
            wins=wins,
            badges=summary.badges,
            merges=suggested_merges(player.name for player in games),
            renames=mending.renames(book.database),
        )


# The name is not part of the path, where a browser would tidy away one such as "..".
@pages.route("/one", methods=["GET", "POST"])
def player() -> ResponseReturnValue:
    def rename() -> ResponseReturnValue:
        renamed = _rename()
        return done(_told(renamed), url_for(".player", name=renamed.new))

    return answer(_show_player, rename=rename)


def _show_player() -> str:
    with parts().scorebook.read() as book:
        theirs = select(book.database, request.args["name"])
        name = theirs.player or ""
        summary, showings = book.summary(), []
        for league, table in summary.leagues:
            for row in (row for row in table.players if row.name == name):
                feats = [feat for feat in summary.feats if feat.holder == row.player]
                form = form_chart(summary.tallies, league, [row])
                showings.append(Showing(table, row, form, records_in(table, feats, book.database)))
        only_computer = bool(showings) and all(each.standing.computer for each in showings)
        return render_template(
            "player.html",
            player=Player(name, only_computer),
            once_called=Names(book.database.sql).names_of(name)[1:],
            showings=showings,
            games=list(book.database.games(theirs, RECENT_GAMES)),
            badges=summary.badges,
        )


def _rename() -> mending.Renamed:
    form = request.form
    with Database.open() as database:
        return mending.rename(database, form["old"], form["new"], "merge" in form)


def _told(renamed: mending.Renamed) -> str:
    if renamed.old == renamed.new:
        return f"The name {renamed.old} stands for itself again."
    where = "every game" if renamed.games is None else counted(renamed.games, "game")
    return f"In {where}, {renamed.old} is now {renamed.new}."
