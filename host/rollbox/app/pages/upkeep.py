"""Set up: backing up, restoring, installing, and the desktop's shortcut."""

from contextlib import ExitStack
from datetime import date
from functools import partial
from io import BytesIO

from flask import Blueprint, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from rollbox.app import uploads
from rollbox.app.jobs import Job
from rollbox.app.pages.forms import answer, device, done
from rollbox.app.parts import parts
from rollbox.app.shortcut import add_shortcut
from rollbox.backup import replacing
from rollbox.backup.check import check_parts
from rollbox.backup.file import MAX_BYTES, pack_backup, read_backup
from rollbox.backup.transfer import take_backup
from rollbox.install import bootsel, installer
from rollbox_core import __version__

pages = Blueprint("upkeep", __name__, url_prefix="/setup")


@pages.route("/upkeep", methods=["GET", "POST"])
def upkeep() -> ResponseReturnValue:
    return answer(
        lambda: render_template(
            "upkeep.html", version=__version__, most_bytes=MAX_BYTES, new_pico=bootsel.drives()
        ),
        backup=_backup,
        restore=_restore,
        install=_install,
        shortcut=lambda: done(add_shortcut()),
    )


@pages.route("/job", methods=["GET", "POST"])
def job() -> ResponseReturnValue:
    def reply() -> ResponseReturnValue:
        parts().jobs.answer(request.form["asked"], request.form["answer"])
        return done(None)

    return answer(lambda: render_template("job.html"), reply=reply)


def _backup() -> ResponseReturnValue:
    with device() as client:
        taken = take_backup(client, lambda done, total: None)
    name = f"rollbox-backup-{date.today()}.zip"
    return send_file(BytesIO(pack_backup(taken)), as_attachment=True, download_name=name)


def _restore() -> ResponseReturnValue:
    with uploads.saved(request.files.get("backup")) as file:
        backup = read_backup(file)
    contents = check_parts(backup.parts)
    connection, meant = parts().connection, request.form.get("device") or None

    def work() -> str:
        connect = partial(connection.client, meant)
        replacing.restore(connect, backup, contents, connection.sync, connection.read_words)
        return "The Rollbox is as it was when the backup was made."

    parts().jobs.start(Job("Restoring a backup", asks=True), work)
    return done(None, url_for(".job"))


def _install() -> ResponseReturnValue:
    connection, ask = parts().connection, parts().jobs.ask
    status = connection.status
    port = status.port if status.port in status.boards and not bootsel.drives() else None
    files, upload = ExitStack(), request.files.get("uf2")
    image = files.enter_context(uploads.saved(upload)) if upload else None

    def work() -> str:
        with files, connection.port_closed():
            return installer.install(port, ask, file=image).summary()

    parts().jobs.start(Job("Installing Rollbox"), work)
    return done(None, url_for(".job"))
