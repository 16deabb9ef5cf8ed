"""`rollbox backup`, `restore` and `erase`: the device's whole state."""

from pathlib import Path
from typing import Annotated

import typer

from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file
from rollbox.base.progress import note, progress
from rollbox.cli.commands.options import Port

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, such as rollbox.zip.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    port: Port = None,
) -> None:
    """Save all that the device holds to a file."""
    from rollbox.backup.file import pack_backup
    from rollbox.backup.transfer import take_backup
    from rollbox.device.connect import connect_to_real_data

    if file == Path("-") or file.is_dir() or not file.parent.is_dir():
        raise RollboxError(f"cannot write {file}: name a file in a folder that exists.")
    if file.exists() and not force:
        raise RollboxError(f"{file} already exists. Choose another name, or add --force.")
    with connect_to_real_data(port, any_version=True) as client, progress("Backing up") as advance:
        taken = take_backup(client, advance)
    write_file(file, pack_backup(taken))
    note(f"Saved {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `rollbox backup` wrote.")],
    port: Port = None,
) -> None:
    """Replace all that the device holds with a backup. Needs a press on the device.

    The device is first synced, and backed up in the data folder.
    """
    from rollbox.backup import replacing
    from rollbox.backup.check import check_parts
    from rollbox.backup.file import read_backup
    from rollbox.device.connect import connect_to_real_data

    saved = read_backup(file)
    contents = check_parts(saved.parts)
    replacing.restore(lambda: connect_to_real_data(port), saved, contents)
    note("Restored.")


@app.command()
def erase(port: Port = None) -> None:
    """Erase the device's games and records. Needs a press on the device.

    It is first synced, and backed up in the data folder. Settings, players and rule sets stay.
    """
    from rollbox.backup import replacing
    from rollbox.device.connect import connect_to_real_data

    replacing.erase(lambda: connect_to_real_data(port))
    note("Erased.")
