"""`rollbox report`."""

from pathlib import Path
from typing import Annotated

import typer

from rollbox.base.files import is_stdout, write_file
from rollbox.base.progress import note
from rollbox.cli.commands.options import Output, Player, Rules, Since, Until

app = typer.Typer()


@app.command()
def report(
    output: Output = Path("rollbox-report.html"),
    open_it: Annotated[bool, typer.Option("--open", help="Show it in the web browser.")] = False,
    player: Player = None,
    rules: Rules = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """Write the stats as one web page, and print its path."""
    import webbrowser

    from rollbox.report.page import render
    from rollbox.scorebook.filters import select
    from rollbox.scorebook.store import Scorebook

    if open_it and is_stdout(output):
        raise typer.BadParameter("--open needs a file: give -o FILE, or leave -o out")
    with Scorebook.open(snapshot=True) as book:
        book.refuse_to_overwrite(output)
        selection = select(book, player, rules, since, until)
        filters = {"player": selection.player, "rules": rules, "since": since, "until": until}
        page = render(book, selection, {name: text for name, text in filters.items() if text})
    write_file(output, page + "\n")
    if not is_stdout(output):
        print(output.resolve(), flush=True)
    if open_it and not webbrowser.open(output.resolve().as_uri()):
        note("No web browser was found: open that file yourself.")
