"""Fixtures for the whole suite."""

import functools
import itertools
import json
import os
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import pytest
import typer.main
from hypothesis import settings

from rollbox import cli
from rollbox.virtual.bench import ENGINES, Bench
from rollbox.virtual.interpreters import find_micropython

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--engine",
        action="append",
        choices=list(ENGINES),
        help="run the bench's tests on this engine; repeatable (default: cpython and micropython)",
    )
    parser.addoption("--port", help="run the hardware-in-the-loop tests on the board at this port")


def pytest_generate_tests(metafunc):
    """Run each test that needs an engine on all of them, unless it names its own."""
    marks = metafunc.definition.iter_markers("parametrize")
    if "engine" in metafunc.fixturenames and not any("engine" in mark.args[0] for mark in marks):
        engines = metafunc.config.getoption("--engine") or ["cpython", "micropython"]
        metafunc.parametrize("engine", engines, indirect=True)


@pytest.fixture(scope="session")
def micropython():
    """The path of MicroPython's Unix port."""
    path = find_micropython()
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("micropython is not installed, so this did not run on MicroPython")
    return path


@pytest.fixture
def engine(request):
    if request.param == "micropython":
        request.getfixturevalue("micropython")
    return request.param


@pytest.fixture
def make_bench(engine, tmp_path):
    """Makes benches that are switched off, each with a blank flash and a seed of its own."""
    numbers = itertools.count(1)
    with ExitStack() as benches:

        def make(**options):
            number = next(numbers)
            options = {"flash": tmp_path / f"flash-{number}", "seed": number} | options
            return benches.enter_context(Bench(engine, **options))

        yield make


@pytest.fixture
def bench(make_bench):
    """A new device, just after its first start."""
    bench = make_bench()
    bench.power_on()
    return bench


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the user's own data folder, and off their device and the internet."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ROLLBOX_HOME", str(folder))
    monkeypatch.delenv("ROLLBOX_PORT", raising=False)
    monkeypatch.setenv("ROLLBOX_DOWNLOADS", (tmp_path / "no-downloads").as_uri())
    monkeypatch.setattr("rollbox.install.bootsel.MOUNT_POINTS", [str(tmp_path / "media" / "*")])
    return folder


@pytest.fixture(autouse=True)
def no_luck(monkeypatch):
    """Seed what the bench's own seed does not reach, so that no verdict is a matter of chance.

    Request numbers and the board's id shift the emulated chip's timing, and with it the dice.
    """
    monkeypatch.setenv("ROLLBOX_SIM_SEED", "1")
    random = Random(1)
    secrets = SimpleNamespace(randbits=random.getrandbits, token_bytes=random.randbytes)
    monkeypatch.setattr("rollbox.device.transport.secrets", secrets)
    monkeypatch.setattr("rollbox.virtual.flash.secrets", secrets)


@pytest.fixture(scope="module")
def browser():
    from tools.chromium import chromium  # only `make test-browser` installs Playwright

    with chromium() as browser:
        yield browser


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The message of a failure that kept the contract: exit 1 and one line on stderr."""
        assert self.code == 1
        (line,) = self.err.splitlines()
        return line


_command_of = functools.cache(typer.main.get_command)  # building it takes longer than most runs


@pytest.fixture
def rollbox(monkeypatch, capsys):
    """Run the command line in this process: rollbox("score", "1", "5")."""
    monkeypatch.setattr(typer.main, "get_command", _command_of)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["rollbox", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run
