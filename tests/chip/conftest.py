"""Every test here runs on the emulated chip: `make test-chip`."""

from contextlib import ExitStack
from functools import partial

import pytest

from rollbox.virtual.bench import Bench
from rollbox.virtual.chip import filesystem, parts
from rollbox.virtual.chip.engine import ChipEngine


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy second of the chip takes several of ours."""
    monkeypatch.setenv("ROLLBOX_TIMEOUT_SCALE", "10")


@pytest.fixture
def start_chip(tmp_path):
    """Powers up a chip that holds `files`: by default the firmware, installed.

    `image` is a name from parts.IMAGES. The test is skipped if that image is not cached.
    """
    with ExitStack() as benches:

        def start(files=None, heap_bytes=None, name="flash", image=None, clock_module=False):
            path = parts.image(image).path
            if not path.exists():
                pytest.skip(f"{path.name} is not cached")
            if files is not None:
                filesystem.write_files(tmp_path / name, files, image)
            engine = partial(ChipEngine, heap_bytes=heap_bytes, image=image)
            bench = Bench(engine, tmp_path / name, seed=1, clock_module=clock_module)
            benches.enter_context(bench)
            bench.power_on()
            return bench

        yield start
