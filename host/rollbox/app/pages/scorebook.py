"""Scorebook: the report's figures, the list of games, and games on their way in and out."""

from datetime import date
from io import BytesIO
from tempfile import TemporaryFile
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from rollbox.app import uploads
from rollbox.app.pages import importing
from rollbox.app.pages.filters import Filters
from rollbox.app.pages.forms import answer, box, done
from rollbox.app.pages.paging import Paging
from rollbox.app.parts import parts
from rollbox.base.formatting import counted
from rollbox.report import page as report
from rollbox.scorebook import export, mending
from rollbox.scorebook.figures.standings import may_belong
from rollbox.scorebook.selection import DELETED, EVERYTHING
from rollbox.scorebook.store import Scorebook
from rollbox_core.games import preset_names

pages = Blueprint("scorebook", __name__, url_prefix="/scorebook")

GAMES_A_PAGE = 30
EVENINGS_ASKED = 20
_ENDINGS = {"scores": "csv", "json": "json", "copy": "sqlite3"}


@pages.get("")
def figures() -> str:
    with Scorebook.open(snapshot=True) as book:
        chosen = Filters(book)
        summary = parts().summaries.of(book, chosen.selection)
        luck_url = url_for(".luck") + "?" + urlencode(chosen.typed)
        shown = report.gather(book, summary, chosen.typed, 0, luck_url)
        evenings = len(mending.undated_evenings(book, chosen.selection))
        return render_template("figures.html", chosen=chosen, undated_evenings=evenings, **shown)


@pages.get("/luck")
def luck() -> str:
    with Scorebook.open(snapshot=True) as book:
        summary = parts().summaries.of(book, Filters(book, strict=True).selection)
        lucky = summary.luck(book)
    return render_template("luck.html", lucky=lucky, badges=summary.badges)


@pages.get("/games")
def games() -> str:
    deleted = "deleted" in request.args
    with Scorebook.open(snapshot=True) as book:
        chosen = Filters(book, DELETED if deleted else EVERYTHING)
        paging = Paging(book.count(chosen.selection), GAMES_A_PAGE)
        return render_template(
            "games.html",
            chosen=chosen,
            paging=paging,
            games=list(book.games(chosen.selection, GAMES_A_PAGE, paging.skipped)),
            badges=parts().summaries.of(book).badges,
            deleted=deleted,
            may_belong=may_belong(book, chosen.selection),
            in_the_bin=book.count(DELETED),
        )


@pages.route("/evenings", methods=["GET", "POST"])
def evenings() -> ResponseReturnValue:
    def show() -> str:
        with Scorebook.open(snapshot=True) as book:
            undated = mending.undated_evenings(book)
            asked = [(book.game(each.last_game), each.games) for each in undated[:EVENINGS_ASKED]]
        return render_template("evenings.html", count=len(undated), evenings=asked)

    def give_date() -> ResponseReturnValue:
        with Scorebook.open() as book, box("day"):
            dated = mending.date_games(book, request.form["game"], request.form["day"], True)
        return done(f"Dated {counted(len(dated), 'game')}.")

    parts().news.publish("undated", 0)  # the question has been seen
    return answer(show, date=give_date)


@pages.route("/files", methods=["GET", "POST"])
def files() -> ResponseReturnValue:
    def show() -> str:
        with Scorebook.open(snapshot=True) as book:
            chosen = Filters(book)
            return render_template(
                "files.html",
                chosen=chosen,
                count=book.count(chosen.selection),
                most_bytes=uploads.MAX_UPLOAD_BYTES,
                rule_sets=[*preset_names(), *book.named_sets()],
            )

    return answer(show, take=importing.receive)


@pages.get("/export/<form>")
def export_games(form: str) -> ResponseReturnValue:
    name = f"rollbox-{form}-{date.today()}"
    with Scorebook.open(snapshot=True) as book:
        chosen = Filters(book, strict=True)
        if form == "report":
            text = report.render(book, chosen.selection, chosen.typed)
            file = BytesIO(text.encode())
            return send_file(file, as_attachment=True, download_name=f"{name}.html")
        ending = _ENDINGS.get(form) or abort(404)
        # Whole before it is sent, so that a failure is a page and not half a file.
        written = TemporaryFile()  # noqa: SIM115 (the server closes it once it is sent)
        export.write(book, chosen.selection, form, written)
    written.seek(0)
    return send_file(written, as_attachment=True, download_name=f"{name}.{ending}")
