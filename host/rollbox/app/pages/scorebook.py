"""Scorebook: the report's figures, the list of games, and games on their way in and out."""

from contextlib import ExitStack
from datetime import date
from io import BytesIO
from tempfile import TemporaryFile
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from rollbox.app import uploads
from rollbox.app.pages.filters import Filters
from rollbox.app.pages.forms import answer, start_job
from rollbox.app.pages.paging import Paging
from rollbox.app.parts import parts
from rollbox.base.progress import note
from rollbox.report import page as report
from rollbox.stats import export
from rollbox.stats.database import Database
from rollbox.stats.importing import import_files
from rollbox.stats.selection import DELETED, EVERYTHING

pages = Blueprint("scorebook", __name__, url_prefix="/scorebook")

GAMES_A_PAGE = 30
_ENDINGS = {"scores": "csv", "json": "json"}


@pages.get("")
def figures() -> str:
    with parts().scorebook.read() as book:
        chosen = Filters(book.database)
        summary = book.summary(chosen.selection)
        luck_url = url_for(".luck") + "?" + urlencode(chosen.typed)
        shown = report.gather(book.database, summary, chosen.typed, 0, luck_url)
        return render_template("figures.html", chosen=chosen, **shown)


@pages.get("/luck")
def luck() -> str:
    with parts().scorebook.read() as book:
        summary = book.summary(Filters(book.database, strict=True).selection)
        lucky = report.luck_of(book.database, summary)
    return render_template("luck.html", lucky=lucky, badges=summary.badges)


@pages.get("/games")
def games() -> str:
    deleted = "deleted" in request.args
    with parts().scorebook.read() as book:
        chosen = Filters(book.database, DELETED if deleted else EVERYTHING)
        paging = Paging(book.database.count(chosen.selection), GAMES_A_PAGE)
        return render_template(
            "games.html",
            chosen=chosen,
            paging=paging,
            games=list(book.database.games(chosen.selection, GAMES_A_PAGE, paging.skipped)),
            badges=book.summary().badges,
            deleted=deleted,
            in_the_bin=book.database.count(DELETED),
        )


@pages.route("/files", methods=["GET", "POST"])
def files() -> ResponseReturnValue:
    def show() -> str:
        with parts().scorebook.read() as book:
            chosen = Filters(book.database)
            count = book.database.count(chosen.selection)
            return render_template(
                "files.html", chosen=chosen, count=count, most_bytes=uploads.MAX_UPLOAD_BYTES
            )

    return answer(show, take=_import)


def _import() -> ResponseReturnValue:
    sent, salvage = request.files.getlist("files") or [FileStorage()], "salvage" in request.form
    with ExitStack() as saving:
        paths = [saving.enter_context(uploads.saved(upload)) for upload in sent]
        saved = saving.pop_all()
    labels = [f"'{upload.filename}'" for upload in sent]

    def work() -> str:
        with saved, Database.open() as database:
            added = import_files(database, paths, labels, salvage)
        for warning in added.warnings():
            note(warning)
        return added.summary() + (f", {added.known:,} here already" if added.known else "")

    return start_job("Importing games", work)


@pages.get("/export/<form>")
def export_games(form: str) -> ResponseReturnValue:
    name = f"rollbox-{form}-{date.today()}"
    with parts().scorebook.read() as book:
        chosen = Filters(book.database, strict=True)
        if form == "report":
            text = report.render(book.database, chosen.selection, chosen.typed)
            file = BytesIO(text.encode())
            return send_file(file, as_attachment=True, download_name=f"{name}.html")
        ending = _ENDINGS.get(form) or abort(404)
        # Whole before it is sent, so that a failure is a page and not half a file.
        written = TemporaryFile()  # noqa: SIM115 (the server closes it once it is sent)
        export.write(book.database.games(chosen.selection), form, written)
    written.seek(0)
    return send_file(written, as_attachment=True, download_name=f"{name}.{ending}")
