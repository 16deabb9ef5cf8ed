"""`rollbox play`: the virtual device, in the terminal or from a script."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from rollbox.base.errors import RollboxError

app = typer.Typer()


@app.command()
def play(
    script: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Run these lines on a virtual clock (- for standard input): tap BUTTON, "
            "hold BUTTON MS, wait MS, unplug, screen, shot FILE.png.",
        ),
    ] = None,
    engine: Annotated[
        Literal["cpython", "micropython"],
        typer.Option(help="What runs the firmware. Each has its own flash."),
    ] = "cpython",
    seed: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Make a script's dice repeatable."),
    ] = None,
) -> None:
    """Play on the virtual device."""
    from rollbox.virtual.sim import running_as_sim, users_bench

    if script is not None:
        from rollbox.virtual.script import read_script, run_script

        steps = read_script(script)
        with users_bench(engine, seed) as bench:
            run_script(bench, steps)
        return

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise RollboxError("play needs a terminal. To play from a pipe, use `--script -`.")
    from rollbox.virtual.terminal.app import DeviceApp

    with users_bench(engine, seed) as bench, running_as_sim(bench):
        window = DeviceApp(bench)
        window.run()
    raise typer.Exit(window.return_code or 0)
