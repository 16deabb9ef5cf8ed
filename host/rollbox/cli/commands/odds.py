"""`rollbox odds`: the chances of a turn, and of winning, under a set of rules."""

from typing import TYPE_CHECKING, Annotated

import typer

from rollbox.base.errors import RollboxError
from rollbox.base.printable import printable
from rollbox.cli.commands.options import Json, RulesName
from rollbox.cli.output import print_json, print_table

if TYPE_CHECKING:
    from rollbox_core.game import Game
    from rollbox_core.rules import Rules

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
    totals: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,...",
            help="Add each player's chance to win from these totals. The first is about to throw,"
            " and 0 is not on the board.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Work out the odds, when to bank, and who is likely to win."""
    from rollbox.analysis.games import odds_of, rough_percent, win_chances
    from rollbox.scorebook.store import named_sets
    from rollbox.text.rules_file import load_rules

    chosen = load_rules(rules, named_sets)
    game = None if totals is None else _game_at(chosen, totals)
    found = odds_of(chosen, need)
    if game:
        found.figures["win_chances"] = chances = win_chances(game)
    if as_json:
        print_json(found.figures)
    else:
        print_table(found.headings, found.rows)
        print("", *map(printable, found.remarks), sep="\n")
        if game:
            print("\nIf all play as the expert, and player 1 is about to throw:")
            rows = zip(game.players, game.totals, map(rough_percent, chances), strict=True)
            print_table([">Player", ">Total", ">Chance to win"], list(rows))


def _game_at(rules: "Rules", typed: str) -> "Game":
    from rollbox.text.textfile import whole_number
    from rollbox_core import moves
    from rollbox_core.errors import IllegalMove
    from rollbox_core.game import Setup
    from rollbox_core.games import new_game
    from rollbox_core.names import MAX_PLAYERS

    totals = [total.strip() for total in typed.split(",")]
    try:
        if not 2 <= len(totals) <= MAX_PLAYERS:
            raise RollboxError(f"give 2 to {MAX_PLAYERS} totals, with commas between them")
        if any(total.startswith("0") and total != "0" for total in totals):
            raise RollboxError("a comma comes between totals: write 2000, and not 2,000")
        game = new_game(Setup(rules, [str(seat + 1) for seat in range(len(totals))]))
        for seat, total in enumerate(totals):
            game.play(moves.total(seat, whole_number(total)))
    except (RollboxError, IllegalMove) as problem:
        raise typer.BadParameter(printable(str(problem)), param_hint="'--totals'") from None
    return game
