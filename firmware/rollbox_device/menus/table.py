"""The game under way: naming seats, people coming and going, and changing their totals."""

from rollbox_core import moves
from rollbox_core.errors import Refused
from rollbox_core.names import MAX_PLAYERS
from rollbox_device.menus.keyboard import ask_number
from rollbox_device.menus.roster import choose_name
from rollbox_device.menus.starting import next_guest
from rollbox_device.ui.dialogs import Question
from rollbox_device.ui.lists import Choice, List

if False:  # types only
    from collections.abc import Callable

    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Entry


class _Seats(List):
    """Done, and then a row for each seat."""

    def entries(self) -> "list[Entry]":
        game = self.context.store.game
        entries: list[Entry] = [("Done", "", self.context.show_game)]
        for seat, name in enumerate(self.context.shown_names(game.players)):
            total = ("out  " if game.left[seat] else "") + str(game.totals[seat])
            entries.append((name, total, self._choose_seat))
        return entries

    def _choose_seat(self) -> None:
        raise NotImplementedError


class Table(_Seats):
    title = "Players"

    def entries(self) -> "list[Entry]":
        game, entries = self.context.store.game, super().entries()
        if game.takes_newcomers and len(game.players) < MAX_PLAYERS:
            entries += [
                ("Someone joins", "", self._choose_newcomer),
                ("A guest joins", "", self._guest),
            ]
        return entries

    def _choose_seat(self) -> None:
        self.context.open(_Player(self.context, self.index - 1))

    def _choose_newcomer(self) -> None:
        game = self.context.store.game
        playing = [name for name, left in zip(game.players, game.left) if not left]
        choose_name(self.context, "Who joins?", playing, self._join)

    def _guest(self) -> None:
        self._join(next_guest(self.context.store.game.players))

    def _join(self, name: str) -> None:
        store = self.context.store
        store.play(store.game.joining(name))
        self.index = 0


class PaperTotals(_Seats):
    """Carries on from a game that was begun on paper."""

    title = "Totals from paper"

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self.index = 1

    def _choose_seat(self) -> None:
        _ask_for_total(self.context, self.index - 1, self._go_to_next)

    def _go_to_next(self) -> None:
        self.index = (self.index + 1) % (len(self.context.store.game.players) + 1)  # or to Done


class Adjusting(_Seats):
    title = "Adjust whose total?"

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        if not context.store.game.may_adjust():
            raise Refused("a turn is under way: finish it, then adjust the total")
        self.index = 1

    def _choose_seat(self) -> None:
        context, seat = self.context, self.index - 1
        total = context.store.game.totals[seat]
        ways = [("Take off", -1), ("Add", 1)][not total :]

        def ask(way: int) -> None:
            verb, sign = ways[way]
            ask_number(context, verb + "?", lambda amount: self._adjust(seat, sign * amount))

        rows = [(verb + " points", "") for verb, _ in ways]
        context.open(Choice(context, f"{self.selected} has {total}", rows, ask))

    def _adjust(self, seat: int, amount: int) -> None:
        if amount:
            self.context.store.play(moves.adjust(seat, amount))
        self.index = 0


class _Player(List):
    def __init__(self, context: "Context", seat: int) -> None:
        super().__init__(context)
        self._seat = seat
        self.title = context.shown_names(context.store.game.players)[seat]

    def entries(self) -> "list[Entry]":
        game, seat = self.context.store.game, self._seat
        entries: list[Entry] = []
        if game.left[seat] and game.takes_newcomers:
            entries.append(("Comes back", "", lambda: self._play(moves.rejoin(seat))))
        if not game.computers[seat]:
            entries.append(("Give a name", "", self._choose_name))
        if not game.left[seat] and game.left.count(False) > 1:  # or the game would be abandoned
            entries.append(("Sits out", "", self._ask_to_leave))
        if game.may_carry(seat):
            ask = lambda: _ask_for_total(self.context, seat, self.context.show_game)  # noqa: E731
            entries.append(("Starts from a total", "", ask))
        return entries + [("Back", "", self.close)]

    def _play(self, move: "moves.Move") -> None:
        self.context.store.play(move)
        self.context.show_game()

    def _choose_name(self) -> None:
        choose_name(self.context, "Who is it?", self.context.store.game.players, self._rename)

    def _rename(self, name: str) -> None:
        from rollbox_device.storage.corrections import rename

        self.context.working()
        rename(self.context.store, self._seat, name)
        self.close()

    def _ask_to_leave(self) -> None:
        context, game, move = self.context, self.context.store.game, moves.leave(self._seat)
        if self._seat == game.seat and (game.turn.begun() or context.store.pad):
            text = "Their total stands, but this turn is lost."
        elif not game.takes_newcomers:
            text = "Their total stands. They get no more turns."
        else:
            text = "Their total stands, and they can come back."
        context.open(Question(context, self.title + " sits out?", text, lambda: self._play(move)))


def _ask_for_total(context: "Context", seat: int, then: "Callable[[], object]") -> None:
    game = context.store.game
    name, total = context.shown_names(game.players)[seat], game.totals[seat]

    def carry(amount: int) -> None:
        if amount != total:
            context.store.play(moves.total(seat, amount))
        then()

    def choose(to_nothing: int) -> None:
        if to_nothing:
            carry(0)
        else:
            ask_number(context, name + " has?", carry)

    if total:
        rows = [("Type another total", ""), ("Back to nothing", "")]
        context.open(Choice(context, f"{name} has {total}", rows, choose))
    else:
        choose(0)
