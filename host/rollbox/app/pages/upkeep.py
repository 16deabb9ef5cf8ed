"""Set up: backing up, restoring and updating the firmware."""

from contextlib import ExitStack
from datetime import date
from io import BytesIO

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from rollbox.app import uploads
from rollbox.app.pages.forms import answer, device, start_job
from rollbox.app.parts import parts
from rollbox.backup.check import check_parts
from rollbox.backup.file import MAX_BYTES, pack_backup, read_backup
from rollbox.backup.transfer import restore_with_consent, take_backup
from rollbox.base.progress import note
from rollbox.install import installer, target
from rollbox_core import __version__

pages = Blueprint("upkeep", __name__, url_prefix="/setup")


@pages.route("/upkeep", methods=["GET", "POST"])
def upkeep() -> ResponseReturnValue:
    return answer(
        lambda: render_template("upkeep.html", version=__version__, most_bytes=MAX_BYTES),
        backup=_backup,
        restore=_restore,
        install=_install,
    )


def _backup() -> ResponseReturnValue:
    with device() as client:
        taken = take_backup(client, lambda done, total: None)
    name = f"rollbox-backup-{date.today()}.zip"
    return send_file(BytesIO(pack_backup(taken)), as_attachment=True, download_name=name)


def _restore() -> ResponseReturnValue:
    with uploads.saved(request.files.get("backup")) as file:
        backup = read_backup(file)
    contents = check_parts(backup.parts)
    chosen, read_words = device(), parts().connection.read_words

    def work() -> str:
        with chosen as client:
            restore_with_consent(client, backup, contents, read_words)
        return "The Rollbox is as it was when the backup was made."

    return start_job("Restoring a backup", work, asks=True)


def _install() -> ResponseReturnValue:
    connection, replace_main = parts().connection, "replace_main" in request.form
    port = None if connection.status.virtual else connection.status.port
    files, upload = ExitStack(), request.files.get("uf2")
    image = files.enter_context(uploads.saved(upload)) if upload else None

    def may_replace_main(backup: str) -> bool:
        if not replace_main:
            note("The board has a program of its own. To replace it, tick the box for that.")
        return replace_main

    def work() -> str:
        with files, connection.port_closed():
            outcome = installer.install(target.choose_port(port, image), may_replace_main)
        if outcome.backup:
            note(f"The board's own main.py is kept there as {outcome.backup}.")
        verb = "is now installed" if outcome.changed else "was already installed"
        return f"Rollbox {outcome.hello.version} {verb}."

    return start_job("Updating the Rollbox", work)
