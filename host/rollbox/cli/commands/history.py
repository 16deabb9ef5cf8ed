"""`rollbox history` and `rollbox show`."""

from typing import Annotated

import typer

from rollbox.base.progress import note
from rollbox.cli.commands.options import GameId, Json, Player, Rules, Since, Until
from rollbox.cli.output import print_json

app = typer.Typer()


@app.command()
def history(
    player: Player = None,
    rules: Rules = None,
    since: Since = None,
    until: Until = None,
    limit: Annotated[
        int, typer.Option("--limit", min=1, metavar="N", help="List this many games at most.")
    ] = 20,
    deleted: Annotated[
        bool, typer.Option("--deleted", help="List the deleted games instead.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List the latest games, newest first."""
    from rollbox.cli.stats_output import print_history
    from rollbox.stats.database import Database
    from rollbox.stats.selection import DELETED, EVERYTHING, select

    with Database.open(snapshot=True) as database:
        selection = select(
            database, player, rules, since, until, DELETED if deleted else EVERYTHING
        )
        total = database.count(selection)
        games = database.games(selection, latest=min(limit, total))
        if as_json:
            print_json([game.summary() for game in games])
        elif total:
            print_history(games)
        else:
            note(selection.why_empty)
    if total > limit:
        note(f"These are the latest {limit:,} of {total:,} games: --limit shows more.")


@app.command()
def show(game_id: GameId, as_json: Json = False) -> None:
    """Print a game in the written form that 'rollbox replay' reads."""
    from rollbox.stats.database import Database

    with Database.open(snapshot=True) as database:
        game = database.find(game_id)
    if as_json:
        print_json(game.in_full())
    else:
        print(game.transcript(), end="")
        note(game.described())
    if game.problem:
        note(f"This game counts in no figure: {game.problem}.")
