"""Tonight's tally, which must end by itself on a device that may have no clock."""

import pytest

from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_device.storage import Store

HOUR = 3600
PAIR = Setup(preset("drop-dead"), ["Ann", "Bob"], real_dice=True)


class Device:
    def __init__(self, has_clock):
        self.has_clock, self.now = has_clock, 1_800_000_000
        self.switch_off_for(0)

    def switch_off_for(self, seconds):
        self.now = self.on_at = self.now + seconds
        self.store = Store(
            "data",
            lambda: self.now if self.has_clock else None,
            uptime_ms=lambda: 1000 * (self.now - self.on_at),
        )

    def win(self, ann, bob):
        self.store.start(PAIR)
        self.store.play(moves.points(ann), moves.points(bob))


@pytest.mark.parametrize("has_clock", [False, True])
def test_six_hours_without_a_win_end_the_evening(has_clock):
    device = Device(has_clock)
    for _ in range(2):
        device.win(2, 1)
        device.now += 6 * HOUR
    assert device.store.tonight == [("Ann", 2)]
    device.now += 1
    assert device.store.tonight == []
    device.win(1, 2)
    device.switch_off_for(0)
    assert (device.store.tonight, device.store.totals.wins) == ([("Bob", 1)], {"Ann": 2, "Bob": 1})


@pytest.mark.parametrize(("hours", "tally"), [(1, [("Ann", 1)]), (7, [])])
def test_a_clock_tells_how_long_the_power_was_off(hours, tally):
    device = Device(has_clock=True)
    device.win(2, 1)
    device.switch_off_for(hours * HOUR)
    assert (device.store.tonight, device.store.evening_in_doubt) == (tally, False)


@pytest.mark.parametrize(("goes_on", "wins"), [(True, 2), (False, 1)])
def test_with_no_clock_the_table_says(goes_on, wins):
    device = Device(has_clock=False)
    device.win(2, 1)
    device.switch_off_for(HOUR)
    assert device.store.evening_in_doubt
    device.store.settle_evening(goes_on)
    assert not device.store.evening_in_doubt
    device.win(2, 1)
    assert device.store.tonight == [("Ann", wins)]


def test_last_nights_game_is_tonights_only_if_it_is_played_on():
    device = Device(has_clock=True)
    device.win(2, 1)
    device.switch_off_for(20 * HOUR)
    device.store.start(PAIR)
    device.store.reopen()
    device.switch_off_for(0)
    store = device.store
    store.rewrite([moves.points(2), moves.points(3)])
    assert (store.tonight, store.totals.wins) == ([], {"Bob": 1})
    store.rewrite([moves.points(2)])
    store.play(moves.points(4))
    assert store.tonight == [("Bob", 1)]
