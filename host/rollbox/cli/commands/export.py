"""`rollbox export`, `import` and `paths`: games on their way out and in."""

import sys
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
        Literal["json", "csv", "scores", "copy"],
        typer.Option(
            "--format",
            case_sensitive=False,
            help="copy is the whole scorebook; scores suits a spreadsheet; json and csv, scripts.",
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
    from rollbox.base.files import is_stdout, replacing
    from rollbox.scorebook.export import write
    from rollbox.scorebook.filters import select
    from rollbox.scorebook.store import Scorebook

    if as_json and form != "json":
        raise typer.BadParameter(f"give --json or --format {form}, not both")
    if form == "copy" and (player, rules, since, until) != (None,) * 4:
        raise typer.BadParameter("a copy has every game: leave out the filters")
    if form == "copy" and is_stdout(output) and sys.stdout.isatty():
        raise typer.BadParameter("a copy is not text: give -o FILE")
    with Scorebook.open(snapshot=True) as book:
        book.refuse_to_overwrite(output)
        selection = select(book, player, rules, since, until)
        with replacing(output) as file:
            write(book, selection, form, file)


@app.command("import")
def import_games(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="A spreadsheet (CSV, TSV or xlsx), written games, a JSON export or a copy of a"
            " scorebook; - for stdin.",
        ),
    ],
    rules: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="SET",
            help="The rules for a spreadsheet that names none. A new one is classic without it.",
        ),
    ] = None,
    salvage: Annotated[
        bool, typer.Option("--salvage", help="Take what can be read of a damaged scorebook.")
    ] = False,
    as_corrections: Annotated[
        bool,
        typer.Option("--as-corrections", help="Where in doubt, correct the game that is here."),
    ] = False,
    as_new: Annotated[
        bool,
        typer.Option("--as-new", help="Add the games in doubt or, with none, all that differ."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Add games from files. Those that are here already are not added again."""
    from rollbox.cli.stats_output import suggest_merges
    from rollbox.scorebook.figures.tidings import new_merges
    from rollbox.scorebook.intake.files import Options, Source, take_files
    from rollbox.scorebook.store import Scorebook
    from rollbox.text.rules_file import load_rules

    if as_corrections and as_new:
        raise typer.BadParameter("give --as-corrections or --as-new, not both")
    with Scorebook.open() as book:
        options = Options(
            None if rules is None else load_rules(rules, book.named_sets),
            salvage,
            "correct" if as_corrections else "add" if as_new else None,
        )
        with book.changing():
            added = take_files(book, list(map(Source.at, files)), options)
        merges = new_merges(book, added)
    for remark in added.remarks():
        note(remark)
    if added.deleted:
        note("See 'rollbox history --deleted', and use 'rollbox delete --undo ID'.")
    suggest_merges(merges)
    if as_json:
        here = {"known_games": added.known + added.deleted, "deleted_games": added.deleted}
        print_json(added.as_json() | here)
    else:
        print(added.summary() + ".")


@app.command()
def paths(as_json: Json = False) -> None:
    """Say where the data is kept."""
    from rollbox.base.paths import data_dir, virtual_dir
    from rollbox.scorebook.store import FILE_NAME

    folder = data_dir()
    found = {"data": folder, "database": folder / FILE_NAME, "virtual_device": virtual_dir()}
    if as_json:
        print_json({name: str(path) for name, path in found.items()})
    else:
        labels = ("Data folder", "Scorebook", "Virtual device")
        print_table(["What", "Where"], zip(labels, found.values(), strict=True))
