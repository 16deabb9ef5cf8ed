"""Random presses seldom get to the end of anything in the menus, so the monkey also runs tasks.

Each begins in the menu. Its last press may be cut short by the power, and then its change is made
whole or not at all.
"""

from contextlib import suppress
from itertools import cycle, product

from rollbox_core import moves
from rollbox_core.names import MAX_PLAYERS
from rollbox_core.replay import replay
from tests.support.monkey import Monkey
from tests.support.player import PAST_THE_RESULT_GUARD_MS


class NotNow(Exception):
    """The game as it stands does not allow this task."""


class TrainedMonkey(Monkey):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._new_names = cycle("D" + "".join(rest) for rest in product("adehr", repeat=3))

    def run_a_menu_task(self):
        """Of those that can be run now, the one that has been run least."""
        self.find_the_menu()
        for task in sorted(self.TASKS, key=lambda task: self.seen[task.__name__]):
            with suppress(NotNow):
                task(self, self.saved.game)
                self.seen[task.__name__] += 1
                break
        self.look()
        if "Selected: " in self.lines[-2] and self.random.random() < 0.7:
            self.find_the_menu()
            self.player.choose("Back to the game")
            self.look()

    def _finish(self, button="roll", down_ms=60):
        """A task's last press. False if the power went."""
        if self.cuts_power and self.random.random() < 0.3:
            self._cut_power_after(button, down_ms)
            return False
        self.bench.hold(button, down_ms)
        return True

    def _finish_move(self, move, *press):
        before, whole = self.saved, self._finish(*press)
        after = self._read_game()
        assert after.continues(before, move) or (not whole and after.continues(before))

    def _pick_seat(self, seats):
        _need(self.saved.under_way and seats)
        seat = self.random.choice(seats)
        self.player.choose("Players")
        self._go_down(seat + 1)
        self.player.tap()
        return seat

    def _go_down(self, rows):
        for _ in range(rows):
            self.player.tap("next")

    def _type_a_new_name(self):
        if "Selected: " in self.player.text():
            self.player.choose("Type a name")
        name = next(self._new_names)
        self.player.type(name)
        return name

    def switch_game(self, game):
        _need(self.saved.under_way)
        for _ in range(2):  # there and back, with a throw or an entry between
            self.player.choose("Back to the game")
            self.find_the_menu()
            self._go_down(1)
            if self._finish() and "Who plays" in self.player.text():
                self._finish()
            self.look()
            for _ in range(3):
                self.act()
            self.find_the_menu()

    def join(self, game):
        _need(self.saved.under_way and game.takes_newcomers and len(game.players) < MAX_PLAYERS)
        self.player.choose("Players", "Someone joins")
        self._finish_move(moves.join(self._type_a_new_name()), "bank", 500)

    def sit_out(self, game):
        _need(game.left.count(False) > 1)
        seat = self._pick_seat([seat for seat, left in enumerate(game.left) if not left])
        self.player.choose("Sits out")
        self.player.scroll_to("Yes")
        self._finish_move(moves.leave(seat))

    def come_back(self, game):
        _need(game.takes_newcomers)
        seat = self._pick_seat([seat for seat, left in enumerate(game.left) if left])
        self._finish_move(moves.rejoin(seat))

    def carry_and_clear(self, game):
        """A person's total: a computer may have thrown by the time that it is cleared."""
        people = [seat for seat, style in enumerate(game.computers) if not style]
        seat = self._pick_seat(list(filter(game.may_carry, people)))
        self.player.choose("Starts from a total")
        if not game.totals[seat]:
            self.player.type_name("50")
            self.find_the_menu()
            assert self.saved.game.carried[seat] == 50
            self._pick_seat([seat])
            self.player.choose("Starts from a total")
        self.player.scroll_to("Back to nothing")
        self._finish_move(moves.total(seat, 0))

    def adjust_a_total(self, game):
        _need(game.last_turn and game.may_adjust() and len(game.players) > 1)
        seat = self.random.randrange(len(game.players))
        amount = -50 if game.totals[seat] >= 50 else 50
        self.player.choose("Adjust a total")
        self._go_down(seat)
        self.player.tap()
        self.player.choose("Add points" if amount > 0 else "Take off points")
        self.player.type("50")
        self._finish_move(moves.adjust(seat, amount), "bank", 500)

    def raise_the_target(self, game):
        """Short of star turns, every move stays legal under a higher target."""
        _need("target" in game.rules.values and self.saved.under_way)
        _need(game.ending != "exact" and not game.gives_stars)
        target, was = game.rules["target"] + 500, game.rules["target"]
        self.player.choose("Change the target", "Another number")
        self.player.type(str(target))
        whole, before, after = self._finish("bank", 500), self.saved, self._read_game()
        assert after.setup.rules["target"] in ([target] if whole else [target, was])
        assert after.moves[: len(before.moves)] == before.moves

    def end_it_and_think_again(self, game):
        _need(self.saved.under_way and len(game.players) > 1)
        before = self.saved
        self.player.choose("End the game now")
        self.player.scroll_to("Yes")
        self._finish_move(moves.END)
        if self._read_game().game.cut_short:
            self.bench.wait(PAST_THE_RESULT_GUARD_MS)
            self.look()
            assert self.saved.game.winners()[0] == game.standings()[0]
            self.player.hold_for("Undo")
            assert self._read_game().continues(before)
            assert moves.END not in self._read_game().moves

    def replace_it_and_have_it_back(self, game):
        _need(self.saved.under_way and not game.computers[0])  # which would move at once
        before = self.saved
        self.player.choose("New game", "Start")
        self.player.agree("So long a game?")
        self.player.agree("Start a new game?")
        self.player.agree("The same evening?", "Yes, keep the tally")
        assert self._read_game().moves == []
        if self.cuts_power:
            self.bench.unplug()
        self.find_the_menu()
        self.player.choose("Bring back the old game")
        assert self._read_game().continues(before)

    def _empty_the_pad(self):
        self.player.choose("Back to the game")
        for _ in range(2):  # the latest press, and then the rest
            if "makes" in self.player.text():
                offered = self.player.offered()
                self.player.hold_for(next(o for o in offered if o.startswith(("Undo", "Clear"))))

    def add_up_a_turn(self, game):
        """With every gesture of the pad. The sum outlasts the power."""
        _need(game.setup.real_dice and not game.over)
        self._empty_the_pad()
        steps = (50, 100, 500, 1000) if "target" in game.rules.values else (1, 5, 10, 20)
        self.player.key_in(sum(steps), steps)
        if self.cuts_power:
            self.bench.wait(2000)
            self.bench.unplug()
        self.bench.wait(PAST_THE_RESULT_GUARD_MS)
        self.player.sees(f"+{sum(steps)}")
        self._finish_move(moves.points(sum(steps)), "bank")

    def win_outright(self, game):
        _need(game.setup.real_dice and "instant_win" in game.rules.values and not game.over)
        self._empty_the_pad()
        self.player.hold_for("Instant win")
        assert self._read_game().game.winners() == [game.seat]

    def rename(self, game):
        seat = self._pick_seat([seat for seat, style in enumerate(game.computers) if not style])
        self.player.choose("Give a name")
        name = self._type_a_new_name()
        whole, before, after = self._finish("bank", 500), self.saved, self._read_game()
        assert after.game.players[seat] in ([name] if whole else [name, game.players[seat]])
        assert len(after.moves) >= len(before.moves)
        assert replay(after.setup, after.moves[: len(before.moves)]).totals == game.totals

    def _correct(self, game, how, change):
        """`change` is what that does to the number of moves, unless the game ends sooner."""
        entries = [move for move in self.saved.moves[-20:] if move[0] not in moves.TABLE_KINDS]
        _need(game.setup.real_dice and entries)
        self.player.choose("Correct an entry")
        self._go_down(self.random.randrange(min(len(entries), 4)))
        self.player.tap()
        for _ in range(20):
            if "Put a turn in" not in self.player.text():  # a total or an adjustment: no turn
                self.player.tap("bank")
                self._go_down(1)
                self.player.tap()
        self.player.choose(how)
        if self.player.lines()[-2].startswith("Roll +"):
            self.player.enter(500)
        if "Selected: Save" in self.player.text():
            whole, count = self._finish(), len(self.saved.moves)
            assert len(self._read_game().moves) in (count + change, count + change * whole)

    def change_an_entry(self, game):
        self._correct(game, "Change it", 0)

    def put_a_turn_in(self, game):
        self._correct(game, "Put a turn in before it", 1)

    def take_a_turn_out(self, game):
        self._correct(game, "Take it out", -1)

    def undo(self, game):
        _need(game.setup.real_dice and self.saved.moves)
        self._empty_the_pad()
        self.player.hold_for("Undo")
        assert self._read_game().moves == self.saved.moves[:-1]

    def change_the_rules(self, game):
        """Any three keys. A refusal, as of two that contradict each other, is tapped away."""
        keys = [key for key in game.rules.kind.keys if not (key.default is None or key.only_with)]
        _need(len(keys) > 3)
        self.player.choose("Rules")
        for key in self.random.sample(keys, 3):
            self.player.choose(*["Dice and scoring"] * key.scoring, key.label)
            if key.value_type is not bool:
                self._go_down(1)
                self.player.tap()
            for _ in range(4):
                if not self.player.lines()[0].startswith("Rules  "):
                    self.bench.hold("bank", 500)
        self.player.choose("Done")
        wanted = next(line for line in self.player.lines() if line.startswith("Rules  "))
        self.player.choose("Start")
        self.player.agree("So long a game?")
        self.look()
        self.player.agree("Start a new game?")
        self.player.agree("The same evening?", "No, a new evening")
        assert wanted.startswith("Rules  " + self._read_game().setup.rules.name[:12])

    def save_the_rules(self, game):
        self.player.choose("Rules", "Save as")
        self.player.type("Ad")
        if self._finish("bank", 500):
            self.player.agree("Replace Ad?")
            self.player.sees("Set  Ad")

    def rematch(self, game):
        """A game of real dice is quickly played to its end first."""
        _need(game.left.count(False) > 1 and (game.over or game.setup.real_dice))
        self.player.choose("Back to the game")
        for _ in range(30):
            self.bench.wait(PAST_THE_RESULT_GUARD_MS)
            self.look()
            if self.lines[-1].startswith("Tap: play again"):
                break
            self.player.enter(750)
        else:
            self.find_the_menu()
            raise NotNow
        self.player.hold_for("Who starts")
        self._go_down(self.random.choice((0, 1)))
        self.player.tap()
        self.player.agree("The same evening?", "Yes, keep the tally")
        stayed = {name for name, left in zip(game.players, game.left, strict=True) if not left}
        assert set(self._read_game().setup.players) == stayed

    def piggyback(self, game):
        people = [seat for seat, left in enumerate(game.left) if not (left or game.computers[seat])]
        _need(game.rules.values.get("piggyback") and not game.setup.real_dice and len(people) > 1)
        _need(not game.over)
        self.player.choose("Back to the game")
        for _ in range(60):
            self.bench.wait(PAST_THE_RESULT_GUARD_MS)
            self.look()
            if self.lines[-1].endswith("Hold: piggyback"):
                self.bench.wait(PAST_THE_RESULT_GUARD_MS)  # a computer may only just have finished
                self.player.tap("next")
                self.player.throw()
                assert self._read_game().continues(self.saved, moves.PIGGYBACK)
                return
            self.player.tap("bank" if self.lines[-1].endswith("Hold: bank") else "roll")
        self.find_the_menu()
        raise NotNow

    # Those that can seldom be run come first.
    TASKS = (
        win_outright, piggyback, come_back, carry_and_clear, put_a_turn_in,
        take_a_turn_out, change_an_entry, undo, add_up_a_turn, raise_the_target, adjust_a_total,
        rematch, join, sit_out, rename, end_it_and_think_again, replace_it_and_have_it_back,
        switch_game, change_the_rules, save_the_rules,
    )  # fmt: skip


def _need(condition):
    if not condition:
        raise NotNow
