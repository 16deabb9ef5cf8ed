"""A monkey at the bench. It presses at random, and watches that the game comes to no harm."""

import re
from collections import Counter, deque

from rollbox.sync import sync
from rollbox_core.packing import unpack_moves, unpack_setup
from rollbox_core.replay import replay
from tests.support.player import PAST_THE_RESULT_GUARD_MS, Player

BUTTONS = ("roll", "next", "bank")
WAYS_OUT = ("Back to the game", "Back", "Done", "No", "Drop them")
STANDING = re.compile(r"\d+  .*  (\d+)")
IN_PLAY = re.compile(r"Tap: (throw|pass|hurry|next turn|piggyback)|hold \d|Hold Roll: undo")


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

    def sit_down(self, players, rules, real_dice, changes):
        self.player.start(players, rules, real_dice, **changes)
        self._aside.pop(self._read_game().title, None)
        self.look()

    # Watching

    def look(self):
        self.lines = lines = self.player.lines()  # fails if anything is clipped or overlaps
        self.trail.append(" | ".join(lines))
        assert lines[-1].startswith("Tap: ") or lines[-2].startswith("Roll +"), lines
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
            piece = self.bench.client.watch_game(packed, [], seconds, lambda: False)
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
