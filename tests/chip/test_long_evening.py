"""The test of the heap's budget. ROLLBOX_HEAP=190000 tries a smaller one, to see what is spare."""

import os
import re
from pathlib import Path

import pytest

import rollbox_device
from rig import histories
from rollbox.install.slot import installed_files
from rollbox.virtual.chip.engine import PICO_W_HEAP
from tests.chip.test_screens import MOST_STACK_BYTES
from tests.support.evening import Evening

pytestmark = pytest.mark.chip

NOTE_SCREENS = """
from rollbox_device.start import run
from rollbox_device.ui import Context

def note_and_open(context, screen, open_screen=Context.open):
    with open("screens", "a") as file:
        print(*[kind.__name__ for kind in type(screen).__mro__], file=file)
    open_screen(context, screen)

Context.open = note_and_open
run()
"""


def test_it_never_runs_out_of_heap_or_stack(start_chip, monkeypatch):
    files = installed_files() | histories.busiest_table(house_rules=True)
    bench = start_chip(files, heap_bytes=int(os.environ.get("ROLLBOX_HEAP", PICO_W_HEAP)))
    # The date that a sync sends moves the dice, and a failure should come again when it is rerun.
    monkeypatch.setattr("time.time", lambda: 1_800_000_000 + bench.now / 1000)
    Evening(bench).live()
    assert bench.engine.stack_bytes <= MOST_STACK_BYTES


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_it_opens_every_kind_of_screen(make_bench, tmp_path):
    (tmp_path / "main.py").write_text(NOTE_SCREENS)
    bench = make_bench(main=tmp_path / "main.py")
    board = bench.flash / "files"
    for name, content in histories.busiest_table(house_rules=True).items():
        if content:
            (board / name).parent.mkdir(parents=True, exist_ok=True)
            (board / name).write_bytes(content)
    bench.power_on()
    Evening(bench).live()
    opened = set((board / "screens").read_text().split())
    source = "".join(
        path.read_text("utf-8") for path in Path(*rollbox_device.__path__).rglob("*.py")
    )
    classes = re.findall(r"^class (\w+)\((\w+)\)", source, re.MULTILINE)
    assert {name for name, base in classes if base in opened} - opened == {"Trouble"}
