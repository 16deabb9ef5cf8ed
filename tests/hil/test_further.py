"""What would take `rollbox selftest` too long."""

from itertools import combinations_with_replacement, pairwise
from random import Random

import pytest

from rollbox.audit.dice import judge_faces
from rollbox.audit.noise import judge_noise
from rollbox.audit.verdict import Verdict
from rollbox.device.client import Client
from rollbox.device.testmode import test_mode
from rollbox.device.transport import DeviceError
from rollbox.selftest import parity
from rollbox.selftest.games import drop_dead, five_thousand, trials_by_game
from rollbox.selftest.play import play
from rollbox_core import wire
from rollbox_core.game import Setup
from rollbox_core.games import preset


def test_every_full_throw_of_every_set_of_rules_scores_as_on_the_host(target):
    for rules in five_thousand.TRIALS.rule_sets:
        throws = list(combinations_with_replacement(range(1, 7), rules["dice"]))
        five_thousand.compare_keeps(target.device, rules, throws)


def test_random_games_end_as_on_the_host(target):
    for trials in trials_by_game().values():
        for rules in trials.rule_sets:
            for seed in range(100, 103):
                parity.compare_game(target.device, trials, rules, seed)


def test_every_message_size_through_two_usb_packets_and_the_largest_need_no_retry(target):
    client = Client(target.client.stream, attempts=1)
    for size in (*range(129), wire.REQUEST_DATA):
        data = Random(size).randbytes(size)
        assert client.request("test.echo", data=data)["data"] == data


def test_a_line_beyond_the_limit_is_dropped_and_the_next_request_answered(target):
    target.client.stream.write(wire.REQUEST + b"A" * 2 * wire.MAX_REQUEST + b"\n")
    assert target.client.hello().api == wire.API_LEVEL


def test_the_noise_and_the_dice_pass_an_audit(target):
    assert judge_noise(target.device.raw_noise(2**15)).verdict is Verdict.HEALTHY
    assert judge_faces(target.device.throw_test_dice(1200)).verdict is Verdict.HEALTHY


def test_the_first_throws_after_a_reset_are_not_those_after_the_last(target):
    def first_throws():
        with test_mode(target.client) as session:
            target.reset(session)
        screens = []
        for _ in range(2):  # of six dice each: the same twelve come once in two billion runs
            with test_mode(target.client) as session:
                target.device.start_game(Setup(preset("farkle"), ["A"]))
                session.tap("roll")
                screens.append(session.wait_for("Dice: "))
        return screens

    assert first_throws() != first_throws()


def test_games_leave_nothing_behind_on_the_heap(target):
    def used_after_a_game():
        play(drop_dead.TRIALS.scripts, target)
        return target.device.heap().used

    used = [used_after_a_game()]
    if not used[0]:
        pytest.skip("CPython has no fixed heap")
    used += [used_after_a_game() for _ in range(3)]
    # MicroPython's own tables grow in a step now and then. A leak grows with every game.
    assert min(after - before for before, after in pairwise(used)) <= 0


def test_test_mode_shows_its_badge_and_a_reset_ends_it(target):
    assert "TEST" not in target.client.screen()
    with test_mode(target.client) as session:
        assert "TEST" in session.screen()
        target.reset(session)
    assert not target.client.hello().testing
    assert "TEST" not in target.client.screen()
    with test_mode(target.client):
        pass  # leaving it clears the scratch files


def test_presses_dice_and_writes_are_refused_outside_test_mode(target):
    for command, arguments in {
        "test.button": {"button": "roll", "down": True},
        "test.dice": {"data": b"\x01"},
        "selftest.start": {"data": b""},
        "selftest.write": {"data": b"x"},
        "selftest.card": {"lines": ["x"]},
    }.items():
        with pytest.raises(DeviceError, match="not in test mode"):
            target.client.request(command, **arguments)
