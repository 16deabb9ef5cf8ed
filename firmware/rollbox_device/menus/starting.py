"""Starting a game, with the questions that have to come first, and switching between games."""

from rollbox_core.game import Setup
from rollbox_core.games import new_game
from rollbox_core.names import GUEST, MAX_PLAYERS, is_guest
from rollbox_core.record_writer import MAX_MOVES
from rollbox_core.rules import presets_of
from rollbox_device.play.evening import start
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.kind import GameKind
    from rollbox_core.rules import Rules
    from rollbox_device.ui import Context

    Seat = tuple[str, str]  # a name, and a computer's style or ""


def guests(count: int) -> "list[Seat]":
    return [(GUEST + str(number + 1), "") for number in range(count)]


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


def switch_to(context: "Context", kind: "GameKind") -> None:
    """Go back to the game of this kind that is waiting, or else begin one as it was last played."""
    store = context.store
    if kind.name in store.waiting:
        context.working(store.moves_waiting(kind.name))
        store.resume(kind.name)
        context.show_game()
    elif setup := store.last_setup(kind.name):
        start(context, setup)
    elif kind.usual_seats == 1:
        start(context, setup_for(presets_of(kind)[0], guests(1)))
    else:
        _ask_who_plays(context, kind)


def _ask_who_plays(context: "Context", kind: "GameKind") -> None:
    game = context.store.game
    tables = [guests(count) for count in range(1, MAX_PLAYERS + 1)]
    rows = [("1 player", "")] + [(f"{len(table)} players", "") for table in tables[1:]]
    index = kind.usual_seats - 1
    if len(game.players) > 1 or not is_guest(game.players[0]):
        tables.insert(0, list(zip(game.players, game.computers)))
        rows.insert(0, (", ".join(context.shown_names(game.players)), ""))
        index = 0

    def choose(at: int) -> None:
        start(context, setup_for(presets_of(kind)[0], tables[at]))

    context.open(Choice(context, f"Who plays {kind.title}?", rows, choose, index))
