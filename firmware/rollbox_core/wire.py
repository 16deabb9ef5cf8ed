"""Frames on the USB cable, both ways. docs/internals/protocol.md describes the format.

A frame is one line of printable ASCII that starts with "#", so a REPL takes it for a comment and
it can never hold Ctrl-C or Ctrl-D. No other byte of it is "#", so a reader finds the next frame
whatever came before.
"""

import binascii
import json

from rollbox_core import const

if False:  # types only
    from collections.abc import Callable
    from typing import Any

    Message = dict[str, Any]

# Host and device must have the same. It rises when either needs what an older other lacks.
API_LEVEL = 2

REQUEST = b"#?"
REPLY = b"#!"

# The longest lines, and how much `data` goes in one. The Pico's heap is never compacted, so a
# buffer over 1 KB can fail to fit while plenty is free.
MAX_REQUEST = 2048
MAX_REPLY = 8192
REQUEST_DATA = 512
REPLY_DATA = 512

# The device writes in pieces of this size: the only way found for a write never to block.
PIECE = 32

_DIGITS = const(8)  # of the request id and of the checksum, both in hexadecimal
_BODY_START = len(REQUEST) + _DIGITS + 1


def encode(marker: bytes, request_id: bytes, message: "Message") -> bytes:
    """The line for a message of JSON values. Its `data`, if it has any, is bytes."""
    fields = dict(message)
    data = fields.pop("data", None)
    body = _to_json(fields).encode()
    if data is not None:
        body = body + b"\n" + data
    # Each stage lets go of the last, so that only two copies are in the heap at once.
    body = binascii.b2a_base64(body)
    body = body[:-1]
    line = b"".join((marker, request_id, b" ", body, b" "))
    del body
    # An odd number of whole pieces: transfers of exactly 64 x n bytes have been known to stall.
    padding = (PIECE - len(line) - _DIGITS - 1) % (2 * PIECE)
    return b"".join((line, _checksum(line), b" " * padding, b"\n"))


def decode(frame: bytes) -> "tuple[bytes, Message] | None":
    """The request id and the message of a frame from a Reader, or None if it is damaged."""
    # The checksum comes first because MicroPython's json.loads accepts broken JSON.
    if frame[-_DIGITS:] != _checksum(frame[:-_DIGITS]):
        return None
    try:
        body = binascii.a2b_base64(frame[_BODY_START : -_DIGITS - 1])
        end = body.find(b"\n")
        message = json.loads((body if end < 0 else body[:end]).decode())
    except (ValueError, RuntimeError):  # RuntimeError: nested too deep
        return None
    if not isinstance(message, dict) or "data" in message:
        return None
    if end >= 0:
        message["data"] = body[end + 1 :]
    return frame[len(REQUEST) : _BODY_START - 1], message


class Reader:
    """Picks the frames of one direction out of a stream of anything, in bounded memory."""

    def __init__(self, marker: bytes, limit: int) -> None:
        self._marker = marker
        self._limit = limit
        self.partial = b""  # the frame whose end has yet to come

    def feed(self, chunk: bytes) -> list[bytes]:
        """The frames that this chunk completes."""
        lines = chunk.split(b"\n")
        lines[0], self.partial = self.partial + lines[0], b""
        self.partial = self._last_frame(lines.pop())
        frames = [self._last_frame(line).rstrip() for line in lines if line]
        return [frame for frame in frames if len(frame) > _BODY_START + _DIGITS]

    def _last_frame(self, line: bytes) -> bytes:
        start = line.rfind(b"#")
        if start < 0 or len(line) - start >= self._limit:
            return b""
        if not self._marker.startswith(line[start : start + 2]):  # a lone "#" may yet become it
            return b""
        return line[start:] if start else line  # even a whole slice is a copy on MicroPython


def _checksum(text: bytes) -> bytes:
    return ("%08x" % binascii.crc32(text)).encode()


def _to_json(fields: "Message") -> str:
    """JSON with names left as UTF-8: MicroPython cannot read an escaped surrogate pair."""
    dumps: Callable[..., str] = json.dumps
    try:
        return dumps(fields, ensure_ascii=False)
    except TypeError:  # MicroPython has no such option, and never escapes them
        return dumps(fields)
