"""Putting real-dice entries right, by replaying a changed list of moves.

An entry belongs to whoever was up when it was made. So putting a forgotten turn in, or taking a
doubled one out, passes each later entry on to the player whom it was meant for.
"""

from micropython import const

from rollbox_core import moves
from rollbox_core.errors import IllegalMove, Refused
from rollbox_core.games import new_game
from rollbox_device.menus.keyboard import ask_number
from rollbox_device.play.pad import PadScreen
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice, List

if False:  # types only
    from collections.abc import Callable, Iterator

    from rollbox_core.game import Game
    from rollbox_core.moves import Move
    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Entry

_LISTED = const(24)  # entries at a time, to spare the heap
_AMOUNTS = (moves.KIND_TOTAL, moves.KIND_ADJUST)  # entries that are no turn, and name their seat
_WORDS = {moves.KIND_BUST: "garbage", moves.KIND_STAR: "garbage *", moves.KIND_OUTRIGHT: "won"}


def _in_words(move: "Move") -> str:
    kind, value = move
    if kind == moves.KIND_TOTAL:
        return f"from {value[1]}"
    if kind == moves.KIND_ADJUST:
        return f"adjust {value[1]:+}"
    return _WORDS.get(kind, f"+{value}")


class Entries(List):
    """The turns, totals and adjustments before move number `end`. Latest first."""

    title = "Correct which?"

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self._end = context.store.move_count

    def entries(self) -> "list[Entry]":
        self.context.working()
        store = self.context.store
        game, names = new_game(store.game.setup), self.context.shown_names(store.game.players)
        start = self._end - _LISTED
        entries: list[Entry] = []
        for at, move in zip(range(self._end), store.moves()):
            names_seat = move[0] in _AMOUNTS
            if at >= start and (names_seat or move[0] not in moves.TABLE_KINDS):
                seat = move[1][0] if names_seat else game.seat
                entries.insert(
                    0, (f"{at + 1}. {names[seat]}", _in_words(move), self._opener(at, seat, move))
                )
            game.play(move)
        if start > 0:
            entries.append(("Earlier", "", self._earlier))
        return entries + [("Back", "", self.close)]

    def _opener(self, at: int, seat: int, move: "Move") -> "Callable[[], None]":
        return lambda: self.context.open(Correction(self.context, at, seat, move))

    def _earlier(self) -> None:
        self._end, self.index = self._end - _LISTED, 0


class Correction(List):
    """What can be done to the entry that is move number `at`."""

    def __init__(self, context: "Context", at: int, seat: int, move: "Move") -> None:
        super().__init__(context)
        name = context.shown_names(context.store.game.players)[seat]
        self.title = f"{at + 1}. {name} {_in_words(move)}"
        self._at, self._seat, self._name, self._move = at, seat, name, move
        self._instead: list[Move] = []

    def entries(self) -> "list[Entry]":
        entries: list[Entry] = [("Change it", "", self._change)]
        if self._move[0] not in _AMOUNTS:
            entries.append(
                ("Put a turn in before it", "", lambda: self.context.open(self.pad(True)))
            )
        return entries + [("Take it out", "", lambda: self._try([])), ("Back", "", self.close)]

    def _change(self) -> None:
        context, (kind, value) = self.context, self._move
        if kind == moves.KIND_TOTAL:
            ask_number(context, "Total?", lambda total: self._try([moves.total(value[0], total)]))
        elif kind == moves.KIND_ADJUST:
            verb, sign = ("Add?", 1) if value[1] > 0 else ("Take off?", -1)
            ask_number(context, verb, lambda n: self._try([moves.adjust(value[0], sign * n)]))
        else:
            context.open(self.pad(False))

    def pad(self, inserting: int, points: int = 0) -> PadScreen:
        """For the turn that is to take the entry's place, or to go in before it."""
        store = self.context.store
        if inserting:
            title, note = "Forgotten turn", f"What did {self._name} score?"
        else:
            title, note = f"Correct {self._at + 1}. {self._name}", "It was " + _in_words(self._move)

        def keep(amount: int) -> None:
            store.set_pad(store.pad, (self._at, self._seat, inserting, amount) if amount else ())

        def enter(move: "Move") -> None:
            self._try([move, self._move] if inserting else [move])

        return PadScreen(self.context, title, note, points, keep, enter)

    def _try(self, instead: "list[Move]") -> None:
        """Replay with these moves in place of the entry, and save them if nobody need be asked."""
        context, at, self._instead = self.context, self._at, instead
        context.working()
        count, setup = context.store.move_count, context.store.game.setup
        old, new = new_game(setup), new_game(setup)
        shifts = len(instead) != 1 and self._move[0] not in _AMOUNTS
        for index, entry in enumerate(context.store.moves()):
            # With stars, a new leader changes who plays next, and entries would change hands.
            fits = shifts or new.seat == old.seat
            old.play(entry)
            for move in instead if index == at else [entry]:
                if new.over or not fits:
                    self._ask_to_drop(index)
                    return
                try:
                    new.play(move)
                except IllegalMove as error:
                    if move is not entry and move is not self._move:
                        raise
                    raise Refused(f"entry {index + 1} would be wrong, as {error}: correct it first")
        if shifts:
            self._show_totals(count, new)
        else:
            self._save(count)

    def _ask_to_drop(self, kept: int) -> None:
        if kept == self._at:  # the turn that was put in ends the game
            self._instead, kept = self._instead[:1], kept + 1
            text = f"Entry {kept} and all after it no longer fit. Drop them?"
        else:
            text = f"The entries after entry {kept} no longer fit. Drop them?"
        self.context.open(Question(self.context, "A different end", text, lambda: self._save(kept)))

    def _show_totals(self, count: int, game: "Game") -> None:
        """Later entries change hands, so the table sees the outcome before it is saved."""
        before = self.context.store.game.totals
        rows = [
            (name, str(now) if now == was else f"{was} > {now}")
            for name, was, now in zip(self.context.shown_names(game.players), before, game.totals)
        ]

        def choose(row: int) -> None:
            if row == 0:
                self._save(count)

        self.context.open(Choice(self.context, "New totals", [("Save", "")] + rows, choose))

    def _save(self, count: int) -> None:
        self.context.working()
        store = self.context.store
        # The turn in hand came after any entries that are dropped, and goes with them.
        pad = 0 if count < store.move_count else None
        self.context.show_game(lambda: store.rewrite(self._corrected(count), pad=pad))

    def _corrected(self, count: int) -> "Iterator[Move]":
        for index, move in zip(range(count), self.context.store.moves()):
            yield from self._instead if index == self._at else [move]


def first_screen(context: "Context") -> PadScreen:
    """The pad of a correction that was under way when the device was switched off."""
    at, seat, inserting, points = context.store.correction
    move = next(move for index, move in enumerate(context.store.moves()) if index == at)
    return Correction(context, at, seat, move).pad(inserting, points)
