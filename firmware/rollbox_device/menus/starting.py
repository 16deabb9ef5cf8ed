"""Seats and setups, and the questions that have to come before a game is started."""

from rollbox_core.game import Setup
from rollbox_core.games import new_game
from rollbox_core.names import GUEST
from rollbox_core.record_writer import MAX_MOVES
from rollbox_device.ui.dialogs import Question

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.rules import Rules
    from rollbox_device.ui import Context

    Seat = tuple[str, str]  # a name, and a computer's style or ""


def guests(count: int) -> "list[Seat]":
    return [(GUEST + str(number + 1), "") for number in range(count)]


def computer(style: str) -> "Seat":
    return style[0].upper() + style[1:], style


def next_guest(names: list[str]) -> str:
    return next(name for name, _ in guests(len(names) + 1) if name not in names)


def setup_for(rules: "Rules", seats: "list[Seat]", real_dice: bool = False) -> Setup:
    return Setup(rules, [name for name, _ in seats], [style for _, style in seats], real_dice)


def confirm_start(context: "Context", setup: Setup, go_on: "Callable[[], object]") -> None:
    """Ask about whatever starting this game would cost, and then `go_on`."""

    def check_under_way() -> None:
        if context.store.under_way(setup.rules.game):
            text = f"The {setup.rules.kind.title} under way will count as abandoned."
            context.open(Question(context, "Start a new game?", text, go_on))
        else:
            go_on()

    if new_game(setup).likely_moves() > MAX_MOVES:
        text = f"It may be cut short at the limit of {MAX_MOVES} moves."
        context.open(Question(context, "So long a game?", text, check_under_way))
    else:
        check_under_way()
