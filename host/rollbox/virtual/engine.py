"""What the bench asks of an engine: run the firmware for a while, and say what it did.

An engine lasts from power-on to power-off, and rides out `machine.reset()` by itself. Its times
are virtual microseconds since that power-on. The outside world holds still during a run, so a
pin's edge is a difference between the inputs of one run and those of the next.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol


class BusParts(Protocol):
    """What an engine has to ask of the I2C bus in the middle of a run."""

    def write_clock(self, at_us: int, data: bytes) -> None: ...

    def read_clock(self, at_us: int, count: int) -> bytes: ...

    def drive(self, sda: bool, scl: bool) -> "Jam | None":
        """The firmware has moved a line of a jammed bus as a GPIO. Returns what is left of it."""


@dataclass(frozen=True)
class Board:
    """What is fixed at power-on."""

    flash: Path
    """A folder that outlives the engine. Each engine keeps its flash there under its own name."""
    unique_id: bytes
    noise: Callable[[], bytes]
    """The next few thousand reads of the ring oscillator, a byte (0 or 1) for each."""
    seed: int
    """For an engine that has to make up `os.urandom` or the bits that a torn write leaves."""
    main: Path
    """The main.py to run, for an engine that takes its code from the host's disk."""
    bus: BusParts


Jam = Literal["sda low", "awaiting stop"]
"""No transfer gets through a jammed bus: each times out."""


class I2cBus(NamedTuple):
    """The parts acknowledge on these pins, at these addresses, and no others."""

    sda: int
    scl: int
    panel: int | None
    panel_status: int
    """What every byte read from the panel is."""
    clock: int | None
    cut_after: int | None
    """The panel acknowledges this many more bytes and refuses the next, once."""
    jam: Jam | None


class Supply(NamedTuple):
    vbus: bool
    vsys_mv: int


class Inputs(NamedTuple):
    """The outside world during one run."""

    grounded: frozenset[int]
    """The GPIOs that a closed switch pulls low."""
    i2c: I2cBus
    supply: Supply
    usb_suspended: bool
    """While this is true no frames come, and nothing crosses the cable either way."""
    host_reading: bool
    """While this is false, what the firmware sends backs up in the chip."""
    flash_corrupts: bool
    """While this is true, what is written to a file is stored with wrong bits."""
    noise_version: int
    """When this changes, reads left over from `Board.noise` are stale and must be dropped."""


class I2cWrite(NamedTuple):
    """What the panel acknowledged of one transfer, without the address, timed at its end."""

    at_us: int
    data: bytes
    cut_short: bool = False


class Led(NamedTuple):
    at_us: int
    lit: bool


class Tone(NamedTuple):
    """A change on a PWM pin. Silence is 0 Hz."""

    at_us: int
    gpio: int
    hertz: int


class UsbOutput(NamedTuple):
    at_us: int
    data: bytes


class Erase(NamedTuple):
    """The start of a flash sector's erase."""

    at_us: int


class Reset(NamedTuple):
    """The firmware restarted without losing power, so the panel keeps its state."""

    at_us: int


Event = I2cWrite | Led | Tone | UsbOutput | Erase | Reset
_KINDS: dict[str, Callable[..., Event]] = {
    "i2c": I2cWrite,
    "led": Led,
    "tone": Tone,
    "usb": UsbOutput,
    "erase": Erase,
    "reset": Reset,
}


def event_of(kind: str, at_us: int, details: list[Any], decode: Callable[[str], bytes]) -> Event:
    """An event as an engine's process reports it, where any text is encoded bytes."""
    fields = [decode(each) if isinstance(each, str) else each for each in details]
    return _KINDS[kind](at_us, *fields)


class Engine(Protocol):
    now_us: int

    def run(self, until_us: int, inputs: Inputs, usb: bytes, stop_on_usb: bool) -> list[Event]:
        """Run until `until_us`, or with `stop_on_usb` until soon after the firmware sends bytes.

        `usb` is what the host has written since the last run. The engine queues all of it, and
        hands it over as fast as the firmware takes it.
        """

    def power_off(self) -> None:
        """Stop dead, leaving the flash as it is at this instant, and end the subprocess."""


StartEngine = Callable[[Board], Engine]
