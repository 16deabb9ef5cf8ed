"""Switching to another game, and asking who plays it."""

from rollbox_core.game import COMPUTER_STYLES
from rollbox_core.names import MAX_PLAYERS
from rollbox_core.rules import presets_of
from rollbox_device.menus.starting import computer, guests, setup_for
from rollbox_device.play.beginning import start
from rollbox_device.ui.lists import Choice

if False:  # types only
    from rollbox_core.kind import GameKind
    from rollbox_core.rules import Rules
    from rollbox_device.menus.starting import Seat
    from rollbox_device.ui import Context

    Table = tuple[list[Seat], bool]  # and whether the dice are real

_COMPUTER_ROW = ("Against a computer", "")
_HABITS = ("banks early", "banks late", "knows the odds")  # of COMPUTER_STYLES


def switch_to(context: "Context", kind: "GameKind") -> None:
    """Go back to the game of this kind that is waiting, or else begin one under its last rules."""
    store = context.store
    if kind.name in store.waiting:
        context.working(store.moves_waiting(kind.name))
        context.show_game(lambda: store.resume(kind.name))
        return
    game, last = store.game, store.last_setup(kind.name)
    rules = last.rules if last else presets_of(kind)[0]
    seats = list(zip(game.players, game.computers))
    stayed = [seat for seat, left in zip(seats, game.left) if not left]
    present = stayed or seats, game.setup.real_dice
    known = [present] if present != (guests(1), False) else []  # as a new device is
    if last:
        before = list(zip(last.players, last.computers)), last.real_dice
        if not known or (sorted(before[0]), before[1]) == (sorted(present[0]), present[1]):
            start(context, last)  # nobody is left behind
            return
        known.append(before)
    _ask_who_plays(context, rules, known)


def _ask_who_plays(context: "Context", rules: "Rules", known: "list[Table]") -> None:
    """The cursor is on the first of the `known` tables, or else on the usual number of guests."""
    unnamed = [(guests(count), False) for count in range(1, MAX_PLAYERS + 1)]
    tables: list[Table | None] = list(known + [table for table in unnamed if table not in known])
    usual = known[0] if known else unnamed[rules.kind.usual_seats - 1]
    if rules.kind.advised:  # in a game of pure luck, a computer is no opponent
        tables.insert(1, None)
    rows = [
        (_who(context, table[0]), "real dice" if table[1] else "") if table else _COMPUTER_ROW
        for table in tables
    ]

    def choose(row: int) -> None:
        if table := tables[row]:
            start(context, setup_for(rules, *table))
        else:
            _ask_which_computer(context, rules, usual[0])

    title = f"Who plays {rules.kind.title}?"
    context.open(Choice(context, title, rows, choose, tables.index(usual)))


def _who(context: "Context", seats: "list[Seat]") -> str:
    if seats == guests(len(seats)):
        return "1 player" if len(seats) == 1 else f"{len(seats)} players"
    return ", ".join(context.shown_names([name for name, _ in seats]))


def _ask_which_computer(context: "Context", rules: "Rules", seats: "list[Seat]") -> None:
    """It plays against whoever is there alone, or else against a guest."""
    people = [seat for seat in seats if not seat[1]]
    person = people if len(people) == 1 else guests(1)
    computers = [computer(style) for style in COMPUTER_STYLES]
    rows = [(name, habit) for (name, _), habit in zip(computers, _HABITS)]

    def choose(index: int) -> None:
        start(context, setup_for(rules, person + [computers[index]]))

    context.open(Choice(context, context.shown_names([person[0][0]])[0] + " against", rows, choose))
