"""Who plays the next game, and in what order: each name picked takes the next seat."""

from rollbox_core.game import COMPUTER_STYLES
from rollbox_core.names import MAX_PLAYERS, check_names, is_guest
from rollbox_device.menus.starting import computer, guests, next_guest
from rollbox_device.ui.lists import List

if False:  # types only
    from collections.abc import Callable

    from rollbox_device.menus.starting import Seat
    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Entry

_ADD_A_NAME = "Add a name"


class Seating(List):
    """Calls `done` with the seats when it closes."""

    def __init__(
        self, context: "Context", seats: "list[Seat]", done: "Callable[[list[Seat]], None]"
    ) -> None:
        super().__init__(context)
        self._seats, self._done = list(seats), done
        self._guests = [name for name, style in seats if not style]
        # Guests who are there only because nobody has been chosen give way: all of them to the
        # first who is named, and the second of a pair to a computer.
        self._stand_ins = all(map(is_guest, self._guests))
        tables = [list(zip(*table)) for table in context.store.recent_tables()]
        self._tables = [table for table in tables if table != self._seats]
        self._people: list[str] = []
        if not (context.store.roster or self._tables):
            self.move_to(_ADD_A_NAME)

    def entries(self) -> "list[Entry]":
        self.title = f"Players: {len(self._seats)}"
        roster = self.context.store.roster
        people = self._people = roster + [name for name in self._guests if name not in roster]
        entries: list[Entry] = [("Done", "", self.close)]
        for table in self._tables:
            names = ", ".join(self.context.shown_names([name for name, _ in table]))
            entries.append((names, f"all {len(table)}", self._pick_table))
        pick = self._pick  # shared: a closure for each of 30 names would cost 2 KB
        for name, shown in zip(people, self.context.shown_names(people)):
            entries.append((shown, self._place((name, "")), pick))
        entries += [(_ADD_A_NAME, "", self._type_name), ("Add a guest", "", self._add_guest)]
        entries += [self._computer(style) for style in COMPUTER_STYLES]
        entries.append(("Clear the seats", "", self._clear))
        if roster:
            entries.append(("Forget a name", "", self._choose_to_forget))
        return entries

    def close(self) -> None:
        if self._seats:
            self._done(self._seats)
        super().close()

    def _computer(self, style: str) -> "Entry":
        seat = computer(style)
        return seat[0] + " computer", self._place(seat), lambda: self._toggle(seat)

    def _place(self, seat: "Seat") -> str:
        return f"seat {self._seats.index(seat) + 1}" if seat in self._seats else ""

    def _pick_table(self) -> None:
        self._seats = self._tables[self.index - 1]
        self.close()

    def _pick(self) -> None:
        self._toggle((self._people[self.index - 1 - len(self._tables)], ""))

    def _toggle(self, seat: "Seat") -> None:
        name, style = seat
        seats = self._seats
        if seat in seats:
            seats.remove(seat)
        elif self._stand_ins and style and seats == guests(2):
            seats[1] = seat
        elif self._stand_ins and not (style or is_guest(name)):
            self._seats, self._guests = [seat] + [other for other in seats if other[1]], []
        else:
            check_names([other for other, _ in seats] + [name], MAX_PLAYERS)
            seats.append(seat)
        if not style:
            self._stand_ins = False

    def _clear(self) -> None:
        self._seats, self.index = [], 0

    def _add_guest(self) -> None:
        self._seat(next_guest([name for name, _ in self._seats]))

    def _type_name(self) -> None:
        from rollbox_device.menus.roster import type_name

        type_name(self.context, self._seat_typed)

    def _seat_typed(self, name: str) -> None:
        self._seat(name, wanted=len(self._seats) < MAX_PLAYERS or self._stand_ins)

    def _seat(self, name: str, wanted: bool = True) -> None:
        if wanted and (name, "") not in self._seats:
            self._toggle((name, ""))
        if name not in self._guests:
            self._guests.append(name)
        self.move_to(self.selected)  # which the new name pushes down

    def _choose_to_forget(self) -> None:
        from rollbox_device.menus.roster import forget_name

        forget_name(self.context, self._forget)

    def _forget(self, name: str) -> None:
        self._seats = [seat for seat in self._seats if seat != (name, "")]
        self._guests = [guest for guest in self._guests if guest != name]
