"""A long evening at the busiest table, with the app watching: all that ever loads code or holds it.

The dice are the device's own, since test mode would keep a second store in the heap.
"""

from rig.chip import new_computer
from rig.histories import HOUSE_RULES
from rig.on_device.storage import usage
from rollbox.backup.check import check_parts
from rollbox.backup.transfer import restore_with_consent, take_backup
from rollbox.device import testmode
from rollbox.device.consent import consent
from rollbox.device.mirror import Mirror
from rollbox.device.rule_sets import advice_for
from rollbox.sync import sync
from rollbox_core.letters import nearest_ascii
from tests.support.player import Player

_LOAD_MS = 400  # for a screen to load its code
_HOLD_MS = 600


def _no_progress(done, total):
    pass


class Evening(Player):
    """Starts from `histories.busiest_table(house_rules=True)`: ten players in a last round."""

    def __init__(self, bench):
        super().__init__(bench)
        self.client = bench.client
        self._mirror = Mirror()
        self._backups = []

    def live(self):
        with new_computer() as self._scorebook:
            for part in (
                self.the_coach,
                self.back_and_forth,
                self.computers,
                self.real_dice,
                self.restore,
                self.every_menu,  # late, when the names of all that has been loaded take most room
                self.upkeep,
            ):
                try:
                    part()
                finally:  # the firmware survives a MemoryError by starting again
                    assert self.client.crashes() == [], part.__name__

    # The parts

    def the_coach(self):
        self.wait_for("Coach: needs a sync")
        self.sync()
        self.sees("Best: ")
        self.hold_for("More keeps")
        self.host_visits()
        self.tap("bank")
        self.bench.wait(_HOLD_MS)
        self.hold_for("Scoring")
        self.tap("bank")
        self.play(2)

    def back_and_forth(self):
        self.menu("Play Drop Dead")
        self.agree("Who plays", None)
        self.play(1)
        self.tap("next")  # the turn's throws
        self.tap("bank")
        for title in ("5000", "Drop Dead") * 3:
            self.menu()
            take_backup(self.client, _no_progress)
            self.choose("Play " + title)
            self.play(1)
        self.end_the_game()

    def computers(self):
        self.menu("New game", "Game", "Players", "Alexandra", "Bartholomew", "Zoe")
        self.choose("^Expert computer", "^Reckless computer", "^Cautious computer")
        self.tap("bank")
        self.choose("First", "Start", "Yes")
        self.wait_for("Tap: start", 20_000)  # a die has chosen
        self.tap()
        self.agree("The same evening?", None)
        self.menu("Bring back the old game")
        self.end_the_game()
        self.menu("New game", "Players", "Clear the seats", "^Expert computer")
        self.choose("^Reckless computer", "Alexandra")
        self.tap("bank")
        self.choose("Start")
        self.play(6)
        self.host_visits()
        self.end_the_game()

    def real_dice(self):
        self.menu("New game", "Players", ", ".join(map(nearest_ascii, usage.NAMES)))
        self.choose("Dice", "Rules", "Instant win", "all-alike", "Done", "Start")
        self.menu("Totals from paper", "Alexandra")
        self.type_name("5000")
        self.choose("Done")
        for points in (1500, 0, 1100):
            self.enter(points)
            self.watch()
        self.menu("Correct an entry")
        self.tap()
        self.choose("Change it")
        self.key_in(1000)
        self.host_visits()
        self.enter(1000)
        self.menu("Correct an entry")
        self.tap()
        self.choose("Take it out", "Save")
        self.menu("Adjust a total", "Alexandra", "Take off points")
        self.type_name("50")
        self.choose("Done")
        self.menu("Players", "Alexandra", "Give a name", "^Type a name")
        self.type_name("Al")
        self.wait_for("The list is full")
        self.menu("Players", "Ann", "Sits out", "Yes")
        self.menu("Players", "Ann", "Comes back")
        self.menu("Change the target", "20000")
        self.key_in(500)
        self.bench.wait(2000)
        self.hold_for("Clear")
        self.hold_for("Instant win")
        self.wait_for("wins!")
        self.host_visits()
        self.bench.wait(1500)
        self.tap("next")
        self.sees("who starts?")
        self.tap()
        self.menu("Wins tonight")
        self.tap("bank")
        self.choose("Reopen last game")

    def restore(self):
        backup = self._backups[0]
        restore_with_consent(self.client, backup, check_parts(backup.parts), self.say_yes)
        self.wait_for("Best: ")

    def every_menu(self):
        self.menu()
        for path in (
            ("New game", "Players", "^Forget a name"),
            ("Players", "Alexandra", "Give a name", "^Type a name"),
            ("Rules", "^Dice and scoring", "^Special values", "111", "^Another number"),
        ):
            self.choose(*path)
            self.host_visits()
            if len(path) > 3:  # the most that is ever in the heap
                self.client.save_table(HOUSE_RULES, advice_for(HOUSE_RULES))
            self.menu()
        for label in ("Scoreboard", "Best and average", "How to play", "Dice roller", "Fairness"):
            self.choose(label)
            self.tap("next")
            self.menu()
        self.choose("Settings", "Mute", "Done")
        self.tap("bank")

    def upkeep(self):
        self.menu("Players", "Alexandra", "Give a name", "^Type a name")
        with testmode.test_mode(self.client):
            self.client.request("selftest.card", lines=["A test card"])
        self.play(2)
        with consent(self.client, "erase", self.say_yes):
            self.client.erase()
        self.wait_for("Tap")
        self.play(1)

    # The computer

    def watch(self):
        """Catch up as the app does, and leave a request waiting for the next move."""
        for _ in range(1000):
            if not self._mirror.next_change(self.client, 20, give_up=self._soon()):
                return
        raise AssertionError("the game never stops changing")

    def _soon(self):
        until = self.bench.now + 500
        return lambda: self.bench.now > until

    def sync(self):
        sync(self.client, self._scorebook, _no_progress)

    def host_visits(self):
        self.sync()
        self._backups.append(take_backup(self.client, _no_progress))
        self.watch()

    def say_yes(self, client):
        self.bench.hold("roll", _HOLD_MS)

    # The people

    def play(self, throws):
        for _ in range(throws):
            self.watch()
            self.tap()
            self.bench.wait(1600)

    def end_the_game(self):
        self.menu("End the game now", "Yes")
        self.wait_for("Final scores")
        self.sync()

    def tap(self, button="roll"):
        super().tap(button)
        if button != "next":
            self.bench.wait(_LOAD_MS)

    def menu(self, *labels):
        """From anywhere, since a hold of Bank goes back."""
        for _ in range(10):  # a press does nothing while dice are in the air
            self.bench.hold("bank", _HOLD_MS)
            self.bench.wait(_LOAD_MS)
            if self.lines()[0].startswith("Menu"):
                return self.choose(*labels)
        raise AssertionError(f"the menu did not open:\n{self.text()}")

    def scroll_to(self, label):
        """A label that starts with ^ is sought upwards. None is wherever the cursor is."""
        if label and label.startswith("^"):
            for _ in range(12):
                if self.selected() == label[1:]:
                    return
                self.bench.hold("next", _HOLD_MS)
        if label:
            super().scroll_to(label.removeprefix("^"))
