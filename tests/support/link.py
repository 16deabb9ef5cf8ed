"""Devices with games on them, and a cable whose traffic a test can watch and cut."""

import math
import os
from random import Random

import serial

from rollbox.device import discovery
from rollbox.scorebook.store import Scorebook
from rollbox_core import wire
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.packing import pack_move, pack_setup
from tests.support.games import played_out

# The tests that cut a sync or a restore short try a sample of the moments, unless this is set.
EVERY_CUT = bool(os.environ.get("ROLLBOX_EVERY_CUT"))
SOLO = Setup(preset("drop-dead"), ["Player 1"])

_STOCKING_MAIN = """
import os
from rollbox_core.packing import unpack_moves
from rollbox_device.start import run
from rollbox_device.storage import Store, checkpoint, space

# Not "data" alone: for a moment in a restore there is only "data.ready".
if not any(name.startswith("data") for name in os.listdir()):
    {prepare}
    store = Store("data", lambda: None)
    for moves in {games!r} * {times}:
        store.play(*unpack_moves(moves))
        store.start(store.game.setup)
        while store.step():
            pass
    {finish}
    del store
run()
"""


def solo_games(count, seed=1):
    """The moves of each of so many games of Drop Dead."""
    chance = Random(seed)
    return [played_out(SOLO, chance) for _ in range(count)]


def stocked_bench(make_bench, folder, games, times=1, prepare="pass", finish="pass"):
    """A started device that has played these games, with no clock, through its own Store."""
    packed = [b"".join(map(pack_move, moves)) for moves in games]
    main = folder / f"main-{len(list(folder.glob('main-*')))}.py"
    source = _STOCKING_MAIN.format(games=packed, times=times, prepare=prepare, finish=finish)
    main.write_text(source, encoding="utf-8")
    bench = make_bench(main=main)
    bench.power_on(2000 + 50 * len(games) * times)
    return bench


def bench_playing(make_bench, folder, setup, moves):
    """A started device that is in the middle of this game."""
    start = (
        "from rollbox_core.packing import unpack_setup; "
        f"store.start(unpack_setup({pack_setup(setup)!r})); "
        f"store.play(*unpack_moves({b''.join(map(pack_move, moves))!r}))"
    )
    return stocked_bench(make_bench, folder, [], finish=start)


def stored_moves():
    """The moves of every game in the database, oldest first."""
    with Scorebook.open() as book:
        return [game.moves for game in book.games()]


def finish_game(bench):
    """Tap through a game of Drop Dead with the real button."""
    before = bench.client.request("archive.summary")["games"]
    for _ in range(60):
        bench.tap()
        bench.wait(1500)
        if bench.client.request("archive.summary")["games"] > before:
            return
    raise AssertionError(f"the game never ended: {bench.screen()}")


def say_yes(device):
    """Agree to the computer's question, on a bench or in test mode."""
    device.hold("roll", 700)


class Wiretap:
    """The bench's cable. `before[command]`, if set, runs once, as that request is about to go."""

    def __init__(self, bench):
        self.bench = bench
        self.timeout = None
        self.commands = []
        self.before = {}
        self.on_operation = lambda: None
        self._power_lasts_until = math.inf

    def plug_in(self, monkeypatch):
        """Make this the device that the command line finds."""
        monkeypatch.setattr(discovery, "pico_ports", lambda: [discovery.PicoPort("bench", "1")])
        monkeypatch.setattr(discovery, "open_port", lambda port: self)
        return self

    def cut_power_in(self, ms):
        self._power_lasts_until = self.bench.now + ms

    @property
    def in_waiting(self):
        return self.bench.serial.in_waiting

    def write(self, line):
        for frame in wire.Reader(wire.REQUEST, wire.MAX_REQUEST).feed(line):
            command = wire.decode(frame)[1]["command"]
            self.commands.append(command)
            self.before.pop(command, lambda: None)()
        self.on_operation()
        return self.bench.serial.write(line)

    def read(self, size):
        self.on_operation()
        bench = self.bench
        bench.serial.timeout = min(self.timeout, max(0, self._power_lasts_until - bench.now) / 1000)
        data = bench.serial.read(size)
        if bench.now >= self._power_lasts_until:
            self._power_lasts_until = math.inf
            bench.power_off()
            pull_cable()
        return data

    def close(self):
        pass


def pull_cable():
    raise serial.SerialException("device disconnected")
