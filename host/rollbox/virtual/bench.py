"""The virtual bench: a board wired to a panel, three buttons, a piezo and a USB cable."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random
from threading import RLock
from typing import TYPE_CHECKING, Self

from rollbox.base.paths import loader_path
from rollbox.virtual import flash as flash_folder
from rollbox.virtual.cable import Cable
from rollbox.virtual.ds3231 import DS3231
from rollbox.virtual.engine import (
    Board,
    Engine,
    Erase,
    Event,
    I2cWrite,
    Inputs,
    Led,
    Reset,
    StartEngine,
    Supply,
    Tone,
    UsbOutput,
)
from rollbox.virtual.i2c import Bus
from rollbox.virtual.interpreters import start_cpython, start_micropython
from rollbox.virtual.oscillator import HEALTHY, Oscillator
from rollbox.virtual.panel import HEIGHT, MODELS, WIDTH, Panel
from rollbox.virtual.server import PassTime, serve
from rollbox.virtual.switches import Switches
from rollbox_core.wiring import DEFAULT_PINS

if TYPE_CHECKING:
    from PIL.Image import Image

    from rollbox.device.client import Client

ENGINES: dict[str, StartEngine] = {
    "cpython": start_cpython,
    "micropython": start_micropython,
    "chip": lambda board: import_module("rollbox.virtual.chip.engine").ChipEngine(board),
}
BOOT_MS = 1500
TAP_MS = 50

_LONGEST_RUN_US = 10_000_000  # bounds the events that one run can pile up
_NOISE_BLOCK = 4096
_LOG_LENGTH = 10_000
_DIODE_VOLTS = 0.25  # the Pico has one from USB to VSYS, and the build one from the cells


class Bench:
    """Starts switched off. Time is virtual: it passes only in calls that wait, and only that long.

    The same seed, flash and calls give the same run. Without a seed the dice are really random.
    """

    def __init__(
        self,
        engine: str | StartEngine,
        flash: Path,
        seed: int | None = None,
        panel: str | None = "ssd1306",
        address: int = 0x3C,
        main: Path | None = None,
        clock_module: bool = False,
    ) -> None:
        self.flash = flash.absolute()
        self.engine: Engine | None = None
        self.panel: Panel | None = None
        self.serial = Cable(self._await_usb)
        self.now_us = 0

        # How it is wired, and the faults to plant. Change these at any time.
        self.pins = dict(DEFAULT_PINS)
        self.stuck_buttons: set[str] = set()
        self.host_reading = True
        self.flash_corrupts = False
        self.host_asleep = False
        self.cable_in = True
        self.usb_volts = 5.0
        self.battery_volts = 0.0
        """The three cells together. They must be there before the cable comes out."""
        self.i2c = Bus(DS3231() if clock_module else None)

        # What it has done, in the bench's time.
        self.led_log: deque[Led] = deque(maxlen=_LOG_LENGTH)
        self.piezo_log: deque[Tone] = deque(maxlen=_LOG_LENGTH)
        self.erases = 0
        self.resets = 0
        self.watchers: list[Callable[[Event], None]] = []
        """Each is called with every event, after the event has had its effect."""

        self._start_engine = ENGINES[engine] if isinstance(engine, str) else engine
        self._id_file = self.flash / f"{engine if isinstance(engine, str) else 'chip'}.id"
        self._panel_model, self._address = panel, address
        self._main = main or loader_path()
        # A stream for each part, so that one part's use of chance never changes another's luck.
        self._random = Random(seed)
        self._noise_random = Random(self._random.getrandbits(256))
        self._switches = Switches(Random(self._random.getrandbits(256)))
        self._noise_version = 0
        self._powered_at_us = 0
        self._turn = RLock()  # serve() passes time from a thread of its own
        self.oscillator = HEALTHY
        self._lock = flash_folder.claim(self.flash)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.power_off()
        self._lock.release()

    # Power

    def power_on(self, wait_ms: float = BOOT_MS) -> None:
        """Switch on, if it is off, and by default wait until it has started."""
        with self._turn:
            if self.engine:
                return
            unique_id = flash_folder.unique_id(self._id_file)
            seed = self._random.getrandbits(256)
            self.i2c.power_on(self.now_us)
            board = Board(self.flash, unique_id, self._read_noise, seed, self._main, self.i2c)
            self.engine = self._start_engine(board)
            self._powered_at_us = self.now_us
            self.plug_panel(self._panel_model)
        self.wait(wait_ms)

    def power_off(self) -> None:
        with self._turn:
            if self.engine:
                self.engine.power_off()
                self._release_outputs(self.now_us)
            self.engine = self.panel = None
            self.serial.to_device.clear()
            self.serial.from_device.clear()

    def unplug(self) -> None:
        """Cut the power at this instant, even in the middle of a flash write, and start again."""
        self.power_off()
        self.power_on()

    # Time

    @property
    def now(self) -> float:
        """Milliseconds since the bench was set up."""
        return self.now_us / 1000

    def wait(self, ms: float) -> None:
        with self._turn:
            until_us = self.now_us + round(ms * 1000)
            while self.now_us < until_us:
                self._run(until_us, stop_on_usb=False)

    # Buttons

    def press(self, button: str, bounce: bool = True) -> None:
        """Takes no time: the firmware sees it, and its bounces, during the next wait."""
        with self._turn:
            self._switches.move(self.now_us, button, True, bounce)

    def release(self, button: str, bounce: bool = True) -> None:
        with self._turn:
            self._switches.move(self.now_us, button, False, bounce)

    def hold(self, button: str, ms: float) -> None:
        """Down for `ms`, then up for as long as in a tap."""
        self.press(button)
        self.wait(ms)
        self.release(button)
        self.wait(TAP_MS)

    def tap(self, button: str = "roll") -> None:
        self.hold(button, TAP_MS)

    # Panel

    def plug_panel(self, model: str | None = "ssd1306") -> None:
        """Connect a panel, or none. It comes up cold: switched off, with noise in its RAM."""
        with self._turn:
            self._panel_model = model
            self.panel = MODELS[model](self._random) if model and self.engine else None

    def unplug_panel(self) -> None:
        self.plug_panel(None)

    def pixels(self) -> list[bytes]:
        """What the panel shows: `pixels()[y][x]` is 1 where it is lit."""
        with self._turn:
            return self.panel.pixels() if self.panel else [bytes(WIDTH)] * HEIGHT

    def image(self, scale: int = 1) -> "Image":
        from PIL import Image

        picture = Image.frombytes("1", (WIDTH, HEIGHT), b"".join(self.pixels()), "raw", "1;8")
        return picture.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)

    # Oscillator

    @property
    def oscillator(self) -> Oscillator:
        return self._oscillator

    @oscillator.setter
    def oscillator(self, oscillator: Oscillator) -> None:
        with self._turn:
            self._oscillator, self._noise = oscillator, oscillator.bits(self._noise_random)
            self._noise_version += 1

    def _read_noise(self) -> bytes:
        return bytes(islice(self._noise, _NOISE_BLOCK))

    # USB

    @cached_property
    def client(self) -> "Client":
        from rollbox.device.client import Client

        return Client(self.serial)

    def screen(self) -> list[str]:
        """The screen in words. Asking over USB takes a few milliseconds."""
        return self.client.screen()

    def serve(
        self, password: bytes = b"", pass_time: PassTime | None = None
    ) -> AbstractContextManager[str]:
        """Keep pace with the wall clock, and put the USB cable on the socket:// URL it yields."""
        return serve(self, self._turn, password, pass_time or self.wait)

    def _await_usb(self, limit_us: int) -> int:
        with self._turn:
            start_us = self.now_us
            self._run(start_us + limit_us, stop_on_usb=True)
            return self.now_us - start_us

    # The engine

    def _run(self, until_us: int, stop_on_usb: bool) -> None:
        """One run of the engine, which ends early if a switch is about to bounce."""
        next_edge_us = self._switches.settle(self.now_us)
        until_us = min(until_us, next_edge_us or until_us, self.now_us + _LONGEST_RUN_US)
        usb = bytes(self.serial.to_device)
        self.serial.to_device.clear()
        if not self.engine:
            self.now_us = until_us
            return
        origin_us = self._powered_at_us
        try:
            events = self.engine.run(until_us - origin_us, self._inputs(), usb, stop_on_usb)
        except BaseException:  # Failed or interrupted, it is in no state to run again.
            self.power_off()
            raise
        self.now_us = origin_us + self.engine.now_us
        for event in events:
            self._apply(event._replace(at_us=origin_us + event.at_us))

    def _inputs(self) -> Inputs:
        pins, panel = self.pins, self.panel
        volts = max(self.battery_volts, self.usb_volts if self.cable_in else 0)
        return Inputs(
            frozenset(pins[button] for button in self._switches.closed | self.stuck_buttons),
            self.i2c.state(pins, self._address if panel else None, panel.status if panel else 0),
            Supply(self.cable_in, max(0, round((volts - _DIODE_VOLTS) * 1000))),
            self.host_asleep or not self.cable_in,
            self.host_reading,
            self.flash_corrupts,
            self._noise_version,
        )

    def _apply(self, event: Event) -> None:
        match event:
            case I2cWrite() if self.panel:
                self.panel.write(event.data)
                self.i2c.count(event)
            case UsbOutput():
                self.serial.from_device += event.data
            case Led():
                self.led_log.append(event)
            case Tone() if event.gpio == self.pins["piezo"]:
                self.piezo_log.append(event)
            case Erase():
                self.erases += 1
            case Reset():
                self.resets += 1
                self._release_outputs(event.at_us)
        for watcher in self.watchers:
            watcher(event)

    def _release_outputs(self, at_us: int) -> None:
        if self.led_log and self.led_log[-1].lit:
            self.led_log.append(Led(at_us, False))
        if self.piezo_log and self.piezo_log[-1].hertz:
            self.piezo_log.append(Tone(at_us, self.pins["piezo"], 0))
