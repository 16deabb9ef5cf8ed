"""`rollbox review`: who was lucky, and who was good."""

import os
from pathlib import Path
from typing import Annotated

import typer

from rollbox.base.errors import RollboxError
from rollbox.base.files import label_of
from rollbox.base.printable import printable
from rollbox.cli.commands.options import Json
from rollbox.cli.output import print_json

app = typer.Typer()


@app.command()
def review(
    game: Annotated[
        str,
        typer.Argument(
            help="An id from 'rollbox history', 'last', a game in writing, or - for standard input."
        ),
    ],
    as_json: Json = False,
) -> None:
    """Split a game's results into luck and decisions."""
    from rollbox.analysis.review import review_game
    from rollbox.cli.review_output import as_data, print_review
    from rollbox.scorebook.store import named_sets
    from rollbox.text.transcript import read_game

    if _is_file(game):
        written = read_game(game, named_sets)
        if written.of_results:
            raise RollboxError(
                f"{label_of(game)} has only final scores, and a review needs the turns"
            )
        game_id, setup, moves = None, written.game.setup, written.moves
    else:
        from rollbox.scorebook.store import Scorebook

        with Scorebook.open() as book:
            stored = book.find(game)
        game_id, setup, moves = stored.id, stored.setup, stored.moves
        if stored.problem or stored.play.of_results:
            reason = stored.problem or "it has only final scores"
            raise RollboxError(f"game {game_id} cannot be reviewed ({reason}): choose another")
    accounts = review_game(setup, moves)
    if as_json:
        print_json({"id": game_id, "players": [as_data(account) for account in accounts]})
    else:
        title = f"Game {game_id}" if game_id else f"The game in {label_of(game)}"
        print(printable(f"{title}, {setup.rules.name}"))
        print_review(setup.rules, accounts)


def _is_file(typed: str) -> bool:
    if typed.isdigit() or typed.lower() == "last":  # even beside a file of that name
        return False
    path = Path(typed)
    return typed == "-" or bool(path.suffix) or len(path.parts) > 1 or os.path.isfile(path)
