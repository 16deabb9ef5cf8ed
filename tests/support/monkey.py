"""A monkey at the bench. It presses at random, and watches that the game comes to no harm.

Random presses seldom get to the end of anything in the menus, so it also runs tasks there. A
task's last press may be cut short by the power, and then its change is made whole or not at all.
"""

import re
from collections import Counter, deque
from contextlib import suppress
from itertools import cycle, product

from rollbox.sync import sync
from rollbox_core import moves
from rollbox_core.names import MAX_PLAYERS
from rollbox_core.packing import unpack_moves, unpack_setup
from rollbox_core.replay import replay
from tests.support.player import PAST_THE_RESULT_GUARD_MS, Player

BUTTONS = ("roll", "next", "bank")
WAYS_OUT = ("Back to the game", "Back", "Done", "No", "Drop them")
STANDING = re.compile(r"\d+  .*  (\d+)")
IN_PLAY = re.compile(r"Tap: (throw|pass|hurry|next turn|piggyback)|hold \d")


class NotNow(Exception):
    """The game as it stands does not allow this task."""


class Saved:
    """The game as the device has stored it."""

    def __init__(self, setup, packed_moves):
        self.setup, self.moves = unpack_setup(setup), list(unpack_moves(packed_moves))
        self.game = replay(self.setup, self.moves)
        self.title = self.setup.rules.kind.title
        self.under_way = bool(self.moves) and not self.game.over

    def continues(self, earlier, *more):
        wanted = earlier.moves + list(more)
        return self.setup == earlier.setup and self.moves[: len(wanted)] == wanted


class Monkey:
    def __init__(self, bench, book, random, cuts_power):
        self.bench, self.book, self.random = bench, book, random
        self.player, self.cuts_power = Player(bench), cuts_power
        self.seen = Counter()
        self.saved = None
        self.lines = []
        self.trail = deque(maxlen=12)  # the latest screens, for the report of a failure
        self._aside = {}  # the games that must come back as they were, by title
        self._new_names = cycle("D" + "".join(rest) for rest in product("adehr", repeat=3))

    def sit_down(self, players, rules, real_dice, changes):
        self.player.start(players, rules, real_dice, **changes)
        self._aside.pop(self._read_game().title, None)
        self.look()

    # Watching

    def look(self):
        self.lines = lines = self.player.lines()  # fails if anything is clipped or overlaps
        self.trail.append(" | ".join(lines))
        assert lines[-1].startswith(("Tap: ", "hold ")), lines
        assert lines[0] != "Something went wrong"
        if lines[0] == "Start a new game?":  # the one way to lose a game that waits
            self._aside.pop(re.match("The (.*) under", lines[1])[1], None)
        if saved := self._read_game(seconds=0):
            self._follow(saved)
            self._check_totals()

    def _read_game(self, seconds=5):
        """None if a throw is still in the air after this long."""
        packed, size = b"", 1
        while len(packed) < size:
            piece = self.bench.client.watch_game(packed, seconds, lambda: False)
            if not piece:
                return None
            packed, size = packed[: piece.offset] + piece.data, piece.size
        return Saved(packed[: piece.setup], packed[piece.setup :])

    def _follow(self, saved):
        before, self.saved = self.saved, saved
        if before and before.title != self.saved.title:
            if before.under_way:
                self._aside[before.title] = before
            if waited := self._aside.pop(self.saved.title, None):
                assert self.saved.continues(waited)
                self.seen["games taken up again"] += 1

    def _check_totals(self):
        game, lines = self.saved.game, self.lines
        if lines[-1].startswith("Tap: play again"):
            self.player.wait_for("Abandoned" if game.abandoned else "Final scores", 15_000)
            lines = self.player.lines()
            self._check_result([int(m[1]) for line in lines if (m := STANDING.fullmatch(line))])
        elif lines[-1].startswith("Tap: new game"):
            self._check_result([int(lines[2])])
        elif self._in_play() and not game.turn.begun() and not game.computers[game.seat]:
            between_turns = not re.search("Dice|Drop Dead  |Tap: (pass|next|hurry)", str(lines))
            assert not between_turns or lines[0].endswith(f" {game.totals[game.seat]}"), lines

    def _check_result(self, shown):
        """On a game's last screen: the newest record must replay to the totals that are shown."""
        added = self.sync().added
        if added.new == 1 and not added.revised:
            stored = self.book.game(added.new_rows[0])
            game = replay(stored.setup, stored.moves)
            totals = [game.totals[seat] for seat in game.standings()]
            assert shown in (totals[:5], totals[5:]), self.lines
            self.seen["results checked"] += 1

    def sync(self):
        report = sync(self.bench.client, self.book, lambda done, total: None)
        assert not report.added.flagged
        return report

    def _in_play(self):
        return IN_PLAY.match(self.lines[-1]) and not re.match(
            "Correct |Forgotten|Dice roller|The highest die", self.lines[0]
        )

    # Pressing at random

    def act(self):
        bench, random = self.bench, self.random
        button = random.choices(BUTTONS, (6, 2, 2))[0]
        chance = random.random()
        if chance < 0.82:
            bench.hold(button, random.randrange(25, 200))
        elif chance < 0.96:
            bench.hold(button, random.randrange(350, 4000))
        elif chance < 0.99 or not self.cuts_power:
            bench.press(other := random.choice(BUTTONS))
            bench.hold(button, random.randrange(25, 600))
            bench.release(other)
            bench.wait(100)
        else:
            in_play = self._in_play()
            self._cut_power_after(button, 60)
            assert not in_play or self._read_game().continues(self.saved)
        bench.wait(random.choice((0, 100, 700, 1200)))
        self.look()

    def _cut_power_after(self, button, down_ms):
        self.bench.press(button)
        self.bench.wait(down_ms)
        self.bench.release(button)
        self.bench.wait(self.random.choice((5, 20, 40, 80, 200)) * self.random.random())
        self.bench.unplug()  # often in the middle of a save
        self.seen["power cuts"] += 1

    def find_the_menu(self):
        """From wherever it is, by the Roll button alone: so that place was no dead end."""
        player = Player(self.bench, one_button=True)
        for _ in range(300):
            self.look()
            text = "\n".join(self.lines)
            if self.lines[0].startswith("Menu  "):
                return
            if "Selected: " in text:
                drop = re.search(r"Stop typing\?|Go back\?|You made changes", text)
                if player.selected() in (("Yes", "Drop them") if drop else WAYS_OUT):
                    player.tap()
                else:
                    self.bench.hold("roll", 500)
            elif re.search("Tap: (back|more)", text):
                player.tap()
            elif re.search("^(Dice roller|Correct |Forgotten|The highest die)|Next=del", text):
                self.bench.wait(PAST_THE_RESULT_GUARD_MS)
                player.hold_for("Back")
            elif re.search("Rolling|Tap: who won", text):
                self.bench.wait(PAST_THE_RESULT_GUARD_MS)
            else:
                self._hold_for_the_menu()
        raise AssertionError("a dead end:\n" + text)

    def _hold_for_the_menu(self):
        """It does not insist: a computer's dice may have gone up just before the press."""
        self.bench.press("roll")
        self.bench.wait(500)
        for _ in range(20):
            footer = self.player.lines()[-1]
            if "Menu" in footer or not footer.startswith("Let go"):
                break
            self.bench.wait(700)
        self.bench.release("roll")
        self.bench.wait(100)

    # Tasks. Each begins in the menu.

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

    def bring_a_total(self, game):
        seat = self._pick_seat(list(filter(game.may_carry, range(len(game.players)))))
        self.player.choose("Starts from a total")
        if game.totals[seat]:
            self.player.scroll_to("Back to nothing")
            self._finish_move(moves.total(seat, 0))
        else:
            self.player.type("50")
            self._finish_move(moves.total(seat, 50), "bank", 500)

    def take_a_total_back(self, game):
        _need(len(game.players) > 1 and all(map(game.may_carry, range(len(game.players)))))
        _need(not game.totals[0])
        self.player.choose("Totals from paper")
        self.player.tap()
        self.player.type_name("50")
        self.look()
        self.bench.hold("next", 500)
        self.player.tap()
        self.player.scroll_to("Back to nothing")
        self._finish_move(moves.total(0, 0))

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
        if self.cuts_power:
            self.bench.unplug()
        assert self._read_game().moves == []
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
        if self.player.lines()[-1].startswith("hold "):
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
        win_outright, piggyback, take_a_total_back, come_back, bring_a_total, put_a_turn_in,
        take_a_turn_out, change_an_entry, undo, add_up_a_turn, raise_the_target, adjust_a_total,
        rematch, join, sit_out, rename, end_it_and_think_again, replace_it_and_have_it_back,
        switch_game, change_the_rules, save_the_rules,
    )  # fmt: skip


def _need(condition):
    if not condition:
        raise NotNow
