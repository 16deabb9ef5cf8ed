"""`rollbox rename`, `date` and `delete`."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from rollbox.base.errors import RollboxError
from rollbox.base.formatting import counted
from rollbox.base.progress import note
from rollbox.cli.commands.options import GameId, Json
from rollbox.cli.output import ask, print_json, print_table

app = typer.Typer()


@app.command()
def rename(
    old: Annotated[str | None, typer.Argument(metavar="OLD", help="The player's name now.")] = None,
    new: Annotated[
        str | None, typer.Argument(metavar="NEW", help="The name to show from now on.")
    ] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="NEW is another player: make the two one.")
    ] = False,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="ID", help="Give NEW only OLD's seat in this game."),
    ] = None,
    apart: Annotated[
        bool, typer.Option("--apart", help="OLD and NEW are two people: stop suggesting a merge.")
    ] = False,
    listing: Annotated[
        bool, typer.Option("--list", help="List the renames, and suggest merges.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Rename a player in the stats, or give one seat to someone."""
    from rollbox.scorebook import naming
    from rollbox.scorebook.store import Scorebook

    if listing and old is None:
        return _list_renames(as_json)
    if listing or old is None or new is None:
        raise typer.BadParameter("give OLD and NEW, or else --list")
    if apart and (merge or game or as_json):
        raise typer.BadParameter("--apart takes two names, and no other option")
    with Scorebook.open() as book:
        if apart:
            naming.keep_apart(book, old, new)
            return note(f"{old} and {new} stay two people.")
        if game is None:
            done = naming.rename(book, old, new, merge)
        else:
            done = naming.give_seat(book, game, old, new, merge)
            note(book.find(game).described())
    if as_json:
        print_json(asdict(done))
    elif game is None:
        note(done.told())
    return None


def _list_renames(as_json: bool) -> None:
    from rollbox.cli.stats_output import suggest_merges
    from rollbox.scorebook import naming
    from rollbox.scorebook.store import Scorebook

    with Scorebook.open(snapshot=True) as book:
        renames, merges = naming.renames(book), naming.suggested_merges(book)
    if as_json:
        print_json({"renames": [asdict(row) for row in renames], "suggested_merges": merges})
        return
    if renames:
        print_table(
            ["Was", "Is", "In"],
            ([r.old, r.new, counted(r.games, "game") if r.games else "all games"] for r in renames),
        )
    else:
        note("Nobody has been renamed.")
    suggest_merges(merges)


@app.command()
def date(
    game_id: GameId,
    when: Annotated[
        list[str],
        typer.Argument(metavar="DATE", help="Such as 2025-12-24 19:30, or yesterday."),
    ],
    sitting: Annotated[
        bool, typer.Option("--sitting", help="Date the other games of its evening too.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Say when a game was played."""
    from rollbox.cli.stats_output import print_history
    from rollbox.scorebook.mending import date_games
    from rollbox.scorebook.store import Scorebook

    with Scorebook.open() as book:
        games = date_games(book, game_id, " ".join(when), sitting)
    if as_json:
        print_json([game.summary() for game in games])
    else:
        print_history(games[::-1])


@app.command()
def delete(
    game_ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID...", help="Ids from 'rollbox history', or 'last'."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Bring these games back, or those last deleted.")
    ] = False,
) -> None:
    """Delete games from the stats. No later sync brings them back."""
    from rollbox.scorebook import mending
    from rollbox.scorebook.store import Scorebook

    if not (game_ids or undo):
        raise typer.BadParameter("give the id of a game, or --undo")
    with Scorebook.open() as book:
        if undo:
            games = mending.undelete(book, game_ids or ())
        else:
            # Found once, so that `last` is the game that was shown even if a sync comes meanwhile.
            games = list({game.id: game for game in map(book.find, game_ids or ())}.values())
        for game in games:
            note(game.described())
        ids = [game.id for game in games]
        if undo:
            return note(f"Brought back {', '.join(ids)}.")
        question = "Delete it?" if len(ids) == 1 else f"Delete these {len(ids)} games?"
        if sys.stdin.isatty() and not yes and not ask(question, no_by_default=True):
            raise RollboxError("nothing was deleted")
        mending.delete(book, ids)
    return note(f"Deleted {', '.join(ids)}. 'rollbox delete --undo' takes that back.")
