"""`rollbox install`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.base.questions import YES, Question
from rollbox.cli.commands.options import Json, Port
from rollbox.cli.output import ask, choose, print_json

app = typer.Typer()


@app.command()
def install(
    port: Port = None,
    board: Annotated[
        str | None,
        typer.Option(
            "--board",
            metavar="BOARD",
            help="The one in BOOTSEL mode: pico, pico-w, pico2 or pico2-w. Default: ask. "
            "A used board loses its files if it had the other MicroPython, W against plain.",
        ),
    ] = None,
    uf2: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Use this MicroPython image, and download none."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Replace MicroPython or another main.py without asking.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Make a Pico a Rollbox, or update one. Its games are kept."""
    from rollbox.install import images, installer

    if board and uf2:
        raise RollboxError("--board and --uf2 each choose the image. Give only one.")
    model = images.model_named(board) if board else None
    outcome = installer.install(port, lambda question: _answer(question, yes), model, uf2)
    hello = outcome.hello
    if as_json:
        facts = {"version": hello.version, "id": hello.id, "board": hello.machine}
        kept = {"backup": outcome.old_main, "backup_file": outcome.backup and str(outcome.backup)}
        print_json({"changed": outcome.changed, **facts, **kept})
    else:
        note(outcome.summary() + " `rollbox selftest` checks the wiring." * outcome.changed)


def _answer(question: Question, yes: bool) -> str:
    yes_or_no, nobody = YES in question.answers, not sys.stdin.isatty()
    if yes_or_no and (yes or (nobody and question.scripts_agree)):
        note(f"{question.text} Yes.")  # whoever reads the log sees what was agreed to
        return YES
    if nobody:
        raise RollboxError(f"there is nobody to ask. {question.text}", to_type=question.to_type)
    if yes_or_no:
        return YES if ask(question.text, no_by_default=True) else "no"
    return choose(question.text, question.answers)
