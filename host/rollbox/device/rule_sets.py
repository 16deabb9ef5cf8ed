"""Putting sets of house rules on a device, and taking them off."""

from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.text.names import find_name
from rollbox_core.games import preset_names
from rollbox_core.rules import Rules
from rollbox_core.tables import MODULES as PRESET_TABLES


def prepare_table(rules: Rules) -> bytes:
    """A set's advice, or nothing if the firmware has it or needs none.

    Working it out can take seconds, so do it before the port is opened.
    """
    if rules.name.lower() in preset_names():
        raise RollboxError(
            f"'{rules.name}' is a preset, which every device has. "
            'Give your set a name of its own, with a line such as name = "Ours".'
        )
    if not rules.kind.advised or rules.scoring_key() in PRESET_TABLES:
        return b""
    return advice_for(rules)


def remove_set(client: Client, typed: str) -> str:
    """Remove a set, and return its name as the device spelled it."""
    saved = [rules.name for rules in client.rule_sets()]
    if typed.lower() in preset_names() and typed.lower() not in saved:
        raise RollboxError(f"'{typed}' is a preset, and those cannot be removed.")
    name = find_name("rule set", typed, saved)
    client.remove_rule_set(name)
    return name


def advice_for(rules: Rules) -> bytes:
    """The table that the coach and computer players go by."""
    from rollbox.analysis.solver.tables import build_table  # NumPy is slow to load

    return build_table(rules)
