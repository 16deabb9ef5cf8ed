"""The Pico's USB serial port: sys.stdin, sys.stdout and `select.poll`, with their sharp edges."""

from rollbox.virtual.guest.world import world

if False:  # types only
    from typing import Any

POLLIN, POLLOUT = 1, 4
_POLL_REQUEST = 3

_RING_BYTES = 512
_QUEUE_BYTES = 256
_WRITE_TIMEOUT_US = 500_000
_FRAME_US = 1000
_SUSPEND_AFTER_US = 3000
_CALL_US = 20
_FOREVER_US = 1 << 60


class _Frames:
    """The host numbers a frame each millisecond. After three without one, the bus is suspended."""

    def __init__(self) -> None:
        self._stopped_at: int | None = None

    def follow(self) -> None:
        if not world.usb_suspended:
            self._stopped_at = None
        elif self._stopped_at is None:
            self._stopped_at = world.now

    def number(self) -> int:
        return (world.now if self._stopped_at is None else self._stopped_at) // _FRAME_US & 0x7FF

    def suspended(self) -> bool:
        if self._stopped_at is None:
            return False
        return world.now >= self._stopped_at - self._stopped_at % _FRAME_US + _SUSPEND_AFTER_US


frames = _Frames()
world.on_inputs.append(frames.follow)


class _Input:
    buffer: "_Port"

    def __init__(self) -> None:
        self._ring = b""
        self._interrupt_key = b"\x03"

    def kbd_intr(self, key: int) -> None:
        """Choose the byte that raises KeyboardInterrupt. With -1, every byte is data."""
        self._interrupt_key = bytes([key]) if key >= 0 else b""

    def receive(self) -> None:
        """Move what fits into the ring. A Ctrl-C that waits behind a full ring is not seen."""
        while world.usb_arrivals and not world.usb_suspended and len(self._ring) < _RING_BYTES:
            taken = world.usb_arrivals[: _RING_BYTES - len(self._ring)]
            world.usb_arrivals = world.usb_arrivals[len(taken) :]
            if self._interrupt_key and self._interrupt_key in taken:
                self._ring, world.ctrl_c = taken.split(self._interrupt_key)[-1], True
            else:
                self._ring += taken

    def ready(self) -> int:
        return POLLIN if self._ring else 0

    def read(self, count: int) -> bytes:
        """Blocks until it has them all."""
        world.spend(_CALL_US)
        data = b""
        while len(data) < count:
            if not self._ring:
                world.wait(_FOREVER_US, self.ready)
            wanted = count - len(data)
            data, self._ring = data + self._ring[:wanted], self._ring[wanted:]
            self.receive()
        return data

    def readinto(self, buffer: bytearray | memoryview) -> int:
        buffer[:] = self.read(len(buffer))
        return len(buffer)


class _Output:
    buffer: "_Port"

    def __init__(self) -> None:
        self._queue = b""

    def send(self) -> None:
        if self._queue and world.host_reading and not world.usb_suspended:
            world.emit("usb", self._queue.hex())
            self._queue = b""
            if world.stop_on_usb:
                world.until = min(world.until, world.now + _FRAME_US)

    def ready(self) -> int:
        """This promises room for one byte and no more, and on a suspended bus nothing at all."""
        return POLLOUT if self._room() or frames.suspended() else 0

    def _room(self) -> int:
        return _QUEUE_BYTES - len(self._queue)

    def write(self, data: bytes | bytearray | memoryview | str) -> int:
        """Stalls while the queue is full, then gives up. Returns how many bytes went.

        On a suspended bus it never gives up, as on MicroPython 1.24 and 1.25.
        """
        rest = data.replace("\n", "\r\n").encode() if isinstance(data, str) else bytes(data)
        total = len(rest)
        world.spend(_CALL_US + total)
        while rest:
            world.wait(_WRITE_TIMEOUT_US, self._room)
            room = self._room()
            if not room and not frames.suspended():
                break
            self._queue, rest = self._queue + rest[:room], rest[room:]
            self.send()
        return total - len(rest)


class _Port:
    """As on the Pico, sys.stdin.buffer and sys.stdout.buffer are one object."""

    def __init__(self) -> None:
        self.read, self.readinto, self.write = stdin.read, stdin.readinto, stdout.write

    def ioctl(self, request: int, events: int) -> int:
        return (stdin.ready() | stdout.ready()) & events


stdin, stdout = _Input(), _Output()
stdin.buffer = stdout.buffer = _Port()
world.on_interrupt.extend([stdin.receive, stdout.send])


class _Poll:
    def __init__(self) -> None:
        self._watched: dict[Any, int] = {}

    def register(self, stream: "Any", events: int = POLLIN | POLLOUT) -> None:
        self._watched[stream] = events

    modify = register

    def poll(self, timeout_ms: int = -1) -> "list[tuple[Any, int]]":
        """A pin's interrupt ends the wait only if it makes a watched stream ready."""
        world.spend(_CALL_US)
        ready = self._ready()
        if ready or not timeout_ms:
            return ready
        us = _FOREVER_US if timeout_ms < 0 else timeout_ms * 1000
        if world.now + us <= world.until:  # Nothing comes from outside during a run.
            world.now += us
            return ready
        world.wait(us, self._ready)
        return self._ready()

    ipoll = poll

    def _ready(self) -> "list[tuple[Any, int]]":
        ready = []
        for stream, events in self._watched.items():
            found = stream.ioctl(_POLL_REQUEST, events)
            if found:
                ready.append((stream, found))
        return ready


poll = _Poll
