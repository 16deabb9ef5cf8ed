"""The app's templates, on top of the report's: its macros, filters and styles."""

import re

from flask import Flask, url_for
from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from rollbox.analysis.games import rough_percent
from rollbox.app.live import SHOWN_TOPICS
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
    app.context_processor(lambda: parts().news.latest(*SHOWN_TOPICS))


def sentence(message: str, capital: bool = True) -> Markup:
    """The commands' messages start in lower case, and put a command to type in backticks."""
    if capital:
        message = message[:1].upper() + message[1:]
    if not message.endswith((".", "?", "!")):
        message += "."
    pieces = re.split(r"`((?:sudo|rollbox) [^`]+)`", message)  # others are part of somebody's name
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(text) if n % 2 else text for n, text in enumerate(pieces))
