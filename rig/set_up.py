"""A scripted user who needs 200 ms to react, and what they do to set a table up and keep score.

It runs in the bench's virtual time, so every run gives the same figures. The user reads the
screen, reacts before each press, and in a hold reacts again to what they were waiting for.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from rig.games import HABITS, played_out
from rollbox.device.diagnostics import Diagnostics
from rollbox.virtual.bench import Bench
from rollbox_core.game import Setup
from rollbox_core.games import new_game, preset

REACTION_MS = 200
TAP_MS, UP_MS = 100, 50
FOUR = ("Sophie", "Ann", "Bob", "Grandma")
_BUTTONS = ("roll", "next", "bank")
_MOST_TRIES = 50


class User:
    def __init__(self, bench: Bench, one_button: bool) -> None:
        self.bench, self.one_button = bench, one_button
        self.glance_ms = 10  # how often the screen is read during a hold
        self.start_counting()

    def start_counting(self) -> None:
        self.presses, self._began = 0, self.bench.now

    @property
    def seconds(self) -> float:
        return (self.bench.now - self._began) / 1000

    def rest(self, ms: int) -> None:
        """Let time pass that is not counted."""
        began = self.bench.now
        self.bench.screen()  # test mode ends if the host falls silent
        self.bench.wait(ms)
        self._began += self.bench.now - began

    def sees(self, start: str) -> bool:
        return any(line.startswith(start) for line in self.bench.screen())

    def press(self, button: str = "roll", until: str = "") -> None:
        """A tap, or a hold until a line of the screen starts with `until`."""
        self.presses += 1
        self.bench.wait(REACTION_MS)
        self.bench.press(button)
        deadline = self.bench.now + 20_000
        while until and not self.sees(until):
            if self.bench.now > deadline:
                raise AssertionError(f"{until!r} never came: {self.bench.screen()}")
            self.bench.wait(self.glance_ms)
        self.bench.wait(REACTION_MS if until else TAP_MS)
        self.bench.release(button)
        self.bench.wait(UP_MS)

    def choose(self, *labels: str) -> None:
        for label in labels:
            wanted = "Selected: " + label
            for _ in range(_MOST_TRIES):
                if not self.sees(wanted):
                    self.press("roll", wanted) if self.one_button else self.press("next")
            assert self.sees(wanted), self.bench.screen()
            self.press()

    def menu(self, *labels: str) -> None:
        self.press("roll", "Let go: Menu") if self.one_button else self.press("bank", "Menu")
        self.choose(*labels)

    def type(self, name: str) -> None:
        for typed in range(1, len(name) + 1):
            for _ in range(_MOST_TRIES):
                if self.sees(name[:typed] + "_"):
                    break
                rows = [line.split()[1:] for line in self.bench.screen()[1:4]]
                row = next(n for n, keys in enumerate(rows) if name[typed - 1] in keys)
                if row and self.one_button:
                    self.press("roll", "Let go: " + rows[row][0])
                else:
                    self.press(_BUTTONS[row])
        assert self.sees(name + "_"), self.bench.screen()
        self.press("roll", "Let go: Done") if self.one_button else self.press("bank", "Selected")

    def enter(self, points: int) -> None:
        """A turn of 5000 on the pad, largest amounts first. 0 is garbage."""
        on_pad = 0
        for step in (500, 50) if self.one_button else (1000, 500, 100, 50):
            for _ in range((points - on_pad) // step):
                on_pad += step
                until = {1000: f"+{on_pad}", 500: "Let go: +500"}.get(step, "")
                self.press("next" if step in (100, 1000) else "roll", until)
        if self.one_button:
            self.press("roll", f"Let go: Bank {points}" if points else "Let go: Garbage")
        else:
            self.press("bank")


def first_throw_of_5000_for_four(user: User) -> None:
    user.menu("Play 5000", "4 players")
    user.bench.wait(400)  # a tap straight after a list closes is taken for a slip
    user.press()
    assert user.sees("Rolling"), user.bench.screen()


def typing_sophie(user: User) -> None:
    user.menu("Players", "Add a name")
    user.start_counting()
    user.type("Sophie")


def seating_four_new_names(user: User) -> None:
    user.menu("Players")
    for name in FOUR:
        user.choose("Add a name")
        user.type(name)
    user.choose("Done") if user.one_button else user.press("bank")


def switching_there_and_back(user: User) -> None:
    first_throw_of_5000_for_four(user)
    user.bench.wait(3000)
    user.start_counting()
    user.menu("Play Drop Dead", "4 players")
    user.menu("Play 5000")


def hurrying_three_computers(user: User) -> None:
    user.menu("New game", "Game", "Players", "Clear the seats")
    user.choose("Cautious computer", "Reckless computer", "Expert computer", "Add a guest")
    user.choose("Done", "Start")
    user.bench.wait(400)
    user.start_counting()
    for _ in range(_MOST_TRIES):
        if user.sees("Tap: throw"):
            break
        user.press()
        patience_ends = user.bench.now + 2000
        while user.bench.now < patience_ends and not user.sees("Tap: throw"):
            user.bench.wait(50)
    assert all(map(user.sees, ("Cautious", "Reckless", "Expert"))), user.bench.screen()


def simulated_turns(count: int) -> list[int]:
    """What the turns of a family's games of classic 5000 come to. 0 is garbage."""
    random, setup = Random(1), Setup(preset("classic"), list(HABITS)[:4])
    turns: list[int] = []
    while len(turns) < count:
        game = new_game(setup)
        for move in played_out(setup, random):
            turn = game.turn
            game.play(move)
            if game.last_turn is turn:
                turns.append(turn.banked())
    return turns[:count]


def _keep_score(user: User, rules: str) -> None:
    """Of a game that the turns cannot end, and in which any of them can be banked."""
    endless = preset(rules).changed({"target": 1_000_000, "opening": 0}, "endless")
    user.bench.client.request("test.begin", within=10)
    Diagnostics(user.bench.client).start_game(Setup(endless, FOUR, real_dice=True), ())
    user.start_counting()
    user.rest(1000)


def entering_turns(user: User, count: int = 1000) -> None:
    _keep_score(user, "classic")
    user.glance_ms = 50
    turns = simulated_turns(count)
    for points in turns:
        user.enter(points)
        user.rest(600)  # the next player throws
    up_next = next(line for line in user.bench.screen() if line != "TEST")
    assert up_next.endswith(f" {sum(turns[count % 4 :: 4])}"), up_next


def garbage_with_a_star(user: User) -> None:
    _keep_score(user, "ten-thousand")
    user.press("roll", "Let go: Garbage + s")


def looking_up_three_4s(user: User) -> None:
    _keep_score(user, "classic")
    user.press("roll", "Let go: Scoring")
    assert user.sees("1s  1000  4s  400"), user.bench.screen()


def measure(task: Callable[[User], None], one_button: bool) -> tuple[int, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Bench("cpython", flash=Path(folder), seed=1) as bench,
    ):
        bench.power_on()
        user = User(bench, one_button)
        task(user)
        return user.presses, user.seconds
