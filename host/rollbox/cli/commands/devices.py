"""`rollbox devices`."""

import typer

from rollbox.base.progress import note
from rollbox.cli.commands.options import Json, Port
from rollbox.cli.output import print_json, print_table

app = typer.Typer()


@app.command()
def devices(port: Port = None, as_json: Json = False) -> None:
    """List the attached Picos, and say which are Rollboxes."""
    from rollbox.device import discovery
    from rollbox.device.connect import look_at

    ports = [port] if port else [found.name for found in discovery.pico_ports()]
    rows = [
        {
            "port": seen.port,
            "state": seen.state,
            "id": seen.hello and seen.hello.id,
            "version": seen.hello and seen.hello.version,
            "board": seen.hello and seen.hello.machine,
            "micropython": seen.hello and seen.hello.micropython,
            "problem": seen.problem,
        }
        for seen in map(look_at, ports)
    ]
    if as_json:
        print_json({"devices": rows})
    elif not rows:
        note(f"rollbox: {discovery.none_found().for_terminal()}")
    else:
        columns = ("port", "state", "id", "version", "board", "micropython")
        print_table(
            ("Port", "State", "Id", "Version", "Board", "MicroPython"),
            ([row[column] or "-" for column in columns] for row in rows),
        )
        for row in rows:
            if row["problem"]:
                note(f"rollbox: {row['problem']}")
