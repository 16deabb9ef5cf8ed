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
    """Show the figures of the synced games."""
    from rollbox.cli.stats_output import print_figures, suggest_merges
    from rollbox.stats.database import Database
    from rollbox.stats.figures import work_out
    from rollbox.stats.players import suggested_merges
    from rollbox.stats.selection import select
    from rollbox.stats.tallies import read_tallies

    with Database.open(snapshot=True) as database:
        selection = select(database, player, rules, since, until)
        figures = work_out(read_tallies(database, selection, combine), selection.player)
    if as_json:
        print_json(figures.as_json())
    elif figures.games:
        print_figures(figures)
        people = (row.name for row in figures.standings() if not row.computer)
        suggest_merges(suggested_merges(people))
    else:
        note(selection.why_empty)
    if figures.undated and (since or until):
        note(f"Games with no date ({figures.undated:,} here) were chosen by the day of their sync.")
