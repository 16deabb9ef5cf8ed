"""An emulated Pico with chosen files on it, and a log of what reaches its panel."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

from rollbox.install.slot import SLOTS, installed_files
from rollbox.scorebook.store import Scorebook
from rollbox.sync import sync
from rollbox.virtual.bench import Bench
from rollbox.virtual.chip import filesystem
from rollbox.virtual.chip.engine import ChipEngine
from rollbox.virtual.engine import Event, I2cWrite

IMAGE = os.environ.get("ROLLBOX_UF2", "pico-w-1.28")  # the board with the least heap and flash
_ON_DEVICE = Path(__file__).parent / "on_device"
_BYTE_MS = 9 / 400  # on a 400 kHz bus
_BETWEEN_PAGES_MS = 1.5  # a longer pause on the bus starts another frame
_PAGES, _FOOTER_PAGE = 8, 6


@dataclass
class Frame:
    start: float
    end: float
    footer_only: bool
    footer_end: float  # the bottom line is sent first


class Chip(Bench):
    def __init__(self, flash: Path, heap_bytes: int | None) -> None:
        super().__init__(partial(ChipEngine, heap_bytes=heap_bytes, image=IMAGE), flash, seed=0)
        self.frames: list[Frame] = []
        self._pages_sent_at: list[float] = []
        self.watchers.append(self._log_frames)

    @property
    def core(self) -> ChipEngine:
        assert isinstance(self.engine, ChipEngine)
        return self.engine

    @property
    def first_picture_at(self) -> float:
        """When its last page arrived. A collection can pause it, which makes two frames of it."""
        return self._pages_sent_at[_PAGES - 1]

    def frames_after(self, ms: float) -> list[Frame]:
        return [frame for frame in self.frames if frame.start >= ms]

    def busy_ms(self) -> float:
        return (self.core.now_us - self.core.idle_us) / 1000

    def wait_until_idle(self) -> None:
        """Until the CPU has slept through most of half a second."""
        for _ in range(240):
            before = self.busy_ms()
            self.wait(500)
            if self.busy_ms() - before < 100:
                return
        raise AssertionError("the chip is still busy after two minutes")

    def saves(self) -> list[tuple[float, float]]:
        return [(done.start_us / 1000, done.end_us / 1000) for done in self.core.flash.operations]

    def timed_sync(self, book: Scorebook) -> float:
        start = self.now
        sync(self.client, book, lambda done, total: None)
        return self.now - start

    def _log_frames(self, event: Event) -> None:
        if not isinstance(event, I2cWrite) or len(event.data) < 23:  # commands, not pixels
            return
        end = event.at_us / 1000
        self._pages_sent_at.append(end)
        start = end - (len(event.data) + 1) * _BYTE_MS
        in_footer = event.data[0] == 0x80 and event.data[1] & 7 >= _FOOTER_PAGE
        last = self.frames[-1] if self.frames else None
        if last and start - last.end < _BETWEEN_PAGES_MS:
            last.end, last.footer_only = end, last.footer_only and in_footer
            last.footer_end = end if last.footer_only else last.footer_end
        else:
            self.frames.append(Frame(start, end, in_footer, end))


@contextmanager
def chip_with(
    files: Mapping[str, bytes], main: str | None = None, heap_bytes: int | None = None
) -> Iterator[Chip]:
    """Switched on at time 0, with the firmware installed. `main` names a file in on_device/."""
    contents = installed_files() | dict(files)
    if main:
        mount = f"import sys\nsys.path[:] = ['{SLOTS[0]}', '.frozen']\nimport rollbox_slot\n"
        source = (_ON_DEVICE / f"{main}.py").read_text("utf-8")
        contents["main.py"] = (source if main == "baseline" else mount + source).encode()
    with tempfile.TemporaryDirectory() as folder:
        filesystem.write_files(Path(folder), contents, IMAGE)
        with Chip(Path(folder), heap_bytes) as chip:
            chip.power_on(2000)
            yield chip


@contextmanager
def new_computer() -> Iterator[Scorebook]:
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, ROLLBOX_HOME=home),
        Scorebook.open() as book,
    ):
        yield book
