"""Runs a bench against the wall clock, with its USB cable on a loopback socket."""

import select
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from hmac import compare_digest
from threading import Event
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollbox.virtual.bench import Bench

_IDLE_STEP_S = 0.015
_TALKING_STEP_S = 0.002
# After the latest byte: the browser app keeps the port open, but is mostly quiet.
_TALK_LASTS_S = 0.05
# An engine slower than the real thing, or a computer back from sleep, lags and does not catch up.
_LONGEST_STEP_MS = 50
_CHUNK = 4096
_MOST_CALLERS = 16

PassTime = Callable[[float], None]
"""Is given the milliseconds that have gone by on the wall clock, and runs the bench."""


@contextmanager
def serve(
    bench: "Bench", turn: AbstractContextManager[object], password: bytes, pass_time: PassTime
) -> Iterator[str]:
    """A caller must send the `password` first, and gets nothing until it has.

    If the engine fails meanwhile, the port closes and the failure is raised on leaving.
    """
    stop = Event()
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        url = f"socket://127.0.0.1:{listener.getsockname()[1]}"
        running = thread.submit(_Port(bench, turn, listener, password).run, pass_time, stop)
        try:
            yield url
        finally:
            stop.set()
            running.result()


class _Port:
    """Like a serial port, it has one user at a time."""

    def __init__(
        self,
        bench: "Bench",
        turn: AbstractContextManager[object],
        listener: socket.socket,
        password: bytes,
    ) -> None:
        self._bench, self._turn, self._listener = bench, turn, listener
        self._password = password
        self._callers: dict[socket.socket, bytes] = {}  # with what each has sent of it
        self._user: socket.socket | None = None
        self._heard_at = 0.0

    def run(self, pass_time: PassTime, stop: Event) -> None:
        before = time.perf_counter()
        try:
            while not stop.is_set():
                sockets = [self._listener, *self._callers, *filter(None, [self._user])]
                talking = before - self._heard_at < _TALK_LASTS_S
                step = _TALKING_STEP_S if talking else _IDLE_STEP_S
                readable, _, _ = select.select(sockets, [], [], step)
                with self._turn:
                    if self._user in readable:
                        self._receive()
                    elif self._listener in readable:
                        self._accept()
                    elif knocking := self._callers.keys() & readable:
                        self._hear_password(knocking.pop())
                    now = time.perf_counter()
                    pass_time(min((now - before) * 1000, _LONGEST_STEP_MS))
                    before = now
                    self._send()
        finally:
            self._hang_up()
            for each in (self._listener, *self._callers):
                each.close()

    def _accept(self) -> None:
        caller, _ = self._listener.accept()
        caller.setblocking(False)
        caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if len(self._callers) == _MOST_CALLERS:  # silent ones must not keep the owner out
            oldest = next(iter(self._callers))
            del self._callers[oldest]
            oldest.close()
        self._judge(caller, b"")

    def _hear_password(self, caller: socket.socket) -> None:
        given = self._callers.pop(caller)
        if more := _read(caller, len(self._password) - len(given)):
            self._judge(caller, given + more)
        else:
            caller.close()

    def _judge(self, caller: socket.socket, given: bytes) -> None:
        if len(given) < len(self._password):
            self._callers[caller] = given
        elif compare_digest(given, self._password) and not self._user:
            self._user = caller
        else:
            caller.close()

    def _receive(self) -> None:
        assert self._user
        if data := _read(self._user, _CHUNK):
            self._bench.serial.write(data)
            self._heard_at = time.perf_counter()
        else:
            self._hang_up()

    def _send(self) -> None:
        output = self._bench.serial.from_device
        if not self._user:
            output.clear()
        elif output:
            try:
                del output[: self._user.send(output)]
            except BlockingIOError:
                pass
            except ConnectionError:
                self._hang_up()

    def _hang_up(self) -> None:
        if self._user:
            self._user.close()
        self._user = None


def _read(caller: socket.socket, most: int) -> bytes:
    """Nothing if it has hung up."""
    try:
        return caller.recv(most)
    except ConnectionError:
        return b""
