"""`rollbox app`: everything, in a web browser."""

import os
from typing import Annotated

import typer

from rollbox.base.progress import note

app = typer.Typer()


@app.command("app")
def open_app(
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    shortcut: Annotated[
        bool, typer.Option("--shortcut", help="First add it to the desktop and the start menu.")
    ] = False,
    port: Annotated[
        str | None,
        typer.Option(
            "--port",
            envvar="ROLLBOX_PORT",
            metavar="PORT",
            help="The device: a serial port, a pyserial URL, or 'sim'. Default: an attached "
            "Rollbox, or else the virtual one. A plain number is the port to listen on.",
        ),
    ] = None,
    home: Annotated[
        str | None,
        typer.Option(metavar="FOLDER", help="The data folder, in place of ROLLBOX_HOME."),
    ] = None,
) -> None:
    """Play, follow the table, read the scorebook and set up, in a browser."""
    import time

    from rollbox.app.opening import open_in_browser
    from rollbox.app.server import running_address, serving
    from rollbox.app.shortcut import add_shortcut

    if home:
        os.environ["ROLLBOX_HOME"] = home
    if shortcut:
        note(add_shortcut())
    if not (no_browser or port) and (address := running_address()):
        print(address)
        note("Rollbox was already running, at that address.")
        open_in_browser(address)
        return
    device, web_port = port, None
    if port and port.isdecimal():
        usual = os.environ.get("ROLLBOX_PORT")
        device, web_port = usual if usual != port else None, int(port)
    with serving(device, web_port) as address:
        print(address, flush=True)
        note("Rollbox is running at that address. Keep this window open. Ctrl-C stops it.")
        if not no_browser:
            open_in_browser(address)
        while True:
            time.sleep(3600)
