"""The host's end of the USB protocol: a request, its reply, and retries."""

import math
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from rollbox.base.errors import RollboxError
from rollbox_core import wire

Reply = dict[str, Any]

# Time is counted in reads and never taken from a clock, so a stream may run on virtual time.
READ_SECONDS = 0.05
# Enough for a stale reply, the right one, and the request echoed.
_MOST_BYTES_PER_ATTEMPT = 3 * wire.MAX_REPLY


class Stream(Protocol):
    """The part of pyserial that is used. A read that comes back short has waited `timeout`."""

    timeout: float | None

    @property
    def in_waiting(self) -> int: ...
    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def close(self) -> None: ...


class LinkLost(RollboxError):
    """The cable was pulled, or the device stopped answering."""


class NoAnswer(LinkLost):
    """The port is open, but no reply came."""

    def __init__(self) -> None:
        super().__init__("the device does not answer. Unplug it, plug it in and try again.")


class DeviceError(RollboxError):
    """The device answered no. `code` is "refused", "unknown" or "failed"."""

    def __init__(self, code: str, message: str) -> None:
        message = " ".join(message.split())
        if code == "failed":
            message += ". This is a fault on the device: try again."
        super().__init__(message, to_type="See `rollbox crashes`." if code == "failed" else "")
        self.code = code


def timeout_scale() -> float:
    """How much longer than usual to wait: an emulated chip is slower than a real one."""
    text = os.environ.get("ROLLBOX_TIMEOUT_SCALE") or "1"
    try:
        scale = float(text)
    except ValueError:
        scale = math.nan
    if not 0 < scale < math.inf:
        raise RollboxError(f"ROLLBOX_TIMEOUT_SCALE is {text!r}. Set it to a positive number.")
    return scale


class Transport:
    def __init__(self, stream: Stream, attempts: int = 3) -> None:
        self.stream = stream
        self._attempts = attempts
        self._read_seconds = READ_SECONDS * timeout_scale()
        self._reader = wire.Reader(wire.REPLY, wire.MAX_REPLY)
        # Random, since the device may still hold output that was meant for an earlier run. It tells
        # one host from another by the first half of an id.
        self._host, self._serial = secrets.randbits(16), secrets.randbits(16)

    def request(self, command: str, /, *, within: float = 2.0, **arguments: Any) -> Reply:
        """Send a request, again if `within` seconds bring no reply. `data` carries bytes."""
        request_id, line = self._frame(command, arguments)
        with _failure_as_link_lost():
            for _ in range(self._attempts):
                self.stream.write(line)
                reply = self.await_reply(request_id, within)
                if reply is not None:
                    return _unless_refused(reply)
        raise NoAnswer

    def request_until(
        self, give_up: Callable[[], bool], command: str, /, *, within: float, **arguments: Any
    ) -> Reply | None:
        """Send a slow request once. None if `give_up` says so first: the next one abandons it."""
        request_id, line = self._frame(command, arguments)
        with _failure_as_link_lost():
            self.stream.write(line)
            for _ in range(math.ceil(within / READ_SECONDS)):
                reply = self.await_reply(request_id, READ_SECONDS)
                if reply is not None:
                    return _unless_refused(reply)
                if give_up():
                    return None
        raise NoAnswer

    def pause(self, seconds: float) -> None:
        """Let time pass on the device, be it real or virtual."""
        with _failure_as_link_lost():
            self.await_reply(b"", seconds)

    def _frame(self, command: str, arguments: dict[str, Any]) -> tuple[bytes, bytes]:
        """A new id, and the line to send."""
        self._serial = (self._serial + 1) % 2**16
        request_id = b"%04x%04x" % (self._host, self._serial)
        line = wire.encode(wire.REQUEST, request_id, {"command": command, **arguments})
        if len(line) > wire.MAX_REQUEST:
            raise RollboxError(
                f"that is too much to send to the device: the limit is {wire.MAX_REQUEST} bytes."
            )
        return request_id, line

    def await_reply(self, request_id: bytes, seconds: float) -> Reply | None:
        """Read until the reply with this id comes, or for `seconds` at most."""
        if self.stream.timeout != self._read_seconds:
            self.stream.timeout = self._read_seconds
        reads_left = math.ceil(seconds / READ_SECONDS)
        bytes_left = _MOST_BYTES_PER_ATTEMPT
        while reads_left > 0 and bytes_left > 0:
            wanted = max(wire.PIECE, self.stream.in_waiting)
            chunk = self.stream.read(wanted)
            for frame in self._reader.feed(chunk):
                decoded = wire.decode(frame)
                if decoded and decoded[0] == request_id:
                    return decoded[1]
            bytes_left -= len(chunk)
            # Only a reply that keeps flowing is free, or a chatty stranger could hold us for ever.
            if len(chunk) < wanted or not self._reader.partial:
                reads_left -= 1
        return None


def _unless_refused(reply: Reply) -> Reply:
    if "error" in reply:
        raise DeviceError(str(reply["error"]), str(reply.get("message", "")))
    return reply


@contextmanager
def _failure_as_link_lost() -> Iterator[None]:
    try:
        yield
    except OSError as error:  # pyserial's exceptions are among these
        raise LinkLost(
            "the connection to the device was lost. Check the cable and try again."
        ) from error
