"""A visitor to the browser app, boards to plug into it, and a way to wait for its threads."""

import time
from contextlib import ExitStack, contextmanager

from rollbox.app.server import create_app
from rollbox.app.status import State
from rollbox.base.secret import owners_secret
from rollbox.device import discovery
from rollbox.text import transcript
from rollbox.virtual.bench import Bench
from rollbox_core.game import Setup
from tests.support.link import bench_playing
from tests.support.player import Player


def until(condition, limit=30):
    """The app has threads of its own. The limit is only there to end a test that has failed."""
    deadline = time.monotonic() + limit
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def sees(tab, words, within="main"):
    tab.locator(within).filter(has_text=words).first.wait_for(state="attached")


class Visitor:
    """The owner's browser, without scripts."""

    def __init__(self, parts):
        self.parts = parts
        self.http = create_app(parts).test_client()
        self.http.get("/", query_string={"secret": owners_secret()})

    def get(self, path):
        return self.http.get(path, follow_redirects=True)

    def post(self, path, **fields):
        origin = {"Origin": "http://localhost"}
        return self.http.post(path, data=fields, headers=origin, follow_redirects=True)

    def await_state(self, state):
        until(lambda: self.parts.connection.status.state is State[state.upper()])

    def job_result(self):
        until(lambda: self.parts.jobs.latest.result)
        return self.parts.jobs.latest


class Desk:
    """The computer's USB sockets. A board is a bench that runs in real time."""

    def __init__(self, folder, stack):
        self._folder, self._stack, self._cables, self._made = folder, stack, {}, 0

    def ports(self):
        return [discovery.PicoPort(url, None) for url, _ in list(self._cables.values())]

    def board(self, game="rules drop-dead; players Player 1", main=None, real_dice=False):
        """One that is in the middle of a written game, or else runs this main.py."""
        if main:
            (self._folder / "other.py").write_text(main, encoding="utf-8")
            bench = self._bench(self._folder / "other.py")
            bench.power_on()
            return bench
        written = transcript.parse(game.replace(";", "\n"))
        setup = Setup(written.game.rules, written.game.setup.players, real_dice=real_dice)
        return bench_playing(self._bench, self._folder, setup, written.moves)

    def plug_in(self, bench):
        cable = ExitStack()
        self._stack.callback(cable.close)
        self._cables[bench] = cable.enter_context(bench.serve()), cable
        return bench

    def pull_out(self, bench):
        self._cables.pop(bench)[1].close()

    @contextmanager
    def in_hand(self, bench):
        """Unplugged for the while, since a Player reads the screen through the cable."""
        self.pull_out(bench)
        yield Player(bench)
        self.plug_in(bench)

    def _bench(self, main):
        self._made += 1
        flash = self._folder / f"flash-{self._made}"
        return self._stack.enter_context(Bench("cpython", flash, self._made, main=main))
