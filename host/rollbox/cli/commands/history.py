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
    from rollbox.cli.stats_output import print_history, why_empty
    from rollbox.scorebook.figures.standings import may_belong
    from rollbox.scorebook.filters import select
    from rollbox.scorebook.selection import DELETED, EVERYTHING
    from rollbox.scorebook.store import Scorebook

    with Scorebook.open(snapshot=True) as book:
        selection = select(book, player, rules, since, until, DELETED if deleted else EVERYTHING)
        total = book.count(selection)
        games = book.games(selection, latest=min(limit, total))
        if as_json:
            print_json([game.summary() for game in games])
        elif total:
            print_history(games)
        else:
            note(why_empty(selection))
        if undated := may_belong(book, selection):
            note(undated)
    if total > limit:
        note(f"These are the latest {limit:,} of {total:,} games: --limit shows more.")


@app.command()
def show(game_id: GameId, as_json: Json = False) -> None:
    """Print a game in the written form that 'rollbox replay' reads."""
    from rollbox.scorebook.store import Scorebook

    with Scorebook.open(snapshot=True) as book:
        game = book.find(game_id)
    if as_json:
        print_json(game.in_full())
    else:
        print(game.transcript(), end="")
        note(game.described())
    if game.problem:
        note(f"This game counts in no figure: {game.problem}.")
