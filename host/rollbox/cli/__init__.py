"""The `rollbox` command: gathers the commands and turns failures into one line and exit 1."""

import os
import sys
from typing import Annotated, NoReturn

import typer

from rollbox.base.errors import RollboxError
from rollbox.base.files import explained
from rollbox.base.progress import note
from rollbox.cli.commands import app as browser_app
from rollbox.cli.commands import (
    audit,
    backup,
    config,
    corrections,
    crashes,
    devices,
    export,
    history,
    install,
    odds,
    play,
    players,
    report,
    review,
    rules,
    score,
    selftest,
    stats,
    sync,
)
from rollbox.cli.streams import flush_stdout, prepare_streams
from rollbox_core import __version__
from rollbox_core.errors import Refused

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_DEVICE = (browser_app, play, install, devices, selftest, config, players, rules, crashes, backup)
_STATS = (sync, stats, history, review, report, export, corrections)
for group in (*_DEVICE, *_STATS, score, odds, audit):
    app.add_typer(group.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"rollbox {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Play, install, sync and study a Rollbox dice device."""


def main() -> None:
    # NumPy would start a spinning thread for each core, and no matrix here is large enough to gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    try:
        try:
            app(prog_name="rollbox")
        finally:
            flush_stdout()
    except BrokenPipeError:
        sys.exit(1)  # as with `| head`: the reader has had enough, and needs no telling
    except RollboxError as error:
        _fail(error.for_terminal())
    except Refused as error:
        _fail(str(error))
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(place + explained(error))


def _fail(message: str) -> NoReturn:
    note("rollbox: " + " ".join(message.splitlines()))  # a path may hold a line break
    sys.exit(1)
