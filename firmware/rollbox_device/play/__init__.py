"""The screens of play: what the games share, and a package for each game."""

import sys

from rollbox_core import moves
from rollbox_core.record_writer import MAX_MOVES

if False:  # types only
    from typing import Any

    from rollbox_core.kind import GameKind
    from rollbox_core.moves import Move
    from rollbox_core.rules import Rules
    from rollbox_device.storage import Store
    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Row
    from rollbox_device.ui.pages import Section
    from rollbox_device.ui.screen import Screen


class Presenter:
    """What the shared screens and the menus may know about a game's looks.

    A game's package has a subclass of this as PRESENTER. A `game` given to it is of that kind.
    """

    # What the pad adds for a tap of Roll, a tap of Next, a hold of Roll and a hold of Next.
    pad_steps = (1, 5, 10, 20)

    def dice_screen(self, context: "Context") -> "Screen":
        """The screen for playing with the device's dice."""
        raise NotImplementedError

    def help(self, rules: "Rules") -> "list[Section]":
        raise NotImplementedError

    def scoring(self, rules: "Rules") -> "list[Section]":
        """The pages that say what the dice are worth."""
        return self.help(rules)

    def hints(self) -> dict[str, str]:
        """For the editor of house rules: a line about each preset, key and "key=word"."""
        return {}

    def records(self, context: "Context") -> "list[Section]":
        """The game's own pages among the records."""
        return []

    def summary(self, rules: "Rules") -> str:
        """The rules in a word or two."""
        return rules.name

    def goal(self, game: "Any", pad: int) -> str:
        """What the player who is up has to do, beyond the points that are on the `pad`."""
        return ""

    def mark(self, game: "Any", seat: int) -> str:
        """A sign to put beside a player's total."""
        return ""

    def banner(self, game: "Any", names: list[str]) -> "Row | None":
        """News for the whole table between turns: a headline, and a line under it."""
        return None

    def tune(self, game: "Any") -> str:
        """For the turn that has just ended."""
        return "garbage" if game.last_turn.garbage else "bank"

    def has_ended(self, store: "Store") -> bool:
        """Whether it is time for the standings. A throw can take two moves, with its keep."""
        return store.game.over or store.move_count > MAX_MOVES - 2

    def blank_turns(self, game: "Any") -> "list[tuple[str, Move]]":
        """The ways to enter a real-dice turn that scored nothing, the usual one first."""
        return [("Bank 0", moves.points(0))]

    def winning_turns(self, game: "Any") -> "list[tuple[str, Move]]":
        """The real-dice turns that win at once."""
        return []


def presenter_of(kind: "GameKind") -> Presenter:
    name = "rollbox_device.play." + kind.package
    if name not in sys.modules:
        __import__(name)
    presenter: Presenter = sys.modules[name].PRESENTER
    return presenter


def show_scoring(context: "Context") -> None:
    from rollbox_device.ui.pages import TextPages

    rules = context.store.game.rules
    context.open(TextPages(context, presenter_of(rules.kind).scoring(rules)))


def first_screen(context: "Context") -> "Screen":
    game = context.store.game
    presenter = presenter_of(game.rules.kind)
    if presenter.has_ended(context.store):
        from rollbox_device.play.ending import Ending

        return Ending(context)
    if game.setup.real_dice:
        from rollbox_device.play.scorekeeper import Scorekeeper

        return Scorekeeper(context)
    return presenter.dice_screen(context)
