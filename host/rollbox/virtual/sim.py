"""The user's own virtual device: where it lives, and `--port sim` whether it is running or not."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file
from rollbox.base.paths import virtual_dir
from rollbox.base.secret import owners_secret
from rollbox.device import discovery
from rollbox.device.transport import Stream
from rollbox.virtual.bench import ENGINES, Bench
from rollbox.virtual.flash import FlashInUse
from rollbox.virtual.server import PassTime

_ENGINE_FILE = "last-engine"
_URL_FILE = "url"


def _read_note(name: str) -> str:
    try:
        return (virtual_dir() / name).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""


@contextmanager
def users_bench(engine: str, seed: int | None = None) -> Iterator[Bench]:
    """The device, started. Each engine has its own flash, and `sim` means the last one used."""
    with _start(engine, seed) as bench:
        write_file(bench.flash / _ENGINE_FILE, engine)
        yield bench


@contextmanager
def running_as_sim(bench: Bench, pass_time: PassTime | None = None) -> Iterator[None]:
    """Run it in real time, where its owner's other commands can find it."""
    note = bench.flash / _URL_FILE
    with bench.serve(owners_secret().encode(), pass_time) as url:
        write_file(note, url)
        try:
            yield
        finally:
            note.unlink(missing_ok=True)


def plug_in() -> None:
    """Let this program open the virtual device as it does any port."""
    discovery.STAND_INS[discovery.SIM] = open_sim


def open_sim() -> Stream:
    """A stream to the running device, or else to one that runs until the stream is closed."""
    engine = _read_note(_ENGINE_FILE)
    try:
        bench = _start(engine if engine in ENGINES else "cpython", None)
    except FlashInUse:
        return _join()
    bench.serial.on_close = bench.close
    return bench.serial


def _start(engine: str, seed: int | None) -> Bench:
    # For tests, which reach this through commands that have no --seed.
    if seed is None and (fixed := os.environ.get("ROLLBOX_SIM_SEED", "")).isdecimal():
        seed = int(fixed)
    bench = Bench(engine, virtual_dir(), seed)
    try:
        (bench.flash / _URL_FILE).unlink(missing_ok=True)  # left by a run that was killed
        bench.power_on()
    except BaseException:
        bench.close()
        raise
    return bench


def _join() -> Stream:
    if url := _read_note(_URL_FILE):
        with suppress(serial.SerialException):
            stream: Stream = serial.serial_for_url(url, timeout=1)
            stream.write(owners_secret().encode())
            return stream
    raise RollboxError(
        "the virtual device is busy with a script or another command. Try again when that ends."
    )
