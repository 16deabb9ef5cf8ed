"""Computers whose clocks are wrong, and a board that they set."""

from itertools import count

import pytest

from rollbox.scorebook.intake.files import Options, Source, take_files
from rollbox.scorebook.store import Scorebook
from rollbox.sync import sync
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from tests.support.boards import CablelessBoard
from tests.support.games import DAY

YEAR = 365 * DAY


class House:
    """A day passes before each game and each sync."""

    def __init__(self, folder, monkeypatch, computer):
        self.now, self.error, self.computer = 1_800_000_000, 0, computer
        monkeypatch.setattr("time.time", lambda: self.now + self.error)
        self.board, self.ended, self.scores = CablelessBoard(str(folder / "b"), self), {}, count(1)
        self.board.power_cut()

    def play(self):
        self.now += DAY
        self.ended[score := next(self.scores)] = self.now
        self.board.store.start(Setup(preset("drop-dead"), ["Ann"], real_dice=True))
        self.board.store.play(moves.points(score))

    def switch_off(self, clock_module):
        error = self.board.clock_error
        self.board.power_cut()
        self.board.clock_error = error if clock_module else None

    def sync(self, name, error=0):
        self.computer(name)
        self.now, self.error = self.now + DAY, error
        with Scorebook.open() as book:
            return " ".join(sync(self.board, book, lambda done, total: None).warnings())

    def dates(self):
        """Of each game, in the order played: its date is right, or wrong, or it has none."""
        with Scorebook.open() as book:
            datings = {game.seats[0].total: game.dating for game in book.games()}
        return [
            ("right" if d.by else "none") if d.earliest <= self.ended[n] <= d.latest else "wrong"
            for n, d in sorted(datings.items())
        ]


@pytest.fixture
def house(tmp_path, monkeypatch, computer):
    return House(tmp_path, monkeypatch, computer)


def test_a_clock_that_has_gone_back_is_not_passed_on(house):
    house.sync("a")
    house.play()
    house.sync("a")
    for _ in range(2):
        assert "clock has gone back" in house.sync("a", -YEAR)
    house.play()
    house.switch_off(clock_module=False)
    assert house.sync("b") == ""
    assert house.dates() == ["right", "right"]


@pytest.mark.parametrize("evidence", ["an earlier sync", "an earlier game", "the clock module"])
def test_a_time_that_another_computer_gave_the_board_wrongly_is_not_believed(house, evidence):
    if evidence != "the clock module":
        house.sync("b" if evidence == "an earlier sync" else "c")
    if evidence == "an earlier game":
        house.play()
    house.sync("a", -YEAR)
    house.play()
    house.switch_off(clock_module=evidence == "the clock module")
    said = house.sync("b")
    assert house.dates() == ["right"] * (evidence == "an earlier game") + ["none"]
    assert ("clock was 365 days behind" in said) == (evidence == "the clock module")


def test_the_boards_times_stand_once_the_computer_that_doubted_them_proves_wrong(house):
    house.sync("a")
    house.play()
    house.switch_off(clock_module=True)
    assert "365 days behind this computer's" in house.sync("a", YEAR)
    house.sync("a")
    assert house.dates() == ["right"]


def test_a_first_sync_under_a_fast_clock_is_told_of_and_then_found_out(house):
    house.play()
    house.sync("a", YEAR)
    assert "Games dated after today: 1." in house.sync("a")
    assert "after today" not in house.sync("a")
    house.play()
    assert house.sync("a") == ""
    assert house.dates() == ["none", "right"]


def test_a_slow_clock_that_outlasts_the_right_one_moves_nothing_for_good(house):
    house.play()
    for error in (0, -YEAR, -YEAR, -YEAR, 0):
        house.sync("a", error)
    assert house.dates() == ["right"]


def test_dates_in_the_future_that_came_from_another_computer_are_told_of(house):
    house.play()
    house.sync("old", YEAR)
    old, house.error = house.computer("old"), 0
    house.computer("new")
    with Scorebook.open() as book, book.changing():
        take_files(book, [Source.at(old)], Options())
    assert "Games dated after today: 1." in house.sync("new")
