"""The client against a scripted far end. tests/device/link has it against the firmware."""

import random

import pytest
import serial

from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.device.transport import DeviceError, LinkLost, NoAnswer
from rollbox_core import wire


class FarEnd:
    """A stream whose input is `respond(request_id, line)` for each line written, then `idle`."""

    timeout = None

    def __init__(self, respond, idle=b""):
        self.respond, self.idle = respond, idle
        self.written, self.waiting, self.seconds = [], b"", 0

    @property
    def in_waiting(self):
        return len(self.waiting)

    def write(self, line):
        self.written.append(line)
        self.waiting += self.respond(line[2:10], line)

    def read(self, size):
        if len(self.waiting) < size:
            self.seconds += self.timeout
            self.waiting += self.idle
        data, self.waiting = self.waiting[:size], self.waiting[size:]
        return data


def reply(request_id, **message):
    return wire.encode(wire.REPLY, request_id, message)


def test_stale_replies_and_its_own_echo_are_passed_over():
    def respond(request_id, line):
        return reply(b"0" * 8, n=1)[40:] + reply(b"0" * 8, n=2) + line + reply(request_id, n=3)

    assert Client(FarEnd(respond)).request("hello") == {"n": 3}


def test_a_damaged_reply_is_asked_for_again_with_the_very_same_line():
    def respond(request_id, line):
        good = reply(request_id, n=1)
        return good if len(far.written) == 2 else good[:15] + good[16:]

    far = FarEnd(respond)
    assert Client(far).request("hello") == {"n": 1}
    assert far.written[0] == far.written[1]


def test_the_same_request_made_twice_has_two_ids():
    far = FarEnd(lambda request_id, line: reply(request_id))
    client = Client(far)
    client.request("hello")
    client.request("hello")
    assert far.written[0] != far.written[1]


@pytest.mark.parametrize("idle", [b"", b"x", b"temperature: 21.5 C, all is well here\r\n", b"#!A"])
def test_silence_or_chatter_ends_in_a_timeout(idle):
    far = FarEnd(lambda *_: b"", idle)
    with pytest.raises(NoAnswer):
        Client(far).request("hello")
    assert len(far.written) == 3
    assert 4 < far.seconds < 6.2  # 6 s of silence; a read full of chatter may return sooner


def test_endless_replies_to_somebody_else_end_too():
    with pytest.raises(NoAnswer):
        Client(FarEnd(lambda *_: b"", idle=b"#!" * 64)).request("hello")


def test_timeouts_scale(monkeypatch):
    monkeypatch.setenv("ROLLBOX_TIMEOUT_SCALE", "10")
    far = FarEnd(lambda *_: b"")
    with pytest.raises(NoAnswer):
        Client(far, attempts=1).request("hello", within=1)
    assert far.seconds == pytest.approx(10)


@pytest.mark.parametrize("text", ["fast", "0", "-1", "inf", "nan"])
def test_a_senseless_scale_is_refused(monkeypatch, text):
    monkeypatch.setenv("ROLLBOX_TIMEOUT_SCALE", text)
    with pytest.raises(RollboxError, match="positive number"):
        Client(FarEnd(None))


def test_a_pulled_cable_is_one_clear_error():
    def respond(*_):
        raise serial.SerialException("write failed")

    with pytest.raises(LinkLost, match="Check the cable"):
        Client(FarEnd(respond)).request("hello")


def test_a_fault_on_the_device_is_one_line_and_only_a_terminal_is_told_what_to_type():
    far = FarEnd(lambda request_id, line: reply(request_id, error="failed", message="it\nbroke"))
    with pytest.raises(DeviceError, match=r"^it broke\. This is a fault .* again\.$") as raised:
        Client(far).request("hello")
    assert raised.value.for_terminal().endswith("again. See `rollbox crashes`.")


def test_an_oversized_request_is_never_sent():
    far = FarEnd(None)
    with pytest.raises(RollboxError, match="limit is 2048 bytes"):
        Client(far).request("test.echo", data=bytes(2000))
    assert far.written == []


def test_fuzzed_input_gives_the_true_reply_or_none():
    chance = random.Random(4)

    def mangle(request_id, line):
        stream = bytearray(line + reply(request_id, n=7, data=b"\x03" * 50))
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(stream))
            junk = chance.choice([chance.randbytes(chance.randrange(9)), b"#!", b"\n", b"#"])
            stream[at : at + chance.randrange(3)] = junk
        return bytes(stream)

    client, outcomes = Client(FarEnd(mangle), attempts=1), []
    for _ in range(1000):
        try:
            assert client.request("hello", within=0.2) == {"n": 7, "data": b"\x03" * 50}
            outcomes.append(True)
        except NoAnswer:
            outcomes.append(False)
    assert 200 < sum(outcomes) < 800
