"""`rollbox crashes`: what went wrong on the device."""

import typer

from rollbox.base.printable import printable
from rollbox.base.progress import note
from rollbox.cli.commands.options import Json, Port
from rollbox.cli.output import print_json

app = typer.Typer()


@app.command()
def crashes(port: Port = None, as_json: Json = False) -> None:
    """Show the device's crash log, oldest first."""
    from rollbox.device.connect import connect_to_real_data

    with connect_to_real_data(port) as client:
        entries = client.crashes()
    if as_json:
        print_json({"crashes": entries})
    elif entries:
        print(printable("\n\n".join(entry.rstrip() for entry in entries)))
    else:
        note("The device has logged no crash.")
