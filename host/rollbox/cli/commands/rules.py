"""`rollbox rules`: the presets, and the sets of house rules on the device."""

from typing import Annotated

import typer

from rollbox.base.progress import note
from rollbox.cli.commands.options import Json, Port
from rollbox.cli.output import print_json, print_table
from rollbox_core.games import preset, preset_names
from rollbox_core.rules import Rules, presets_of

app = typer.Typer(
    name="rules", no_args_is_help=True, help="List, show, push or remove sets of house rules."
)


@app.command("list")
def list_sets(port: Port = None, as_json: Json = False) -> None:
    """List the presets, and the device's own sets if one is attached."""
    from rollbox.text.rules_file import format_value

    on_device = _sets_on(port)
    if on_device is None:
        note("No Rollbox is attached, so these are the presets alone.")
    found = [("preset", preset(name)) for name in preset_names()]
    found += [("device", rules) for rules in on_device or ()]
    if as_json:
        print_json([{**_as_json(rules), "source": source} for source, rules in found])
        return
    rows = []
    for source, rules in found:
        base = presets_of(rules.kind)[0] if source == "preset" else rules.nearest_preset()
        changes = [f"{key} {format_value(value)}" for key, value in rules.differences(base)]
        summary = f"{base.name} with {', '.join(changes)}" if changes else ""
        rows.append((rules.name, source, summary or (base.name if source == "device" else "")))
    print_table(["Name", "Source", "Rules"], rows)


@app.command()
def show(
    name: Annotated[str, typer.Argument(help="A preset, a TOML file or a set on the device.")],
    port: Port = None,
    as_json: Json = False,
) -> None:
    """Print a set as a rules file, to edit and push."""
    from rollbox.scorebook.store import named_sets
    from rollbox.text.rules_file import format_rules, load_rules

    def saved_sets() -> dict[str, Rules]:
        on_device = _sets_on(port)
        return named_sets() if on_device is None else {saved.name: saved for saved in on_device}

    rules = load_rules(name, saved_sets)
    if as_json:
        print_json(_as_json(rules))
    else:
        print(format_rules(rules), end="")


@app.command()
def push(
    file: Annotated[
        str, typer.Argument(help="A TOML rules file, a set's name, or - for standard input.")
    ],
    port: Port = None,
) -> None:
    """Save a set on the device, in place of any of the same name."""
    from rollbox.device.connect import connect_to_real_data
    from rollbox.device.rule_sets import prepare_table
    from rollbox.scorebook.store import named_sets
    from rollbox.sync import push_set
    from rollbox.text.rules_file import load_rules

    rules = load_rules(file, named_sets)
    table = prepare_table(rules)
    with connect_to_real_data(port) as client:
        push_set(client, rules, table)
    note(f"Saved '{rules.name}' on the device.")


@app.command()
def remove(name: Annotated[str, typer.Argument(help="The set's name.")], port: Port = None) -> None:
    """Remove a set from the device. A game keeps the rules it began with."""
    from rollbox.device.connect import connect_to_real_data
    from rollbox.device.rule_sets import remove_set

    with connect_to_real_data(port) as client:
        name = remove_set(client, name)
    note(f"Removed '{name}' from the device.")


def _sets_on(port: str | None) -> list[Rules] | None:
    """None if no device is named or attached."""
    from rollbox.device.discovery import pico_ports

    if not (port or pico_ports()):
        return None
    from rollbox.device.connect import connect_to_real_data

    with connect_to_real_data(port) as client:
        return client.rule_sets()


def _as_json(rules: Rules) -> dict[str, object]:
    return {"name": rules.name, "game": rules.game, "values": rules.values}
