"""Scorebook: one game, with its turns and its review, and putting it right."""

from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rollbox.analysis.review import review_game
from rollbox.analysis.review_tables import Table, review_tables
from rollbox.app.games.story import story_of
from rollbox.app.pages.forms import answer, done
from rollbox.app.pages.paging import Paging
from rollbox.app.parts import parts
from rollbox.base.errors import RollboxError
from rollbox.report.races import race_of
from rollbox.stats import mending
from rollbox.stats.database import Database
from rollbox.stats.formatting import counted
from rollbox.stats.selection import DELETED_OR_NOT, EVERYTHING
from rollbox.stats.stored import StoredGame

pages = Blueprint("game", __name__, url_prefix="/scorebook/games")

TURNS_A_PAGE = 120


@pages.route("/<id>", methods=["GET", "POST"])
def game(id: str) -> ResponseReturnValue:
    actions = {"date": _date, "give": _give_seat, "delete": _delete, "undelete": _undelete}
    return answer(partial(_show, id), **{do: partial(act, id) for do, act in actions.items()})


def _show(id: str) -> str:
    with parts().scorebook.read() as book:
        game = book.database.find(id, EVERYTHING if id == "last" else DELETED_OR_NOT)
        story = story_of(game)
        return render_template(
            "game.html",
            stored=game,
            badges=book.summary().badges,
            race=race_of(game),
            story=story,
            paging=Paging(len(story), TURNS_A_PAGE),
            review=_review(game),
            others=book.database.count(mending.dated_along_with(game)) - 1,
        )


def _review(game: StoredGame) -> list[Table]:
    if game.problem:
        return []
    try:
        return review_tables(game.setup.rules, review_game(game.setup, game.moves))
    except RollboxError as refusal:
        return [Table(str(refusal))]


def _date(id: str) -> ResponseReturnValue:
    when = f"{request.form['day']} {request.form['time']}"
    with Database.open() as database:
        dated = mending.date_games(database, id, when, "sitting" in request.form)
    return done(f"Dated {counted(len(dated), 'game')}.")


def _give_seat(id: str) -> ResponseReturnValue:
    old, new, merge = request.form["old"], request.form["new"], "merge" in request.form
    with Database.open() as database:
        given = mending.give_seat(database, id, old, new, merge)
    return done(f"In this game, {given.old} is now {given.new}.")


def _delete(id: str) -> ResponseReturnValue:
    with Database.open() as database:
        mending.delete(database, [id])
    return done(None)


def _undelete(id: str) -> ResponseReturnValue:
    with Database.open() as database:
        mending.undelete(database, [id])
    return done("The game is back in the scorebook.")
