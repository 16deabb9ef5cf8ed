"""Play and Table: the virtual device, and the scoreboard of whichever device is in use."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rollbox.app.parts import parts
from rollbox.app.presses import Report
from rollbox.device.discovery import SIM
from rollbox_core.wiring import BUTTONS

pages = Blueprint("play", __name__)


@pages.get("/")
def home() -> ResponseReturnValue:
    return redirect(url_for(".play" if parts().connection.status.virtual else ".table"))


@pages.get("/play")
def play() -> str:
    return render_template("play.html")


@pages.get("/table")
def table() -> str:
    parts().connection.syncer.withdraw_old_news()
    return render_template("table.html")


@pages.post("/play/<any(move, hold):what>")
def buttons(what: str) -> ResponseReturnValue:
    """`move` lists the buttons that are `down` now. `hold` says that they still are."""
    down, after_ms = frozenset(request.args.getlist("down")), request.args.get("after", 0, int)
    if not down <= set(BUTTONS):
        abort(404)
    parts().virtual.report(Report(down if what == "move" else None, after_ms))
    return "", 204


@pages.post("/power/<any(on, off):way>")
def power(way: str) -> ResponseReturnValue:
    if way == "on":
        parts().connection.choose(SIM)
    else:
        parts().virtual.switch_off()
    return "", 204


@pages.post("/use")
def use() -> ResponseReturnValue:
    """Choose a device, or try it again. The page hears what came of it from the news."""
    parts().connection.choose(request.form["port"])
    return "", 204
