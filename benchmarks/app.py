"""The browser app: a press, and what it costs the device and the other commands.

Name sections to run only those: python -m benchmarks.app press table commands
`press` needs Chromium, and `table` needs the emulated chip.
"""

import os
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import Page

from benchmarks.device import Figure
from rig.chip import Chip, chip_with
from rig.feel import Session
from rig.meter import measure
from rollbox.app.live import News
from rollbox.app.server import serving
from rollbox.app.syncing import Syncer
from rollbox.cli.output import print_table
from rollbox.device.client import Client
from rollbox.device.mirror import Mirror
from rollbox.device.transport import READ_SECONDS
from tools.chromium import chromium

PRESSES = 50
TAPS = 20  # on the chip: four games
# From the key's own time stamp to the browser's first frame after the panel has changed.
_TIME_PRESSES = """
window.delays = [];
let pressed = null, shown = "";
addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
  put.call(this, image, x, y);
  const since = pressed, before = shown;
  shown = image.data.filter((_, at) => at % 4 == 3).join();
  if (since === null || shown === before) return;
  pressed = null;
  requestAnimationFrame(() => delays.push(performance.now() - since));
};
"""


@contextmanager
def new_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ROLLBOX_HOME=home):
        yield Path(home)


@contextmanager
def app_in_a_tab() -> Iterator[Page]:
    with serving("sim", 0) as address, chromium() as browser:
        tab = browser.new_page(base_url=address)
        tab.add_init_script(_TIME_PRESSES)
        tab.goto(address)
        tab.wait_for_selector("#words:has-text('Tap')", state="attached")
        yield tab


def press() -> Iterator[Figure]:
    """In the menu, where nothing but a press changes the picture."""
    with new_home(), app_in_a_tab() as tab:
        tab.keyboard.press("b", delay=1000)
        tab.wait_for_selector("#words:has-text('Selected')", state="attached")
        for number in range(PRESSES):
            tab.wait_for_timeout(400 + 7 * number % 50)
            tab.keyboard.press("n", delay=200)
        delays = tab.evaluate(f"delays.slice(-{PRESSES})")
    assert len(delays) == PRESSES
    yield Figure(f"A key to its picture in Chromium, median of {PRESSES}, ms", median(delays), 50)
    yield Figure("  worst, ms", max(delays))


class Finger:
    """The chip's cable. While the host reads it, Roll is tapped at moments chosen beforehand."""

    def __init__(self, session: Session) -> None:
        self.timeout: float | None = READ_SECONDS
        self._chip, at = session.chip, session.chip.now + 1000
        for _ in range(TAPS):
            release = at + session.chance.uniform(60, 160)
            session.edges += [at, release]
            session.releases.append(release)
            session.throws.append((release, release + 700))
            at = release + 1750 + session.chance.uniform(0, 400)
        self._edges, self._end = deque(session.edges), at

    def done(self) -> bool:
        return self._chip.now >= self._end

    @property
    def in_waiting(self) -> int:
        return self._chip.serial.in_waiting

    def write(self, data: bytes) -> int | None:
        return self._chip.serial.write(data)

    def read(self, size: int) -> bytes:
        chip, edges, data = self._chip, self._edges, b""
        until = chip.now + 1000 * (self.timeout or 0)
        while len(data) < size and chip.now < until - 0.01:
            if edges and chip.now >= edges[0] - 0.01:
                (chip.release if len(edges) % 2 else chip.press)("roll")
                edges.popleft()
            chip.serial.timeout = (
                max(0.01, min(until, edges[0] if edges else until) - chip.now) / 1000
            )
            data += chip.serial.read(size - len(data))
        return data

    def close(self) -> None:
        pass


def _play(chip: Chip, watched: bool) -> list[float]:
    session = Session(chip)
    finger = Finger(session)
    client, mirror, syncer, seen = Client(finger), Mirror(), Syncer(News()), 0
    while not finger.done():
        if not watched:
            client.pause(0.5)
        elif mirror.next_change(client, 5, finger.done):
            seen += 1
            syncer.notice(client, mirror)
            syncer.sync_if_due(client)
    assert not watched or seen >= TAPS
    usual, apart = session.feedback(session.edges)
    first_frame = median(session.results(session.releases))
    return [median(usual), max(usual + apart), first_frame, session.frame_rate()]


def table() -> Iterator[Figure]:
    """The same taps and dice on the emulated chip, with the app following and syncing, and without.

    A host's first byte loads the link for good, whatever it asks. That is measured by itself too.
    """
    for host in ("none", "one request", "the app"):
        with new_home(), chip_with({}, "same_dice") as chip:
            if host == "one request":
                chip.client.hello()
            usual, worst, first_frame, rate = _play(chip, watched=host == "the app")
        yield Figure(f"Host: {host}. Edge to feedback, median, ms", usual)
        yield Figure(f"  worst of {2 * TAPS}, ms", worst)
        yield Figure("  release to the next picture, median, ms", first_frame)
        yield Figure("  tumble, frames a second", rate)


def commands() -> Iterator[Figure]:
    with new_home() as home:
        for command in ("--help", "score 1 5"):
            yield Figure(f"rollbox {command}, CPU time, s", measure(command, home, 9)[1])


SECTIONS = {section.__name__: section for section in (press, table, commands)}


def main() -> None:
    rows = [figure.row()[:4] for name in sys.argv[1:] or SECTIONS for figure in SECTIONS[name]()]
    print_table(["", ">Measured", "Target", ""], rows)


if __name__ == "__main__":
    main()
