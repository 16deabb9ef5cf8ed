"""`rollbox sync`: copy the device's games to this computer."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from rollbox.base.formatting import counted
from rollbox.base.printable import printable
from rollbox.base.progress import note, progress
from rollbox.cli.commands.options import Json, Port
from rollbox.cli.output import print_json

app = typer.Typer()


@app.command()
def sync(
    watch: Annotated[
        bool,
        typer.Option("--watch", help="Keep running, and sync whenever a device is plugged in."),
    ] = False,
    port: Port = None,
    as_json: Json = False,
) -> None:
    """Copy the device's new games here, and set its clock."""
    if not watch:
        _sync_once(port, as_json)
        return
    from rollbox.device.watch import Watcher

    note("Waiting for a Rollbox to be plugged in. Ctrl-C stops.")
    with suppress(KeyboardInterrupt):
        Watcher(port, lambda found: _sync_once(found, as_json)).run()


def _sync_once(port: str | None, as_json: bool) -> None:
    from rollbox import sync
    from rollbox.cli.stats_output import suggest_merges
    from rollbox.device.connect import connect_to_real_data
    from rollbox.device.crashes import count_new_crashes
    from rollbox.scorebook.figures.tidings import tidings
    from rollbox.scorebook.store import Scorebook

    with connect_to_real_data(port) as client, Scorebook.open() as book:
        with progress("Syncing") as advance:
            report = sync.sync(client, book, advance)
        for warning in report.warnings():
            note(warning)
        new_crashes = count_new_crashes(client, report.device)
        told = tidings(book, report.added)
    if new_crashes:
        note(f"New entries in the device's crash log: {new_crashes}. See `rollbox crashes`.")
    suggest_merges(told.merges)
    if told.undated_evenings:
        evenings = counted(told.undated_evenings, "evening")
        note(f"{evenings} came with no date: see 'rollbox history', and 'rollbox date --sitting'.")

    if as_json:
        losses = {
            "missing_games": report.missing,
            "gap": report.gap,
            "damaged_bytes": report.damaged_bytes,
            "new_crashes": new_crashes,
        }
        device = {"device": report.device, "advised": report.advised}
        print_json(report.added.as_json() | losses | device | told.as_json())
    else:
        advised = [f"The coach now knows {label}." for label in report.advised]
        for line in (report.added.summary() + ".", *told.lines(), *advised):
            print(printable(line))
    sys.stdout.flush()  # with --watch, a script is waiting for this
