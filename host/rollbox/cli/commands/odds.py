"""`rollbox odds`: the exact chances under a set of rules."""

from typing import Annotated

import typer

from rollbox.base.printable import printable
from rollbox.cli.commands.options import Json, RulesName
from rollbox.cli.output import print_json, print_table

MOST_NEEDED = 1_000_000

app = typer.Typer()


@app.command()
def odds(
    rules: RulesName = "classic",
    need: Annotated[
        int | None,
        typer.Option(
            min=1, max=MOST_NEEDED, metavar="N", help="Add the chance of N or more in one turn."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds, and when to bank."""
    from rollbox.analysis.games import odds_of
    from rollbox.scorebook.store import named_sets
    from rollbox.text.rules_file import load_rules

    found = odds_of(load_rules(rules, named_sets), need)
    if as_json:
        print_json(found.figures)
    else:
        print_table(found.headings, found.rows)
        print("", *map(printable, found.remarks), sep="\n")
