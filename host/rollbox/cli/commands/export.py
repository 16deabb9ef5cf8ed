"""`rollbox export`, `import` and `paths`: games on their way out and in."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from rollbox.base.progress import note
from rollbox.cli.commands.options import Json, Output, Player, Rules, Since, Until
from rollbox.cli.output import print_json, print_table

app = typer.Typer()


@app.command()
def export(
    form: Annotated[
        Literal["json", "csv", "scores"],
        typer.Option(
            "--format",
            case_sensitive=False,
            help="json can be imported again; scores suits a spreadsheet; csv has a row a game.",
        ),
    ] = "json",
    output: Output = Path("-"),
    player: Player = None,
    rules: Rules = None,
    since: Since = None,
    until: Until = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Write out every game, oldest first."""
    from rollbox.base.files import replacing
    from rollbox.stats.database import Database
    from rollbox.stats.export import write
    from rollbox.stats.selection import select

    if as_json and form != "json":
        raise typer.BadParameter(f"give --json or --format {form}, not both")
    with Database.open(snapshot=True) as database:
        database.refuse_to_overwrite(output)
        games = database.games(select(database, player, rules, since, until))
        with replacing(output) as file:
            write(games, form, file)


@app.command("import")
def import_games(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Written games, a JSON export or another computer's database; - for stdin.",
        ),
    ],
    salvage: Annotated[
        bool, typer.Option("--salvage", help="Take what can be read of a damaged database.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add games from files. Those that are here already are not added again."""
    from rollbox.cli.stats_output import suggest_merges
    from rollbox.stats.database import Database
    from rollbox.stats.importing import import_files
    from rollbox.stats.news import new_merges

    with Database.open() as database:
        added = import_files(database, files, salvage=salvage)
        merges = new_merges(database, added)
    for warning in added.warnings():
        note(warning)
    suggest_merges(merges)
    if as_json:
        print_json(added.as_json() | {"known_games": added.known})
    else:
        print(added.summary() + (f", {added.known:,} here already." if added.known else "."))


@app.command()
def paths(as_json: Json = False) -> None:
    """Say where the data is kept."""
    from rollbox.base.paths import data_dir, virtual_dir
    from rollbox.stats.schema import FILE_NAME

    folder = data_dir()
    found = {"data": folder, "database": folder / FILE_NAME, "virtual_device": virtual_dir()}
    if as_json:
        print_json({name: str(path) for name, path in found.items()})
    else:
        labels = ("Data folder", "Stats database", "Virtual device")
        print_table(["What", "Where"], zip(labels, found.values(), strict=True))
