"""Changing the device's list of players, from names as people type them."""

from collections.abc import Iterable

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.device.client import Client
from rollbox.text.names import find_name, folded, look_alikes, read_name, typed_name
from rollbox_core.names import check_names


def new_names(typed: Iterable[str]) -> list[str]:
    """The names as they would be stored. Refuses bad ones, with no need of a device."""
    names = [typed_name(name) for name in typed]
    check_names(names)
    return names


def add_players(client: Client, names: list[str]) -> list[str]:
    """Add what `new_names` gave, and return the roster. Warns of names that look alike."""
    known = {folded(name): name for name in client.players()}
    for name in names:  # the device can compare only ASCII letters without their case
        if folded(name) in known:
            raise RollboxError(
                f"'{known[folded(name)]}' is already on the roster: choose another name"
            )
        known[folded(name)] = name
    roster = client.add_players(names)
    for group in look_alikes(roster):
        if not set(group).isdisjoint(names):
            alike = " and ".join(f"'{name}'" for name in group)
            note(
                f"Warning: the device's screen has only plain letters, in which {alike} look "
                "alike. It marks them apart, but an initial or a nickname is easier to read."
            )
    return roster


def remove_players(client: Client, typed: Iterable[str]) -> list[str]:
    roster = client.players()
    # A name that an earlier version stored uncleaned is still matched as it is.
    leaving = {
        name if name in roster else find_name("player", read_name(name), roster) for name in typed
    }
    return client.remove_players(sorted(leaving))
