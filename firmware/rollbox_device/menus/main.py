"""The menu. A flow is imported when it is opened, so that only one is in memory at a time."""

from rollbox_core.games import GAMES
from rollbox_device.ui.lists import List

if False:  # types only
    from rollbox_core.game import Game
    from rollbox_core.kind import GameKind
    from rollbox_device.menus.new_game import NewGame
    from rollbox_device.ui.lists import Entry


class MainMenu(List):
    title = "Menu"

    def entries(self) -> "list[Entry]":
        store = self.context.store
        game = store.game
        # First, so that opening the menu by mistake costs one tap.
        entries: list[Entry] = [("Back to the game", "", self.close)]
        if store.replaced:
            entries.append(("Bring back the old game", "", self._reopen))
        entries += [self._other_game(kind) for kind in GAMES if kind is not game.rules.kind]
        entries += [("New game", "", self._new_game), ("Players", "", self._players)]
        entries += self._mending()
        if store.tonight:
            entries.append(("Wins tonight", "", self._tonight))
        entries.append(("Rules", "next game", lambda: self._new_game().edit_rules()))
        if not _is_one_turn(game):
            entries.append(("Scoreboard", "", self._scoreboard))
        return entries + [
            ("Best and average", "", self._records),
            ("How to play", "", self._help),
            ("Dice roller", "", self._roller),
            ("Fairness", "", self._fairness),
            ("Settings", "", self._settings),
        ]

    def _mending(self) -> "list[Entry]":
        """What can be done to the present game, as it stands."""
        store = self.context.store
        game = store.game
        entries: list[Entry] = []
        seats = range(len(game.players))
        going_on = store.under_way(game.rules.game) and not _is_one_turn(game)
        on_paper = len(seats) > 1 and all(map(game.may_carry, seats))
        if game.setup.real_dice and (game.last_turn or any(game.carried)):
            entries.append(("Correct an entry", "", self._correct))
        if store.can_reopen and not store.replaced:
            entries.append(("Reopen last game", "", self._reopen))
        if on_paper:
            entries.append(("Totals from paper", "", self._paper_totals))
        elif going_on and game.takes_newcomers:
            entries.append(("Adjust a total", "", self._adjust))
        target = game.rules.values.get("target")
        # A game that ended for another reason would be as over under any target.
        turns_left = game.round != game.rounds or False in game.left[game.seat + 1 :]
        raced = game.finished and turns_left and not game.cut_short and game.why_won() != "outright"
        if target and (going_on or raced):
            label = "Play on to a new target" if game.over else "Change the target"
            entries.append((label, "" if game.over else str(target), self._change_target))
        if going_on:
            entries.append(("End the game now", "", self._end))
        return entries

    def _other_game(self, kind: "GameKind") -> "Entry":
        def switch() -> None:
            from rollbox_device.menus.switching import switch_to

            switch_to(self.context, kind)

        note = "waiting" if kind.name in self.context.store.waiting else ""
        return "Play " + kind.title, note, switch

    def _new_game(self) -> "NewGame":
        from rollbox_device.menus.new_game import NewGame

        screen = NewGame(self.context)
        self.context.open(screen)
        return screen

    def _scoreboard(self) -> None:
        from rollbox_device.play.standings import Scoreboard

        self.context.open(Scoreboard(self.context))

    def _correct(self) -> None:
        from rollbox_device.menus.corrections import Entries

        self.context.open(Entries(self.context))

    def _reopen(self) -> None:
        self.context.show_game(self.context.store.reopen)

    def _players(self) -> None:
        """Those of the game under way, or else of the next."""
        store = self.context.store
        if not store.under_way(store.game.rules.game):
            self._new_game().edit_players()
            return
        from rollbox_device.menus.table import Table

        self.context.open(Table(self.context))

    def _paper_totals(self) -> None:
        from rollbox_device.menus.table import PaperTotals

        self.context.open(PaperTotals(self.context))

    def _adjust(self) -> None:
        from rollbox_device.menus.table import Adjusting

        self.context.open(Adjusting(self.context))

    def _change_target(self) -> None:
        from rollbox_device.menus.values import change_target

        change_target(self.context)

    def _end(self) -> None:
        from rollbox_device.play.early_end import ask_to_end

        ask_to_end(self.context)

    def _tonight(self) -> None:
        from rollbox_device.menus.records import tonight

        self.context.open(tonight(self.context))

    def _records(self) -> None:
        from rollbox_device.menus.records import records

        self.context.open(records(self.context))

    def _help(self) -> None:
        from rollbox_device.menus.help import how_to_play

        self.context.open(how_to_play(self.context))

    def _roller(self) -> None:
        from rollbox_device.menus.roller import Roller

        self.context.open(Roller(self.context))

    def _fairness(self) -> None:
        from rollbox_device.menus.records import Fairness

        self.context.open(Fairness(self.context))

    def _settings(self) -> None:
        from rollbox_device.menus.settings import Settings

        self.context.open(Settings(self.context))


def _is_one_turn(game: "Game") -> bool:
    """Such a game has no totals to compare or adjust, and no leader."""
    return len(game.players) == game.rounds == 1


first_screen = MainMenu
