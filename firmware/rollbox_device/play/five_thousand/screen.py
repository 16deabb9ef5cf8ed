"""5000 with the device's dice."""

from rollbox_core import moves
from rollbox_device.play import show_scoring
from rollbox_device.play.five_thousand.turn_view import TurnView
from rollbox_device.play.game_screen import READY, RESULT, TURN, GameScreen
from rollbox_device.play.throwing import spoken
from rollbox_device.ui.screen import SLIP_MS

if False:  # types only
    from rollbox_core.five_thousand import FiveThousand
    from rollbox_core.game import Turn
    from rollbox_core.moves import Faces, Move
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas
    from rollbox_device.ui.screen import Action


class FiveThousandScreen(GameScreen):
    game: "FiveThousand"

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self._decision = -1  # the move number that the keeps and the advice below are for
        self._keeps: list[tuple[int, Faces]] = []
        self._choice = 0  # the index of a keep, or before the first throw 1 for a piggyback
        self._advised: int | None = None  # the best choice, if advice was wanted
        self._banks = False  # whether the advice is to bank after it
        self._risks: list[int] = []  # empty if the coach has no table
        self._refusal_wanted = False

    @property
    def _piggyback(self) -> "Turn | None":
        """The bank that can be taken over, unless any throw would then pass an exact target."""
        banked = self.game.piggyback_offer
        return banked if banked and self._spare(banked.points) > 0 else None

    def shown(self) -> None:
        if self.game.offer:  # one tap too many in a list must not throw
            self.ignore_taps(SLIP_MS)

    def host_changed_store(self) -> None:
        if self._advised is not None and not self._risks:
            self._decision = -1  # this may be the sync that the coach asked for

    def update(self) -> None:
        game = self.game
        self.stage = self.current_stage()
        if self.stage != RESULT and self._decision != self.context.store.move_count:
            self._weigh_the_options()
        super().update()
        self.selected_keep = self._keeps[self._choice][1] if game.offer else ()
        hint = "throw"
        first: list[Action] = []
        if self.stage == READY and self._piggyback:
            hint = "piggyback" if self._choice else hint
            first = [("Fresh turn" if self._choice else "Piggyback", self.next)]
        elif self.stage != READY:
            self._view = TurnView(game, self.turn, self.names)
            if self.stage == RESULT:
                self._view.show_result()
            elif game.offer:
                hint, first = self._show_offer()
            self.alternates = len(self._view.notes) > 1
        scoring: Action = "Scoring", lambda: show_scoring(self.context)
        self.offer(hint, [] if self.by_computer else first, [scoring])

    def banner(self) -> "tuple[str, str] | None":
        banked = self._piggyback
        if not banked:
            return super().banner()
        terms = f"{banked.points} at risk, {_dice(banked.dice)}"
        return ("Piggyback!", terms) if self._choice else ("Piggyback?", terms)

    def move(self) -> None:
        game, store = self.game, self.context.store
        points, count, banked = 0, game.turn.dice, self._piggyback
        keep: Faces = ()
        before: tuple[Move, ...] = ()
        if game.offer:
            points, keep = self._keeps[self._choice]
            before, count = (moves.keep(keep),), count - len(keep) or game.dice
            spare = self._spare(points)
            if spare < 0:
                self._end_turn(*before)
                return
            if spare == 0 or (self.by_computer and self._banks):
                self._end_turn(moves.keep(keep), moves.BANK)
                return
        elif banked and self._choice:
            points, keep, count = banked.points, banked.kept, banked.dice
            before = (moves.PIGGYBACK,)
        self.stage, self._view = TURN, TurnView(game, game.turn, self.names)
        self._view.show_throw(points, keep)
        self.throw(count, lambda faces: store.play(*(before + (moves.throw(faces),))))

    def landed(self) -> None:
        if not self.by_computer:
            self.ignore_taps(SLIP_MS)
        if not self.game.turn.throws:
            self.play(self.presenter.tune(self.game))

    def next(self) -> None:
        if self.by_computer or self.stage == RESULT:
            return
        if self.game.offer:
            self._choice = (self._choice + 1) % len(self._keeps)
        elif self._piggyback:
            self._choice = 1 - self._choice

    def bank(self) -> None:
        if self.by_computer or not self.game.offer:
            return
        if self._may_bank():
            self._end_turn(moves.keep(self._keeps[0][1]), moves.BANK)
        else:
            self._refusal_wanted = True

    def draw_turn(self, canvas: "Canvas") -> None:
        self._view.draw(canvas, self.beat)
        if self.tumbling:
            dice = self.game.dice
            self.draw_tumble(canvas, list(range(dice - self.tumbling, dice)), dice)

    def _weigh_the_options(self) -> None:
        game, store = self.game, self.context.store
        self._decision, self._choice, self._advised = store.move_count, 0, None
        keeps = game.scorer.keeps(game.offer) if game.offer else []
        self._keeps = [scored for scored in keeps if self._spare(scored[0]) >= 0] or keeps[-1:]
        if (keeps or self._piggyback) and (self.by_computer or store.settings["coach"]):
            from rollbox_device.play.five_thousand.advisor import advise

            choices = [keep for _, keep in self._keeps]
            self._advised, self._banks, self._risks = advise(game, store, choices)
            if self.by_computer or self._risks:
                self._choice = self._advised

    def _show_offer(self) -> "tuple[str, list[Action]]":
        game, view, keeps, advised = self.game, self._view, self._keeps, self._advised
        points, keep = keeps[self._choice]
        remaining = game.turn.dice - len(keep) or game.dice
        view.show_offer(points, keep)
        spare = self._spare(points)
        if self.by_computer or spare < 0:
            return "end the turn", []
        actions: list[Action] = []
        if self._may_bank():
            actions.append((f"Bank {game.turn.points + keeps[0][0]}", self.bank))
        if len(keeps) > 1:
            view.add_position(self._choice, len(keeps))
            actions.append(("More keeps", self._list_keeps))
        if self._may_bank() and game.wins_by_banking(game.turn.points + points):
            advised = None  # "Bank to win!" says it all
        if advised is not None and self._risks:
            view.add_advice(keeps[advised][1], self._banks, self._risks[remaining - 1])
        elif advised is not None:
            view.notes.insert(0, ("Coach: needs a sync", ""))
        if self._refusal_wanted:
            self._refusal_wanted = False
            reason = "on hot dice" if game.must_throw_on() else f"below {game.least_bank()}"
            view.notes.insert(0, (f"Can't bank {reason}!", ""))
        return "throw " + _dice(remaining) if spare else "bank and win", actions

    def _spare(self, points: int) -> int:
        """How far this keep leaves the turn short of an exact target. Positive if there is none."""
        most = self.game.most_bank()
        return 1 if most is None else most - self.game.turn.points - points

    def _may_bank(self) -> bool:
        game, points = self.game, self._keeps[0][0]
        total = game.turn.points + points
        fits = total >= game.least_bank() and self._spare(points) >= 0
        return fits and not game.must_throw_on(total)

    def _end_turn(self, *last_moves: "Move") -> None:
        self.context.store.play(*last_moves)
        self.play(self.presenter.tune(self.game))

    def _list_keeps(self) -> None:
        from rollbox_device.ui.lists import Choice

        def choose(index: int) -> None:
            self._choice = index

        entries = [(spoken(keep), str(points)) for points, keep in self._keeps]
        title = "Keep from " + spoken(self.game.offer)
        self.context.open(Choice(self.context, title, entries, choose, self._choice))
        del self._view, self.actions[:]  # `update` makes them again, and the list needs the room


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
