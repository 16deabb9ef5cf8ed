"""Scorebook: adding a paper game by its final scores."""

from datetime import datetime, timedelta

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rollbox.app.pages.forms import answer, box, done
from rollbox.base.errors import RollboxError
from rollbox.scorebook.intake.paper import take_paper
from rollbox.scorebook.intake.sheets import USUAL_RULES
from rollbox.scorebook.people import People
from rollbox.scorebook.store import Scorebook
from rollbox.text.dates import read_date
from rollbox.text.names import MAX_BOOK_NAME, folded, typed_name
from rollbox.text.results import read_note, read_score, results_game
from rollbox.text.rules_file import rules_named
from rollbox.text.transcript import Transcript
from rollbox_core.games import preset_names
from rollbox_core.names import MAX_PLAYERS, is_guest

pages = Blueprint("add_game", __name__, url_prefix="/scorebook/add")

_EVENING_STARTS = timedelta(hours=17)  # until then, the last game was probably yesterday's


@pages.route("", methods=["GET", "POST"])
def add_game() -> ResponseReturnValue:
    return answer(_show, add=_add)


def _show() -> str:
    """It starts from the last game's rules and players, who are likely to have played again."""
    with Scorebook.open(snapshot=True) as book:
        rule_sets = [*preset_names(), *book.named_sets()]
        known = [name for name in book.people().shown.values() if not is_guest(name)]
        last = next(book.games(latest=1), None)
    players = [player.name for player in last.seated if not player.computer] if last else []
    return render_template(
        "add_game.html",
        day=(datetime.now() - _EVENING_STARTS).date(),
        rule_sets=rule_sets,
        rules=last.play.rules.name if last else USUAL_RULES,
        players=[name for name in dict.fromkeys(players) if not is_guest(name)],
        known=sorted(known, key=str.casefold),
        seats=MAX_PLAYERS,
    )


def _add() -> ResponseReturnValue:
    with Scorebook.open() as book, book.changing():
        with box("day"):
            when = read_date(f"{request.form['day']} {request.form['time']}")
        with box("rules"):
            rules = rules_named(request.form["rules"], book.named_sets)
        game = results_game(rules, _scores(book.people()))
        with box("note"):
            note = read_note(request.form["note"])
        typed = Transcript([], game, [], 1, when, note)
        added = take_paper(book, [typed], "", "this form", "add")
        if not added.new:
            where = "among the deleted games" if added.deleted else "in the scorebook"
            raise RollboxError(
                f"this game is {where} already. If you played two alike, give each its time."
            )
        game_id = book.game(added.new_rows[0]).id
    return done("The game is in the scorebook.", url_for("game.game", id=game_id))


def _scores(people: People) -> dict[str, int]:
    """A name with no score is somebody who did not play this time."""
    scores: dict[str, int] = {}
    seats = zip(request.form.getlist("player"), request.form.getlist("score"), strict=False)
    for seat, (typed, score) in enumerate(seats):
        if score.strip():
            with box("player", seat):
                name = typed_name(typed, MAX_BOOK_NAME)
                name = people.shown_as(name) or name
                if folded(name) in map(folded, scores):
                    raise RollboxError(f"{name} is there twice: give each player one score")
            with box("score", seat):
                scores[name] = read_score(score)
    if not scores:
        with box("score"):
            raise RollboxError("give each player's final score")
    return scores
