"""A person at the bench, who reads the screen and presses real buttons."""

from rollbox.device.testmode import TestMode
from rollbox.virtual.bench import TAP_MS
from rollbox_core.games import GAMES, preset
from rollbox_core.letters import nearest_ascii

PAST_THE_SLIP_GUARD_MS = 550
PAST_THE_RESULT_GUARD_MS = 1100


class Player:
    """With `one_button`, Next and Bank are never touched. `presses` counts them all."""

    def __init__(self, bench, one_button=False):
        self.bench = bench
        self.one_button = one_button
        self.presses = 0
        self._test_mode = TestMode(bench.client)

    def use_loaded_dice(self):
        """Enter test mode, on empty storage."""
        self.bench.client.request("test.begin", within=10)
        self.bench.wait(100)

    # Looking

    def lines(self):
        lines = [line for line in self.bench.screen() if line != "TEST"]
        faults = [line for line in lines if line.startswith(("Off the panel", "Overlap"))]
        assert not faults, lines
        return lines

    def text(self):
        return "\n".join(self.lines())

    def sees(self, *wanted):
        text = self.text()
        for words in wanted:
            assert words in text, f"{words!r} is not on the screen:\n{text}"

    def wait_for(self, words, ms=10_000):
        for _ in range(ms // 200):
            if words in self.text():
                return
            self.bench.wait(200)
        self.sees(words)

    def selected(self):
        (line,) = [line for line in self.lines() if line.startswith("Selected: ")]
        return line.removeprefix("Selected: ")

    def totals(self):
        """Each player's, from the scoreboard of up to five."""
        self.bench.wait(PAST_THE_SLIP_GUARD_MS)
        self.menu("Scoreboard")
        rows = [line.replace("<", "").replace("(left)", "").split() for line in self.lines()[1:-1]]
        self.tap()
        self.choose("Back to the game")
        return {" ".join(row[1:-1]): int(row[-1]) for row in rows}

    # Pressing

    def tap(self, button="roll"):
        assert button == "roll" or not self.one_button
        self.presses += 1
        self.bench.tap(button)

    def hold_until(self, label):
        """Press Roll, and keep it down until the footer offers `label`."""
        self.presses += 1
        self.bench.press("roll")
        self.bench.wait(500)
        offered = []
        for _ in range(60):
            offered.append(self.lines()[-1])
            if offered[-1].startswith("Let go: " + label):
                return
            self.bench.wait(350)
        raise AssertionError(f"holding never offered {label!r}: {sorted(set(offered))}")

    def offered(self):
        """All that holding Roll steps through. It lets go on Cancel."""
        self.bench.press("roll")
        self.bench.wait(600)
        labels = [self.lines()[-1].removeprefix("Let go: ")]
        while labels[-1] != "Cancel" and len(labels) < 15:
            self.bench.wait(700)
            labels.append(self.lines()[-1].removeprefix("Let go: "))
        self.bench.release("roll")
        self.bench.wait(100)
        return labels

    def hold_for(self, label):
        self.hold_until(label)
        self.bench.release("roll")
        self.bench.wait(100)

    def scroll_to(self, label):
        seen = []
        for _ in range(60):
            seen.append(self.selected())
            if seen[-1] == label:
                return
            if self.one_button:
                self.presses += 1
                self.bench.hold("roll", 500)
            else:
                self.tap("next")
        raise AssertionError(f"the list has no {label!r}: {sorted(set(seen))}")

    def choose(self, *labels):
        for label in labels:
            self.scroll_to(label)
            self.tap()

    def menu(self, *labels):
        self.hold_for("Menu")
        self.choose(*labels)

    def type(self, text):
        """On the keyboard, without pressing Done."""
        for key in text:
            before = self.lines()[0]
            for _ in range(10):
                rows = [line.split()[1:] for line in self.lines()[1:4] if line[4:5] == ":"]
                found = [n for n, keys in enumerate(rows) if key.replace(" ", "_") in keys]
                row = found[0] if found else 2  # the last row can be too long to show whole
                if row and self.one_button:
                    self.hold_for(rows[row][0])
                else:
                    self.tap(("roll", "next", "bank")[row])
                if self.lines()[0] != before:
                    break
            else:
                raise AssertionError(f"{key!r} cannot be typed:\n{self.text()}")

    def type_name(self, name):
        self.type(name)
        if self.one_button:
            self.hold_for("Done")
        else:
            self.presses += 1
            self.bench.hold("bank", 500)

    # Playing

    def load(self, faces):
        self._test_mode.load_dice(*map(int, faces))

    def settle(self):
        for _ in range(100):
            if "Rolling..." not in self.lines():
                return
            self.bench.wait(100)
        raise AssertionError("the dice never landed")

    def throw(self, faces=None, then_wait=PAST_THE_SLIP_GUARD_MS):
        """Tap to throw. In test mode, `faces` such as "11152" is what comes up."""
        if faces:
            self.load(faces)
        self.tap()
        self.bench.wait(450)
        self.settle()
        self.bench.wait(then_wait)

    def bank(self):
        if self.one_button:
            self.hold_for("Bank")
        else:
            self.tap("bank")

    def key_in(self, points, steps=(50, 100, 500, 1000)):
        """Add points to the pad with three buttons, the largest amounts first."""
        gestures = (("roll", TAP_MS), ("next", TAP_MS), ("roll", 500), ("next", 500))
        for step, (button, ms) in reversed(list(zip(steps, gestures, strict=True))):
            count, points = divmod(points, step)
            for _ in range(count):
                self.presses += 1
                self.bench.hold(button, ms)

    def enter(self, points, steps=(50, 100, 500, 1000)):
        """Enter a turn played with real dice. 0 is garbage."""
        if not points:
            self.bench.wait(PAST_THE_SLIP_GUARD_MS)
        self.key_in(points, steps)
        self.tap("bank")

    def start(self, players, rules="classic", real_dice=False, **changes):
        """Set up a game through the menus. The names and any changed rules come over USB."""
        client = self.bench.client
        people = [name for name in players if not name.endswith(" computer")]
        known = client.request("players.list")["players"]
        client.request("players.add", names=[name for name in people if name not in known])
        if changes:
            client.save_rule_set(preset(rules).changed(changes, "house"), b"")
        self.menu("New game")
        game = f"Game  {preset(rules).kind.title}"
        for _ in GAMES:
            if game not in self.lines():
                self.choose("Game")
        self.sees(game)
        self.choose("Rules")
        if "Set  " in self.text():  # not while the game has only one
            self.choose("Set", "house" if changes else rules)
            self.agree("Drop them?")
        self.choose("Done")
        self.choose("Players", "Clear the seats", *map(nearest_ascii, players), "Done")
        self.scroll_to("Dice")
        if real_dice != ("real, keep score" in self.text()):
            self.tap()
        self.choose("Start")
        for question in ("So long a game?", "Start a new game?"):
            self.agree(question)
        self.agree("The same evening?", "Yes, keep the tally")

    def agree(self, question, answer="Yes"):
        """Answer this question, if it is being asked."""
        if question in self.text():
            self.choose(answer)
