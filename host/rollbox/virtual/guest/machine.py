"""The part of the Pico's `machine` module that the firmware uses. It refuses what the Pico does."""

import sys

from rollbox.virtual.guest.usb import frames
from rollbox.virtual.guest.world import world

if False:  # types only
    from collections.abc import Callable, Iterable

    Bytes = bytes | bytearray | memoryview

if sys.implementation.name == "micropython":
    _micropython = __import__("micropython")
    _lock_heap, _unlock_heap = _micropython.heap_lock, _micropython.heap_unlock
else:
    _lock_heap = _unlock_heap = lambda: None

_GPIOS = 30
_VBUS, _LED, _VSYS = 24, 25, 29
_RANDOMBIT, _USB_FRAME_NUMBER = 0x4006001C, 0x50110048
_EIO, _ETIMEDOUT = 5, 110


class Pin:
    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP = 1
    IRQ_FALLING, IRQ_RISING = 4, 8

    def __init__(
        self,
        gpio: int | str,
        mode: int | None = None,
        pull: int | None = None,
        value: object = None,
    ) -> None:
        number = _LED if gpio == "LED" else gpio
        if not isinstance(number, int) or not 0 <= number < _GPIOS:
            raise ValueError("invalid pin")
        self.gpio = number
        self._pad = _pads.setdefault(number, _Pad(number))
        if mode is not None:
            self.init(mode, pull, value)

    def init(self, mode: int, pull: int | None = None, value: object = None) -> None:
        pad = self._pad
        pad.output, pad.open_drain = mode != Pin.IN, mode == Pin.OPEN_DRAIN
        pad.pulled_up, pad.on_i2c = pull == Pin.PULL_UP, False
        self.value(value)

    def value(self, level: object = None) -> int | None:
        pad = self._pad
        if level is None:
            return pad.level()
        changed, pad.driven = pad.driven != bool(level), bool(level)
        if changed and pad.output and self.gpio == _LED:
            world.emit("led", pad.driven)
        if changed and world.jam and self.gpio in (world.sda, world.scl):
            world.jam = world.ask(
                "drive", not _is_driven_low(world.sda), not _is_driven_low(world.scl)
            )
        return None

    def irq(
        self,
        handler: "Callable[[Pin], None] | None" = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
    ) -> None:
        pad = self._pad
        pad.pin, pad.handler, pad.trigger, pad.hard = self, handler, trigger, hard
        pad.seen, pad.latched = pad.level(), False


class _Pad:
    """One GPIO's hardware, which every Pin with its number shares."""

    def __init__(self, gpio: int) -> None:
        self.gpio = gpio
        self.output = self.driven = self.pulled_up = self.latched = self.hard = False
        self.open_drain = self.on_i2c = False
        self.pin: Pin | None = None
        self.handler: Callable[[Pin], None] | None = None
        self.trigger = self.seen = 0

    def level(self) -> int:
        if self.output and not (self.open_drain and self.driven):
            return 1 if self.driven else 0
        if self.gpio == _VBUS:
            return 1 if world.vbus else 0
        if self.gpio == world.sda and world.jam == "sda low":
            return 0
        return 1 if self.pulled_up and self.gpio not in world.grounded else 0


_pads: dict[int, _Pad] = {}


def _is_driven_low(gpio: int) -> bool:
    return gpio in _pads and _pads[gpio].output and not _pads[gpio].driven


def _latch_edges() -> None:
    for pad in _pads.values():
        level = pad.level()
        if level != pad.seen and pad.trigger & (Pin.IRQ_RISING if level else Pin.IRQ_FALLING):
            pad.latched = True
        pad.seen = level


def _run_handlers() -> None:
    """However many edges came while interrupts were off, a pin's handler runs once."""
    for gpio in sorted(_pads):
        pad = _pads[gpio]
        if pad.latched and pad.handler and pad.pin:
            pad.latched, world.in_handler = False, True
            if pad.hard:
                _lock_heap()
            failure = None
            try:
                pad.handler(pad.pin)
            except Exception as error:
                failure = error
            if pad.hard:
                _unlock_heap()
            world.in_handler = False
            if failure:  # A Pico would carry on with a dead button, which a test could miss.
                world.fail(f"the interrupt handler of GP{gpio} raised {failure!r}")


world.on_inputs.append(_latch_edges)
world.on_interrupt.append(_run_handlers)


class I2C:
    def __init__(
        self, bus: int, *, sda: Pin, scl: Pin, freq: int = 400_000, timeout: int = 50_000
    ) -> None:
        if sda.gpio % 4 != bus * 2:
            raise ValueError("bad SDA pin")
        if scl.gpio % 4 != bus * 2 + 1:
            raise ValueError("bad SCL pin")
        self._pins, self._freq, self._timeout_us = [sda.gpio, scl.gpio], freq, timeout
        for gpio in self._pins:
            pad = _pads[gpio]
            pad.output, pad.pulled_up, pad.on_i2c = False, True, True

    def writeto(self, address: int, data: "Bytes") -> int:
        """A byte that is not acknowledged ends the transfer with a short count, and no error."""
        sent = bytes(data)
        self._transfer(address, len(sent))
        if address == world.clock:
            world.emit("write_clock", sent.hex())
            return len(sent)
        left = world.cut_after
        taken = sent[:left]
        cut_short = len(taken) < len(sent)
        if left is not None:
            world.cut_after = None if cut_short else left - len(sent)
        world.emit("i2c", taken.hex(), cut_short)
        return len(taken)

    def writevto(self, address: int, parts: "Iterable[Bytes]") -> int:
        return self.writeto(address, b"".join([bytes(part) for part in parts]))

    def readfrom(self, address: int, count: int) -> bytes:
        self._transfer(address, count)
        if address == world.clock:
            return bytes.fromhex(world.ask("read_clock", count))
        return bytes([world.panel_status]) * count

    def _transfer(self, address: int, count: int) -> None:
        """Take the bus's time, nine clocks a byte."""
        wired = self._pins == [world.sda, world.scl] and all(_pads[n].on_i2c for n in self._pins)
        answered = wired and address in (world.panel, world.clock)
        us = ((1 + count * answered) * 9 + 2) * 1_000_000 // self._freq
        if us > self._timeout_us or (wired and world.jam):
            world.spend(self._timeout_us)
            raise OSError(_ETIMEDOUT, "ETIMEDOUT")
        world.spend(us)
        if not answered or address not in (world.panel, world.clock):  # it may have gone meanwhile
            raise OSError(_EIO, "EIO")


class ADC:
    """Only GP29, where the board has a third of VSYS."""

    def __init__(self, gpio: int) -> None:
        if gpio != _VSYS:
            raise ValueError(f"the virtual Pico has nothing on ADC pin {gpio}")

    def read_u16(self) -> int:
        raw = min(4095, world.vsys_mv * 4096 // (3 * 3300))
        return raw << 4 | raw >> 8


class PWM:
    def __init__(self, pin: Pin) -> None:
        self._gpio = pin.gpio
        self._hertz = self._duty = self._sounding = 0

    def freq(self, hertz: int) -> None:
        if hertz < 8:
            raise ValueError("freq too small")
        self._hertz = hertz
        self._sound()

    def duty_u16(self, duty: int) -> None:
        self._duty = duty
        self._sound()

    def deinit(self) -> None:
        self.duty_u16(0)

    def _sound(self) -> None:
        hertz = self._hertz if 0 < self._duty < 0xFFFF else 0
        if hertz != self._sounding:
            self._sounding = hertz
            world.emit("tone", self._gpio, hertz)


class _Registers:
    """Only the ring oscillator's RANDOMBIT and the USB frame number exist."""

    def __init__(self) -> None:
        self._bits = b""
        self._next = self._version = 0

    def __getitem__(self, address: int) -> int:
        if address != _RANDOMBIT:
            if address == _USB_FRAME_NUMBER:
                return frames.number()
            raise ValueError(f"the virtual RP2040 has no register at {address:#x}")
        if self._next == len(self._bits) or self._version != world.noise_version:
            self._bits, self._next = world.ask("noise").encode(), 0
            self._version = world.noise_version
        self._next += 1
        return self._bits[self._next - 1] & 1


mem32 = _Registers()


def unique_id() -> bytes:
    return bytes.fromhex(world.ask("unique_id"))


def reset() -> None:
    world.ask("reset")  # The bench answers by starting a new process.
