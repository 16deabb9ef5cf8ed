"""Set up: the roster and the settings."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rollbox.app.pages.forms import answer, box, device, done, from_device, labelled
from rollbox.base.errors import RollboxError
from rollbox.device import roster
from rollbox.device.client import Client, Settings
from rollbox.device.settings import configure
from rollbox.text.settings import read_assignments, word_for
from rollbox_core.errors import Refused
from rollbox_core.names import MAX_NAME, MAX_ROSTER
from rollbox_core.settings import DEFAULTS

pages = Blueprint("setup", __name__, url_prefix="/setup")

_PINS = {
    "pin_sda": "SDA pin",
    "pin_scl": "SCL pin",
    "pin_roll": "Roll pin",
    "pin_next": "Next pin",
    "pin_bank": "Bank pin",
    "pin_piezo": "Piezo pin",
}


@pages.route("/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    def show() -> str:
        names = from_device(Client.players)
        return render_template("players.html", roster=names, longest=MAX_NAME, most=MAX_ROSTER)

    return answer(show, add=_add_players, remove=_remove_player)


def _add_players() -> ResponseReturnValue:
    typed = [name for name in re.split("[,\r\n]", request.form["names"]) if name.strip()]
    with box("names"):
        if not typed:
            raise RollboxError("type a name first.")
        names = roster.new_names(typed)
        with device() as client:
            roster.add_players(client, names)
    return done(f"Added {', '.join(names)}.")


def _remove_player() -> ResponseReturnValue:
    name = request.form["name"]
    with device() as client:
        roster.remove_players(client, [name])
    return done(f"Took {name} off the list. Their games stay in the scorebook.")


@pages.route("/settings", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    def show() -> str:
        held = from_device(Client.settings) or {}
        words = {key: word_for(value) for key, value in held.items()}
        was = words | {key: request.form[f"was_{key}"] for key in _typed_settings()}
        values = words | _typed_settings()
        return render_template("settings.html", was=was, values=values, pins=_PINS)

    return answer(show, save=_save_settings)


def _typed_settings() -> dict[str, str]:
    return {key: request.form[key] for key in DEFAULTS if key in request.form}


def _save_settings() -> ResponseReturnValue:
    # Only what was changed on the page: the rest may since have been changed on the device.
    changes: Settings = {}
    for key, word in _typed_settings().items():
        if word != request.form[f"was_{key}"]:
            with box(key), labelled(_PINS):
                changes |= read_assignments([f"{key}={word}"])
    with device() as client:
        try:
            configure(client, changes)
        except Refused as clash:  # only pins can clash, and its words call each by its role
            pins = [key for key in changes if key in _PINS]
            named = [key for key in pins if key.removeprefix("pin_") in str(clash)]
            with box((named or pins)[0]):
                raise RollboxError(f"that wiring cannot work: {clash}") from clash
    return done("Saved the settings.")
