"""All that a screen is given: the store, the dice, the time, and ways to change what is on show."""

from micropython import const

from rollbox_device.ui.canvas import drawable
from rollbox_device.ui.display import Display
from rollbox_device.ui.sound import Sound

if False:  # types only
    from collections.abc import Callable, Sequence

    from rollbox_core.game import Game
    from rollbox_device.board import Board
    from rollbox_device.entropy import Dice
    from rollbox_device.storage import Store
    from rollbox_device.ui.lists import Row
    from rollbox_device.ui.screen import Screen

# The parts that take turns in memory: modules of rollbox_device that have a first_screen(context).
GAME, MENU, CORRECTION, BUSY = "play", "menus.main", "menus.corrections", "ui.working"

_QUICK_MOVES = const(400)  # these replay in about half a second


class Context:
    def __init__(self, board: "Board", store: "Store", dice: "Dice") -> None:
        self.store = store
        self.dice = dice
        self.ms = board.clock.ms
        # What the play screens know and the flash does not. It outlives a visit to the menu.
        self.handed_over: dict[str, int] = {}  # by game, the move whose result was tapped away
        self.undone: tuple[str, str] | None = None  # what an Undo has just removed

        # For the shell and the loop, which carry out what a screen asks for.
        self.screens: list[Screen] = []
        self.game: Game | None = None  # the one that those screens last saw
        self.wanted = ""  # the part that is to replace them
        self.in_menu = False
        self.change_of_game: Callable[[], object] | None = None
        self.stale = True  # whether the picture is out of date
        self.changes = 0  # counts the times that another screen has come to the top
        self.pressed = False  # whether any button has been, since the start
        self.testing = False  # whether the store and the dice are test mode's
        self.display = Display(board, self.play)
        self.sound = Sound(board.buzzer)
        self._panel = board.panel
        self.apply_settings()

    def open(self, screen: "Screen") -> None:
        if self.screens:
            self.screens[-1].covered()
        self.screens.append(screen)
        self._uncover()

    def close(self, screen: "Screen") -> None:
        """Close a screen and all that are open above it. Beneath the last is the game."""
        if screen in self.screens[:1]:
            self.show_game()
        elif screen in self.screens:
            del self.screens[self.screens.index(screen) :]
            self._uncover()

    def show_game(self, change: "Callable[[], object] | None" = None) -> None:
        """Close every screen, once this press is dealt with, and show the store's game.

        A `change` of game is made in between, when there is most room in the heap and the stack.
        """
        self.wanted, self.change_of_game = GAME, change or self.change_of_game
        self.in_menu = False

    def show_menu(self) -> None:
        self.wanted, self.in_menu = MENU, True

    def notify(self, title: str, text: str) -> None:
        """Open a message. `text` is worded as an error is: no capital, and no full stop."""
        from rollbox_device.ui.dialogs import Notice

        self.open(Notice(self, title, text[:1].upper() + text[1:] + "."))

    def refresh(self) -> None:
        """Have the top screen catch up with a change that was not made by its own action."""
        self.screens[-1].refresh()
        self.game = self.store.game
        self.stale = True

    def redraw(self) -> None:
        self.stale = True

    def working(self, moves: int = 0) -> None:
        """Call before replaying the game, or so many moves. If that is slow, the panel says so."""
        if (moves or self.store.move_count) > _QUICK_MOVES:
            from rollbox_device.ui.working import show_working

            show_working(self._panel)

    def wake(self) -> None:
        """Keep the panel lit, as a press would."""
        self.display.wake(self.ms())

    def play(self, tune: str) -> None:
        if not self.store.settings["mute"]:
            self.sound.play(tune)

    def apply_settings(self) -> None:
        """Call after changing the store's settings."""
        self.display.apply(self.store.settings)

    def shown_names(self, names: "Sequence[str]") -> list[str]:
        """In the font's own letters. Of those that then look alike, as Zoe and Zoë do, all but the
        plainest get a number. The roster counts too, so that a person's number never varies."""
        if all(drawable(name) == name for name in names):
            return list(names)
        everyone = set(list(names) + self.store.roster)
        taken, labels = set(everyone), {}
        for name in sorted(everyone):
            label = plain = drawable(name)
            number = 1
            while label != name and label in taken:
                number += 1
                label = f"{plain} {number}"
            labels[name] = label
            taken.add(label)
        return [labels[name] for name in names]

    def win_rows(self, tally: "Sequence[tuple[str, int]]") -> "list[Row]":
        names = self.shown_names([name for name, _ in tally])
        return [(name, str(wins)) for name, (_, wins) in zip(names, tally)]

    def _uncover(self) -> None:
        self.changes += 1
        self.screens[-1].shown()
        self.refresh()
