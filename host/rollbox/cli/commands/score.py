"""`rollbox score` and `rollbox replay`: the rules, with no device."""

from pathlib import Path
from typing import Annotated

import typer

from rollbox.base.printable import printable
from rollbox.cli.commands.options import Json, RulesName
from rollbox.cli.output import print_json, print_table

app = typer.Typer()


@app.command()
def score(
    dice: Annotated[list[str], typer.Argument(help="The faces, such as 1 1 1 5 2.")],
    rules: RulesName = "classic",
    as_json: Json = False,
) -> None:
    """List what a throw can score."""
    from rollbox.analysis.games import score_of
    from rollbox.scorebook.store import named_sets
    from rollbox.text.rules_file import load_rules
    from rollbox.text.transcript import read_faces

    scored = score_of(load_rules(rules, named_sets), read_faces(" ".join(dice)))
    best, keeps = scored.best, scored.keeps
    if as_json:
        fewest_dice_first = sorted(keeps, key=lambda each: (len(each[1]), each[1]))
        ascending = [{"dice": keep, "points": points} for points, keep in fewest_dice_first]
        print_json({"best": best, "keeps": ascending})
    elif keeps:
        print_table(["Keep", ">Points"], [(" ".join(map(str, k)), points) for points, k in keeps])
    else:
        print("Garbage: 0 points" if scored.garbage else f"{best} points")


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A game in writing, or - for standard input.")],
    as_json: Json = False,
) -> None:
    """Check a written game and give its scores."""
    from rollbox.scorebook.store import named_sets
    from rollbox.text.transcript import read_game

    game = read_game(file, named_sets).game
    players = game.players
    to_play = None if game.over else players[game.seat]
    winners = [players[seat] for seat in game.winners()]
    if as_json:
        scores = dict(zip(players, game.totals, strict=True))
        print_json(
            {"finished": game.finished, "scores": scores, "to_play": to_play, "winners": winners}
        )
        return
    print_table(["Player", ">Score"], [(players[s], game.totals[s]) for s in game.standings()])
    if to_play:
        print(printable(f"{to_play} to play."))
    elif winners:
        how = ", with an instant win" if game.why_won() == "outright" else ""
        print(printable(f"Won by {' and '.join(winners)}{how}."))
    else:
        print("Abandoned.")
