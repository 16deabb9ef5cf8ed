"""The app's one connection to a device, kept by a thread of its own.

The thread finds the device, follows its game and syncs it. It stands aside whenever a page, a job
or another command needs the port.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from threading import Event, Lock, Thread

from rollbox.app.games import scoreboard_of
from rollbox.app.live import News
from rollbox.app.status import TRIED_ONLY_A_FEW_TIMES, State, Status
from rollbox.app.syncing import Syncer
from rollbox.app.virtual import VirtualDevice
from rollbox.base.errors import RollboxError
from rollbox.device import discovery
from rollbox.device.client import Client
from rollbox.device.connect import connect_to_real_data
from rollbox.device.discovery import SIM, Unavailable
from rollbox.device.mirror import Mirror
from rollbox.device.sharing import Loan
from rollbox.device.transport import LinkLost
from rollbox.device.watch import TRIES

_LOOK_SECONDS = 1.0  # between looks at what is plugged in, and between tries to connect
_WATCH_SECONDS = 5.0  # so also how long a device can hang unnoticed
_WORDS_SECONDS = 0.15


class NotConnected(RollboxError):
    """The device that was meant cannot be had just now."""


class AnotherDevice(NotConnected):
    def __init__(self) -> None:
        super().__init__("another Rollbox is connected now. Check, and send it again.")


class Connection:
    """A board that is plugged in takes over from the virtual device. Unplugging it never switches
    back by itself, or what was meant for the board would go elsewhere."""

    def __init__(
        self, port: str | None, virtual: VirtualDevice, news: News, syncer: Syncer
    ) -> None:
        self._fixed_port, self._virtual, self._news = port, virtual, news
        self.syncer = syncer
        self._loan = Loan()
        self._turn = Lock()  # whoever holds it may use the port, and all of the fields below
        self._queue: list[object] = []  # one for each page that waits for its turn
        self._wake, self._stopping = Event(), Event()
        self._open = ExitStack()
        self._client: Client | None = None
        self._mirror = Mirror()
        self._failures = 0
        self._has_answered = False  # the board on this port, since it was plugged in
        self._looked_at = self._read_at = 0.0
        self._frame_read = -1
        self._thread = Thread(target=self._run, daemon=True)
        boards = self._boards()
        self.status = Status(port or next(iter(boards), SIM), boards=boards)
        self._report(self.status)

    def start(self) -> None:
        self._switch_to(self.status.port)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake.set()
        self._thread.join(_WATCH_SECONDS)
        self._virtual.switch_off()

    # For pages and jobs

    def choose(self, port: str) -> None:
        """Use this device from now on, or try it again."""
        if port not in (SIM, self.status.port, *self.status.boards):
            raise RollboxError("that Rollbox is no longer plugged in.")
        with self._own_turn():
            self._switch_to(port)

    @contextmanager
    def client(self, device: str | None = None, patience: float = 10) -> Iterator[Client]:
        """The connection, for this thread alone. `device` is the id that the user had in mind."""
        with self._own_turn(patience):
            if not self._client and self.status.state is State.CONNECTING:
                self._connect()
            hello = self.status.hello
            if not (self._client and hello):
                raise NotConnected("no Rollbox is connected just now, so nothing has changed.")
            if device not in (None, hello.id):
                raise AnotherDevice
            try:
                yield self._client
            except LinkLost:
                self._disconnect(State.CONNECTING)
                raise

    def sync(self, client: Client) -> None:
        """Copy its games to the scorebook now. A page is told of any failure."""
        self.syncer.make_due()
        self.syncer.sync_if_due(client)

    def read_words(self, client: Client) -> None:
        """Keep screen readers up with the virtual panel. A job that waits at it must call this."""
        if self._words_are_due():
            self._frame_read, self._read_at = self._virtual.frames, time.monotonic()
            self._news.publish("words", client.screen())

    @contextmanager
    def port_closed(self) -> Iterator[None]:
        """For the installer, which opens the port itself."""
        with self._own_turn():
            self._disconnect(State.INSTALLING)
            if not self._loan.take():
                raise RollboxError("another rollbox command is using the device. Let it end first.")
            try:
                yield
            finally:
                self._switch_to(self.status.port)

    @contextmanager
    def _own_turn(self, patience: float = 10) -> Iterator[None]:
        self._queue.append(None)
        taken = self._turn.acquire(timeout=patience)
        self._queue.pop()
        if not taken:
            raise NotConnected("the Rollbox is busy with another job. Try again in a moment.")
        try:
            yield
        finally:
            self._turn.release()
            self._wake.set()

    # The thread

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._wake.clear()
            if not self._queue:
                with self._turn:
                    self._step()
            if self._queue or not self._client:
                self._rest()
        with self._turn:
            self._disconnect(State.OFF)

    def _rest(self) -> None:
        self._wake.wait(_LOOK_SECONDS / 5 if self.status.state is State.LENT else _LOOK_SECONDS)

    def _step(self) -> None:
        try:
            self._notice_boards()
            if self._loan.wanted():
                self._disconnect(State.LENT)
            elif self._client:
                self._follow(self._client)
            else:
                self._connect()
        except LinkLost:
            self._disconnect(State.CONNECTING)
            self._wake.set()
        except (RollboxError, OSError) as error:
            self._disconnect(State.UNREACHABLE, str(error))
        except Exception:  # without this thread, every page would go stale in silence
            logging.exception("The connection failed.")
            self._disconnect(State.UNREACHABLE, "a fault in the app. Its own window says more.")

    def _boards(self) -> tuple[str, ...]:
        if self._fixed_port:
            return () if self._fixed_port == SIM else (self._fixed_port,)
        return tuple(found.name for found in discovery.pico_ports())

    def _notice_boards(self) -> None:
        if time.monotonic() - self._looked_at < _LOOK_SECONDS:
            return
        self._looked_at = time.monotonic()
        before, boards = self.status.boards, self._boards()
        self._report(replace(self.status, boards=boards))
        self._has_answered &= self.status.virtual or self.status.port in boards
        arrived = [port for port in boards if port not in before]
        if arrived and self.status.port not in set(before) & set(boards):
            self._switch_to(arrived[0])

    def _switch_to(self, port: str) -> None:
        self._failures = 0
        self._has_answered &= port == self.status.port
        self.status = replace(self.status, port=port)
        self._disconnect(State.CONNECTING)
        (self._virtual.switch_on if port == SIM else self._virtual.switch_off)()

    def _connect(self) -> None:
        status = self.status
        if status.virtual and not self._virtual.on:
            self._disconnect(State.OFF, self._virtual.problem)
        elif not (status.virtual or status.port in status.boards):
            self._disconnect(State.UNPLUGGED)
        elif self._failures >= TRIES and status.state in TRIED_ONLY_A_FEW_TIMES:
            pass
        elif not self._loan.take():
            self._disconnect(State.LENT)
        else:
            self._shake_hands()

    def _shake_hands(self) -> None:
        try:
            client = self._open.enter_context(connect_to_real_data(self.status.port))
            hello = client.hello()
        except Unavailable as error:
            state = State.of(error, self._has_answered)
            self._failures += state in TRIED_ONLY_A_FEW_TIMES
            self._disconnect(state, str(error))
            return
        if self.status.virtual and not self._virtual.on:  # just now, so `sim` has started its own
            self._disconnect(State.OFF)
            return
        self._client, self._mirror, self._failures, self._frame_read = client, Mirror(), 0, -1
        self._has_answered = True
        self.syncer.make_due()
        ready = replace(self.status, state=State.READY, problem=None, hello=hello, last_id=hello.id)
        self._report(replace(ready, handshakes=ready.handshakes + 1))

    def _disconnect(self, state: State, problem: str | None = None) -> None:
        with suppress(OSError):
            self._open.close()
        self._client = None
        self._loan.give_back()
        self._report(replace(self.status, state=state, problem=problem, hello=None))
        self._news.publish("scoreboard", None)
        self._news.publish("words", [])

    def _report(self, status: Status) -> None:
        self.status = status
        self._news.publish("status", status)

    def _follow(self, client: Client) -> None:
        self.read_words(client)
        self.syncer.sync_if_due(client)
        mirror = self._mirror
        if game := mirror.next_change(client, _WATCH_SECONDS, self._is_needed):
            self._news.publish("scoreboard", scoreboard_of(game, mirror.keep, mirror.pad))
            self.syncer.notice(client, mirror)

    def _is_needed(self) -> bool:
        """Whether to break off waiting for the next move."""
        # A board may have been plugged in. A board's own wait is not cut short to look for more.
        look = self.status.virtual and time.monotonic() - self._looked_at >= _LOOK_SECONDS
        others = bool(self._queue) or self._stopping.is_set() or self._loan.wanted()
        return look or others or self._words_are_due()

    def _words_are_due(self) -> bool:
        return (
            self.status.virtual
            and self._frame_read != self._virtual.frames
            and time.monotonic() - self._read_at >= _WORDS_SECONDS
            and self._news.is_followed("words")
        )
