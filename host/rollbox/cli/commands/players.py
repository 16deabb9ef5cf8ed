"""`rollbox players`: the roster on the device."""

import os
from typing import Annotated

import typer

from rollbox.base.printable import printable
from rollbox.base.progress import note
from rollbox.cli.commands.options import Json, Port
from rollbox.cli.output import print_json

app = typer.Typer(name="players")

Names = Annotated[list[str], typer.Argument(metavar="NAME", help="Up to 12 characters each.")]


@app.callback(invoke_without_command=True)
def players(context: typer.Context, port: Port = None, as_json: Json = False) -> None:
    """List, add or remove the players on the device."""
    if context.invoked_subcommand is None:
        list_players(port, as_json)
    elif as_json or port != (os.environ.get("ROLLBOX_PORT") or None):
        # Were they dropped in silence, the wrong device might change.
        context.fail(f"Put the options after '{context.invoked_subcommand}'.")


@app.command("list")
def list_players(port: Port = None, as_json: Json = False) -> None:
    """List the roster."""
    from rollbox.device.connect import connect_to_real_data

    with connect_to_real_data(port) as client:
        _print(client.players(), as_json)


@app.command()
def add(names: Names, port: Port = None, as_json: Json = False) -> None:
    """Add players to the roster, which holds 30."""
    from rollbox.device.connect import connect_to_real_data
    from rollbox.device.roster import add_players, new_names

    names = new_names(names)
    with connect_to_real_data(port) as client:
        _print(add_players(client, names), as_json)


@app.command()
def remove(names: Names, port: Port = None, as_json: Json = False) -> None:
    """Take players off the roster. Their games and records stay."""
    from rollbox.device.connect import connect_to_real_data
    from rollbox.device.roster import remove_players

    with connect_to_real_data(port) as client:
        _print(remove_players(client, names), as_json)


def _print(roster: list[str], as_json: bool) -> None:
    if as_json:
        print_json({"players": roster})
    elif roster:
        print("\n".join(map(printable, roster)))
    else:
        note("The roster is empty. Add players with `rollbox players add NAME`.")
