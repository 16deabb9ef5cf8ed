"""`rollbox stats`."""

import typer

from rollbox.base.progress import note
from rollbox.cli.commands.options import Combine, Json, Player, Rules, Since, Until
from rollbox.cli.output import print_json

app = typer.Typer()


@app.command()
def stats(
    player: Player = None,
    rules: Rules = None,
    since: Since = None,
    until: Until = None,
    combine: Combine = False,
    as_json: Json = False,
) -> None:
    """Show the figures of the games in the scorebook."""
    from rollbox.cli.stats_output import print_figures, suggest_merges, why_empty
    from rollbox.scorebook.figures.standings import may_belong, work_out
    from rollbox.scorebook.filters import select
    from rollbox.scorebook.store import Scorebook

    with Scorebook.open(snapshot=True) as book:
        selection = select(book, player, rules, since, until)
        figures = work_out(book, selection, combine, only=selection.player)
        people = (row.name for row in figures.standings() if not row.computer)
        merges, undated = book.people().suggested_merges(people), may_belong(book, selection)
    if as_json:
        print_json(figures.as_json())
    elif figures.games:
        print_figures(figures)
        suggest_merges(merges)
    else:
        note(why_empty(selection))
    if undated:
        note(undated)
