"""Setting up the next game. Nothing changes until Start, and nothing set is dropped unasked."""

from rollbox_core.errors import Refused
from rollbox_core.games import GAMES
from rollbox_device.menus.starting import confirm_start, guests, setup_for
from rollbox_device.play import presenter_of
from rollbox_device.play.beginning import start
from rollbox_device.storage.saved_rules import as_they_stand, for_next_game
from rollbox_device.ui.lists import Choice, List

if False:  # types only
    from rollbox_core.rules import Rules
    from rollbox_device.menus.starting import Seat
    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Entry


class NewGame(List):
    title = "New game"

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        game = context.store.game
        self._rules = as_they_stand(context.store, game.rules)
        self._rules_of: dict[str, Rules] = {}  # as they were left, for each other game looked at
        self._picked: list[Seat] | None = None
        self._real_dice = game.setup.real_dice
        self._die_chooses = False
        self._edited = False

    def host_changed_store(self) -> None:
        self._rules = as_they_stand(self.context.store, self._rules)

    @property
    def _seats(self) -> "list[Seat]":
        if self._picked:
            return self._picked
        game, kind = self.context.store.game, self._rules.kind
        seats = list(zip(game.players, game.computers))
        # A lone guest is how a new device starts out, and not how most games are played.
        return (
            guests(kind.usual_seats)
            if seats == guests(1) and kind is not game.rules.kind
            else seats
        )

    def entries(self) -> "list[Entry]":
        names, kind = self.context.shown_names([name for name, _ in self._seats]), self._rules.kind
        entries: list[Entry] = [
            ("Start", "", self._confirm),
            ("Game", kind.title, self._switch_game),
            ("Players", names[0] if len(names) == 1 else str(len(names)), self.edit_players),
            ("Rules", presenter_of(kind).summary(self._rules), self.edit_rules),
            ("Dice", "real, keep score" if self._real_dice else "Rollbox", self._switch_dice),
        ]
        if len(names) > 1:
            first = "a die chooses" if self._die_chooses else names[0]
            entries.append(("First", first, self._switch_first))
        return entries + [("Back", "", self.close)]

    def close(self) -> None:
        if self._edited or self._real_dice != self.context.store.game.setup.real_dice:
            rows = [("Start with them", ""), ("Drop them", "")]
            self.context.open(Choice(self.context, "You made changes", rows, self._settle))
        else:
            super().close()

    def edit_players(self) -> None:
        from rollbox_device.menus.seating import Seating

        self.context.open(Seating(self.context, self._seats, self._choose_seats))

    def edit_rules(self) -> None:
        from rollbox_device.menus.house_rules import HouseRules

        self.context.open(HouseRules(self.context, self._rules, self._choose_rules))

    def _settle(self, drop: int) -> None:
        if drop:
            self.context.close(self)
        else:
            self._confirm()

    def _choose_seats(self, seats: "list[Seat]") -> None:
        if seats != self._seats:
            self._picked, self._edited = seats, True
        self.index = 0

    def _choose_rules(self, rules: "Rules") -> None:
        self._edited |= rules != self._rules
        self._rules = rules
        self.index = 0

    def _switch_game(self) -> None:
        kind = GAMES[(GAMES.index(self._rules.kind) + 1) % len(GAMES)]
        store = self.context.store
        self._rules_of[self._rules.game] = self._rules
        if kind.name in self._rules_of:
            self._rules = as_they_stand(store, self._rules_of[kind.name])
        else:
            self._rules = for_next_game(store, kind)

    def _switch_dice(self) -> None:
        self._real_dice = not self._real_dice

    def _switch_first(self) -> None:
        self._die_chooses = not self._die_chooses

    def _confirm(self) -> None:
        if self._real_dice and any(style for _, style in self._seats):
            raise Refused("a computer cannot throw real dice: unseat it, or use the Rollbox dice")
        setup = setup_for(self._rules, self._seats, self._real_dice)
        confirm_start(self.context, setup, self._roll_off)

    def _roll_off(self) -> None:
        names = self.context.shown_names([name for name, _ in self._seats])
        if self._die_chooses and len(names) > 1:
            from rollbox_device.menus.roller import RollOff

            self.context.open(RollOff(self.context, names, self._start_with))
        else:
            self._start_with(0)

    def _start_with(self, first: int) -> None:
        seats = self._seats[first:] + self._seats[:first]
        start(self.context, setup_for(self._rules, seats, self._real_dice))
