"""The app's templates, on top of the report's: its macros, filters and styles."""

from flask import Flask, url_for
from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from rollbox.analysis.games import rough_percent
from rollbox.app.pages.forms import device_meant
from rollbox.app.parts import parts
from rollbox.report.page import environment as report_environment
from rollbox_core.names import is_guest


def set_up(app: Flask) -> None:
    report = report_environment()
    assert report.loader
    environment = app.jinja_env
    environment.loader = ChoiceLoader([PackageLoader("rollbox.app"), report.loader])
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(report.filters, sentence=sentence)
    environment.filters["rough_percent"] = rough_percent
    environment.tests["guest"] = is_guest
    environment.globals.update(
        report.globals,
        device_meant=device_meant,
        player_url=lambda player: url_for("people.player", name=player.name),
        game_url=lambda game: url_for("game.game", id=game.id),
    )
    topics = "status", "scoreboard", "job", "synced", "latest", "undated"
    app.context_processor(lambda: parts().news.latest(*topics))


def sentence(message: str) -> Markup:
    """One of the commands' messages, which start in lower case and put code in backticks."""
    if not message.startswith("/"):  # a path keeps its case
        message = message[:1].upper() + message[1:]
    if not message.endswith((".", "?", "!")):
        message += "."
    pieces = message.split("`")
    if len(pieces) % 2 == 0:  # a lone backtick is part of somebody's name
        pieces = [message]
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(text) if n % 2 else text for n, text in enumerate(pieces))
