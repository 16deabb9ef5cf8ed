"""Scorebook: importing files, after a look at what they would add or correct."""

from dataclasses import replace

from flask import (
    Blueprint,
    flash,
    get_flashed_messages,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from rollbox.app.pages.forms import answer, done
from rollbox.app.parts import parts
from rollbox.base.errors import RollboxError
from rollbox.base.progress import listening
from rollbox.scorebook.intake.files import Options, take_files
from rollbox.scorebook.intake.mended import Choice, Unsure
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox.text.rules_file import rules_named
from rollbox_core.errors import Refused

pages = Blueprint("importing", __name__, url_prefix="/scorebook/import")

MOST_LISTED = 20
_CHOICES: dict[str, Choice] = {"correct": "correct", "add": "add"}


def receive() -> ResponseReturnValue:
    """The action of the form in which files are chosen."""
    options = Options(salvage="salvage" in request.form)
    if typed := request.form.get("rules"):
        with Scorebook.open() as book:
            options = replace(options, rules=rules_named(typed, book.named_sets))
    ticket = parts().waiting_files.keep(request.files.getlist("files") or [FileStorage()], options)
    return done(None, url_for("importing.preview", ticket=ticket))


@pages.route("/<ticket>", methods=["GET", "POST"])
def preview(ticket: str) -> ResponseReturnValue:
    try:
        return answer(lambda: _show(ticket), take=lambda: _take(ticket), drop=lambda: _drop(ticket))
    except Unsure as doubt:
        return render_template("import.html", doubt=str(doubt))
    except (RollboxError, Refused) as refusal:
        parts().waiting_files.drop(ticket)
        get_flashed_messages()  # a form that met the same refusal has said it already
        flash(str(refusal), "refused")
        return redirect(url_for("scorebook.files"), 303)


def _show(ticket: str) -> str:
    """The import is done and rolled back, so what is shown is what it does."""
    notes: list[str] = []
    with (
        parts().waiting_files.using(ticket) as (sources, options),
        listening(notes.append),
        Scorebook.open() as book,
        book.changing(preview=True),
    ):
        before, known = book.log.count(), set(book.people().shown.values())
        added = take_files(book, sources, _chosen(options))
        return render_template(
            "import.html",
            doubt="",
            names=[source.name for source in sources],
            added=added,
            changes_anything=book.log.count() > before,
            new_games=list(book.games(EVERYTHING.among(added.new_rows), MOST_LISTED)),
            newcomers=sorted(set(book.people().shown.values()) - known, key=str.casefold),
            remarks=notes + replace(added, corrections=()).remarks(),
            most_listed=MOST_LISTED,
        )


def _take(ticket: str) -> ResponseReturnValue:
    with (
        parts().waiting_files.using(ticket) as (sources, options),
        listening(lambda message: None),  # they were shown with the rest
        Scorebook.open() as book,
        book.changing(),
    ):
        summary = take_files(book, sources, _chosen(options)).summary()
        if summary != request.form["expected"]:
            raise RollboxError("the scorebook has changed, so nothing was imported. Look again.")
    parts().waiting_files.drop(ticket)
    return done(summary, url_for("scorebook.games"))


def _drop(ticket: str) -> ResponseReturnValue:
    parts().waiting_files.drop(ticket)
    return done("Nothing was imported.", url_for("scorebook.files"))


def _chosen(options: Options) -> Options:
    return replace(options, choice=_CHOICES.get(request.args.get("choice", "")))
