import ast
import base64
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbox_core import wire

ID = b"0000002a"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
messages = st.fixed_dictionaries(
    {"command": st.text(max_size=20)},
    optional={"data": st.binary(max_size=200), "names": st.lists(st.text(max_size=12), max_size=4)},
)


def requests_in(*chunks):
    reader = wire.Reader(wire.REQUEST, wire.MAX_REQUEST)
    return [
        found for chunk in chunks for frame in reader.feed(chunk) if (found := wire.decode(frame))
    ]


def test_the_documented_frame():
    line = b"#?0000002a eyJjb21tYW5kIjogImhlbGxvIn0= 8b286599"
    assert line in (Path(__file__).parents[2] / "docs" / "internals" / "protocol.md").read_bytes()
    assert int(line[-8:], 16) == zlib.crc32(line[:-8])
    assert wire.encode(wire.REQUEST, ID, {"command": "hello"}) == line.ljust(95) + b"\n"
    assert requests_in(line + b"\r\n") == [(ID, {"command": "hello"})]


@seeded
@given(messages, st.binary(max_size=100), st.integers(0, 400))
def test_a_frame_is_found_after_any_garbage_however_it_is_split(message, garbage, split):
    stream = garbage + wire.encode(wire.REQUEST, ID, message)
    assert requests_in(stream[:split], stream[split:]) == [(ID, message)]


@seeded
@given(messages)
def test_a_frame_is_a_printable_comment_in_an_odd_number_of_pieces(message):
    line = wire.encode(wire.REQUEST, ID, message)
    assert all(0x20 <= byte < 0x7F for byte in line[:-1])
    assert ast.parse(line).body == []
    assert len(line) % 64 == wire.PIECE


def test_no_flipped_bit_or_lost_byte_changes_a_message():
    message = {"command": "config.set", "changes": {"brightness": 3}, "data": b"\x03\x04\n"}
    line = wire.encode(wire.REQUEST, ID, message)
    for at in range(len(line.rstrip())):
        assert requests_in(line[:at] + line[at + 1 :]) == []
        for bit in range(8):
            assert requests_in(line[:at] + bytes([line[at] ^ 1 << bit]) + line[at + 1 :]) == []


def test_frames_of_the_other_direction_are_ignored():
    assert requests_in(wire.encode(wire.REPLY, ID, {"command": "hello"})) == []


@pytest.mark.parametrize(
    "body", [b"", b"[1]", b'{"a": ', b"\xff{}", b"[" * 1400, b'{"data": "text"}', b"7"]
)
def test_a_good_checksum_does_not_excuse_a_bad_body(body):
    text = b"#?" + ID + b" " + base64.b64encode(body) + b" "
    assert requests_in(text + b"%08x\n" % zlib.crc32(text)) == []


def test_an_endless_line_takes_bounded_memory_and_costs_no_later_frame():
    reader = wire.Reader(wire.REQUEST, wire.MAX_REQUEST)
    reader.feed(wire.REQUEST)
    for _ in range(100):
        assert reader.feed(b"A" * 192) == []
        assert len(reader.partial) < wire.MAX_REQUEST
    assert len(reader.feed(wire.encode(wire.REQUEST, ID, {}))) == 1


def test_the_most_data_fits_a_line_with_room_for_its_fields():
    fields = {"command": "replace.write", "part": "p" * 64, "offset": 2**32}
    request = wire.encode(wire.REQUEST, ID, {**fields, "data": bytes(wire.REQUEST_DATA)})
    assert len(request) <= wire.MAX_REQUEST
    assert len(wire.encode(wire.REPLY, ID, {"data": bytes(wire.REPLY_DATA)})) <= wire.MAX_REPLY
