"""Options and arguments that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer


def _prepare_port(context: typer.Context, port: str | None) -> str | None:
    """A command that takes --port has the device to itself until it ends."""
    from rollbox.base.paths import app_locks_dir

    if port == "sim":
        from rollbox.virtual.sim import plug_in

        plug_in()
    run = context.find_root()  # `players` and its subcommands both come here
    if "borrowed" not in run.meta and app_locks_dir().exists():
        from rollbox.device.sharing import borrowed_from_app

        run.meta["borrowed"] = run.with_resource(borrowed_from_app())
    return port


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Port = Annotated[
    str | None,
    typer.Option(
        "--port",
        envvar="ROLLBOX_PORT",
        metavar="PORT",
        callback=_prepare_port,
        help="A serial port, a pyserial URL, or 'sim'. Default: the one attached Rollbox.",
    ),
]
RulesName = Annotated[
    str,
    typer.Option(
        "--rules", metavar="RULES", help="A preset, 'drop-dead', a TOML file or a saved set's name."
    ),
]
GameId = Annotated[
    str,
    typer.Argument(metavar="ID", help="An id from 'rollbox history', just its number, or 'last'."),
]
Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write, or - for stdout.")
]

# These narrow which stored games a command looks at.
Player = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Only this player's games.")
]
Rules = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help="Only these rules: a preset, a game, a set's name or a TOML file.",
    ),
]
Since = Annotated[
    str | None,
    typer.Option(
        "--since",
        metavar="DATE",
        help="From 2026-03-14, 2026-03, 2026, '7 days ago' or 'this week'.",
    ),
]
Until = Annotated[
    str | None,
    typer.Option("--until", metavar="DATE", help="To the end of that day, month or year."),
]
Combine = Annotated[
    bool, typer.Option("--combine", help="One table for each game, whatever the house rules.")
]
