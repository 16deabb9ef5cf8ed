"""`rollbox config`: the device's settings."""

from typing import Annotated

import typer

from rollbox.cli.commands.options import Json, Port
from rollbox.cli.output import print_json, print_table

app = typer.Typer()


@app.command()
def config(
    assignments: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEY=VALUE", help="Such as mute=true or pin_roll=16."),
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Go back to the defaults, pins included.")
    ] = False,
    port: Port = None,
    as_json: Json = False,
) -> None:
    """Show or change the device's settings and pins."""
    from rollbox.device.connect import connect_to_real_data
    from rollbox.device.settings import configure
    from rollbox.text.settings import choices_of, read_assignments, word_for
    from rollbox_core.settings import DEFAULTS

    changes = (DEFAULTS if reset else {}) | read_assignments(assignments or [])
    with connect_to_real_data(port) as client:
        settings = configure(client, changes)
    if as_json:
        print_json(settings)
    else:
        rows = [(key, word_for(value), choices_of(key, value)) for key, value in settings.items()]
        print_table(["Setting", "Value", "Choices"], rows)
