"""Checks of the board: what it is, its cable, parts, supply, flash, noise and heap."""

import re
import time
from random import Random

from rollbox.audit.noise import LEAST_BITS, judge_noise
from rollbox.audit.verdict import Verdict
from rollbox.device.client import Client
from rollbox.device.diagnostics import Diagnostics, ThrowRefused
from rollbox.device.testmode import test_mode
from rollbox.device.transport import DeviceError, NoAnswer
from rollbox.install.survey import OLDEST_MICROPYTHON
from rollbox.selftest.check import REINSTALL, Failed, Skipped
from rollbox.selftest.target import Target
from rollbox.selftest.wires import panel_wires, wire_of
from rollbox_core import __version__, health, wire

LEAST_FREE_HEAP = 24 * 1024  # the largest reply and an advice table at once, and room to spare
LEAST_PIECE = wire.MAX_REPLY

_USB_PACKET = 64
_PROBE_BYTES = 5 * 1024  # more than one flash block
_TICK_MS = 2200
_LEAST_READING_MV = 1700  # no Pico runs on less, so this pin is not on VSYS
_LEAST_SUPPLY_MV, _MOST_SUPPLY_MV = 4000, 5500
_DIODE_MV = 250
_ON_THE_CHIP = "It is inside the Pico, so no wire is at fault: power it off and on, or replace it."


def identity(target: Target) -> str:
    hello = target.client.hello()
    if not re.search("RP2040|RP2350", hello.machine):
        raise Failed(f"this is a '{hello.machine}'. Use a Pico, Pico W, Pico 2 or Pico 2 W.")
    if tuple(map(int, re.findall(r"\d+", hello.micropython)[:2])) < OLDEST_MICROPYTHON:
        raise Failed(f"MicroPython {hello.micropython} is too old. {REINSTALL}")
    if hello.version != __version__:
        raise Failed(
            f"the device runs Rollbox {hello.version} and this tool is {__version__}. {REINSTALL}"
        )
    return (
        f"Rollbox {hello.version} on {hello.machine}, MicroPython {hello.micropython}, {hello.id}"
    )


def link(target: Target) -> str:
    # One attempt each: a retry would cover up the very losses that are looked for.
    client = Client(target.client.stream, attempts=1)
    device, random = Diagnostics(client), Random(0)
    try:
        for size in (0, 1, _USB_PACKET, 4 * _USB_PACKET, wire.REQUEST_DATA):
            _echo(device, random.randbytes(size))
        # Transfers of exactly 64 x n bytes have been known to stall.
        data = random.randbytes(100)
        if device.echo_in_whole_packets(data, _USB_PACKET) != data:
            raise Failed("a message of whole USB packets stalled. Update MicroPython on the board.")
        # Any byte but Ctrl-C, which MicroPython itself takes as the order to stop.
        client.stream.write(random.randbytes(600).replace(b"\x03", b"") + b"AT+GCAP\r\n#?cut short")
        _echo(device, b"after garbage")
    except NoAnswer:
        raise Failed("a message was lost. Try another USB cable, without a hub.") from None
    return f"messages up to {wire.REQUEST_DATA} bytes, whole USB packets and garbage"


def _echo(device: Diagnostics, data: bytes) -> None:
    if device.echo(data) != data:
        raise Failed(f"{len(data)} bytes came back changed. Try another USB cable, without a hub.")


def panel(target: Target) -> str:
    found = target.device.panel()
    if not found.present:
        low = "Something holds the bus low. " if found.upsets else ""
        raise Failed(f"no panel answers. {low}{panel_wires(target.client)}")
    seen = f"{found.model.upper()} at 0x{found.address:02X}"
    if found.upsets:
        return f"{seen}. Glitches since power-up: {found.upsets}. Is one of its wires loose?"
    return seen


def clock(target: Target) -> str:
    found = target.device.clock()
    if found.on_module is None and not found.module:
        raise Skipped(
            "no DS3231 clock module answers. It is optional, and shares the panel's wires"
        )
    now = int(time.time())
    target.client.set_clock(now)
    later = target.device.clock(after_ms=_TICK_MS)
    if later.on_module is None:
        raise Failed(f"the clock module has stopped answering. {panel_wires(target.client)}")
    if later.on_module <= now or abs(later.on_module - (later.now or 0)) > 1:
        raise Failed("the clock module does not keep the time that it is given. Replace it.")
    if later.module == "lost":
        return (
            "DS3231, now set and running. It had no time at power-up: "
            "if it had been set before, change its coin cell"
        )
    return "DS3231, running. It kept the time while the device was off"


def supply(target: Target) -> str:
    found = target.device.supply()
    if found.vsys_mv is None or found.vsys_mv < _LEAST_READING_MV:
        raise Skipped("this board's supply cannot be read")
    seen = f"{found.vsys_mv / 1000:.1f} V at VSYS"
    if found.vsys_mv < _LEAST_SUPPLY_MV:
        raise Failed(f"USB gives only {seen}. Try another cable, without a hub.")
    if found.vsys_mv > _MOST_SUPPLY_MV:
        raise Failed(f"there are {seen}, too much for a Pico. Switch off, and use three AA cells.")
    if found.cells_mv:
        cells = (found.cells_mv + _DIODE_MV) / 1000
        return f"{seen} on USB. The batteries gave about {cells:.1f} V before it was plugged in"
    return f"{seen} on USB"


def buttons(target: Target) -> str:
    client = target.client
    _, held = target.device.watch_buttons()
    stuck = [
        f"the {name.title()} button is stuck down. Check that {wire_of(client, name)} is not "
        "shorted to ground, and that the switch is wired across its diagonal."
        for name in held
    ]
    if stuck:
        raise Failed(" Also, ".join(stuck))
    return "none is stuck down"


def flash(target: Target) -> str:
    written = Random().randbytes(_PROBE_BYTES)  # new each time, so an old file cannot pass
    try:
        with test_mode(target.client) as session:
            target.device.append_to_probe_file(written)
            target.reset(session)
        client = target.client
        if client.hello().testing:
            raise Failed(f"the board did not reset when told to. {REINSTALL}")
        client.set_clock(int(time.time()))  # or later games would be undated
        with test_mode(client, keep=True):
            read = target.device.read_probe_file(len(written))
    except DeviceError as error:
        if "short of memory" in str(error):  # nobody should replace a board over that
            raise
        raise Failed(f"the flash did not keep a file ({error}). {_ON_THE_CHIP}") from error
    if read != written:
        raise Failed(f"the flash gave back other bytes than were written. {_ON_THE_CHIP}")
    return f"{len(written):,} bytes read back after a reset"


def entropy(target: Target) -> str:
    report = judge_noise(target.device.raw_noise(LEAST_BITS))
    if report.verdict is not Verdict.HEALTHY:
        fault = next(iter(report.faults), "too predictable")
        raise Failed(f"the ring oscillator's noise is {fault}. {_ON_THE_CHIP}")
    try:
        target.device.throw_test_dice(6)
    except ThrowRefused as fault:
        raise Failed(f"the ring oscillator's noise is {fault}. {_ON_THE_CHIP}") from None
    return f"{report.min_entropy:.2f} bit a sample, and {health.CREDIT} is needed"


def heap(target: Target) -> str:
    found = target.device.heap(LEAST_PIECE)
    free = found.free
    if not found.used:
        raise Skipped("this virtual device runs on CPython, which has no fixed heap")
    if free < LEAST_FREE_HEAP:
        raise Failed(
            f"only {free:,} bytes are free. Start a new game of Drop Dead and try again. If it "
            "still fails, run `rollbox install`."
        )
    if not found.in_one_piece:
        raise Failed(
            f"{free:,} bytes are free, but no {LEAST_PIECE:,} in one piece. "
            "Power the board off and on."
        )
    return f"{free:,} bytes free"
