"""A page for whatever goes wrong outside a form."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from rollbox.app.uploads import MAX_UPLOAD_BYTES
from rollbox.base.errors import RollboxError
from rollbox_core.errors import Refused

pages = Blueprint("errors", __name__)

_REASONS = {
    404: "there is no such page.",
    413: f"that is too large to send: the limit is {MAX_UPLOAD_BYTES >> 20} MiB.",
    500: "something went wrong in the app. Its own window says more.",
}


@pages.app_errorhandler(RollboxError)
@pages.app_errorhandler(Refused)
def refused(error: Exception) -> ResponseReturnValue:
    return render_template("error.html", reason=str(error)), 422


@pages.app_errorhandler(403)
def stranger(error: HTTPException) -> ResponseReturnValue:
    """Not a page of ours: those tell of the device, and the asker may be able to read this."""
    return "Rollbox answers only its own pages.", 403, {"Content-Type": "text/plain"}


@pages.app_errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    reason = _REASONS.get(code, "the app did not understand that. Go back and try again.")
    return render_template("error.html", reason=reason), code
