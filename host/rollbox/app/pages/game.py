"""Scorebook: one game, with its turns and its review, and putting it right."""

from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rollbox.analysis.review import review_game
from rollbox.analysis.review_tables import ReviewTable, review_tables
from rollbox.app.games.chances import chance_chart
from rollbox.app.games.story import story_of
from rollbox.app.pages.forms import answer, box, done
from rollbox.app.pages.paging import Paging
from rollbox.app.parts import parts
from rollbox.base.errors import RollboxError
from rollbox.base.formatting import counted
from rollbox.report.races import race_of
from rollbox.scorebook import mending, naming
from rollbox.scorebook.selection import DELETED_OR_NOT, EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.stored import StoredGame
from rollbox.text.results import read_score

pages = Blueprint("game", __name__, url_prefix="/scorebook/games")

TURNS_A_PAGE = 120


@pages.route("/<id>", methods=["GET", "POST"])
def game(id: str) -> ResponseReturnValue:
    actions = {
        "scores": _correct_scores,
        "note": _set_note,
        "date": _date,
        "give": _give_seat,
        "take back": _take_back,
        "delete": _delete,
        "undelete": _undelete,
    }
    return answer(partial(_show, id), **{do: partial(act, id) for do, act in actions.items()})


def _show(id: str) -> str:
    with Scorebook.open(snapshot=True) as book:
        game = book.find(id, EVERYTHING if id == "last" else DELETED_OR_NOT)
        story = story_of(game)
        return render_template(
            "game.html",
            stored=game,
            badges=parts().summaries.of(book).badges,
            race=race_of(game),
            chances=chance_chart(game),
            story=story,
            paging=Paging(len(story), TURNS_A_PAGE),
            review=_review(game),
            others=len(mending.evening_of(book, game)) - 1,
            changes=mending.changes(book, game),
        )


def _review(game: StoredGame) -> list[ReviewTable]:
    # A game with no advice has no decisions to set its luck against.
    if game.problem or game.play.of_results or not game.play.rules.kind.advised:
        return []
    try:
        return review_tables(game.setup.rules, review_game(game.setup, game.moves))
    except RollboxError as refusal:
        return [ReviewTable(str(refusal))]


def _correct_scores(id: str) -> ResponseReturnValue:
    scores = {}
    seats = zip(request.form.getlist("player"), request.form.getlist("score"), strict=False)
    for seat, (name, typed) in enumerate(seats):
        with box("score", seat):
            scores[name] = read_score(typed)
    with Scorebook.open() as book:
        mending.correct_scores(book, id, scores)
    return done("The scores are saved.")


def _set_note(id: str) -> ResponseReturnValue:
    with Scorebook.open() as book, box("note"):
        mending.set_note(book, id, request.form["note"])
    return done("The note is saved." if request.form["note"].strip() else "The game has no note.")


def _take_back(id: str) -> ResponseReturnValue:
    with Scorebook.open() as book:
        mending.take_back(book, id, request.form["change"])
    return done("The change is taken back.")


def _date(id: str) -> ResponseReturnValue:
    when = f"{request.form['day']} {request.form['time']}"
    with Scorebook.open() as book, box("day"):
        dated = mending.date_games(book, id, when, "sitting" in request.form)
    return done(f"Dated {counted(len(dated), 'game')}.")


def _give_seat(id: str) -> ResponseReturnValue:
    old, new, merge = request.form["old"], request.form["new"], "merge" in request.form
    with Scorebook.open() as book, box("new"):
        given = naming.give_seat(book, id, old, new, merge)
    return done(f"In this game, {given.old} is now {given.new}.")


def _delete(id: str) -> ResponseReturnValue:
    with Scorebook.open() as book:
        mending.delete(book, [id])
    return done(None)


def _undelete(id: str) -> ResponseReturnValue:
    with Scorebook.open() as book:
        mending.undelete(book, [id])
    return done("The game is back in the scorebook.")
