"""From `--port`, or from nothing, to a Client that has shaken hands with a Rollbox."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from rollbox.base.progress import note
from rollbox.device import discovery, repl
from rollbox.device.client import Client, Hello
from rollbox.device.discovery import Unavailable
from rollbox.device.testmode import end_test_mode
from rollbox.device.transport import LinkLost, NoAnswer, Stream
from rollbox_core import wire

READY = "ready"
STOPPED = "stopped"
MISMATCH = "mismatch"
_STATES_OF_A_ROLLBOX = (READY, STOPPED, MISMATCH)
_INSTALL = "Run `rollbox install`."


class Silent(Unavailable):
    """Nothing answers: a Rollbox that has hung, or a board that runs another program."""

    def __init__(self, port: str) -> None:
        super().__init__(
            "no-app",
            f"the board on {port} is not running Rollbox, or has hung. If it is a Rollbox, "
            "unplug it, switch it off and on, and plug it in again.",
            to_type="If not, run `rollbox install`.",
        )


class NeedsInstall(Unavailable):
    """A Rollbox whose firmware is older than this tool can work with."""

    def __init__(self, port: str, hello: Hello) -> None:
        super().__init__(
            MISMATCH,
            f"the Rollbox on {port} has version {hello.version}, and needs an update, "
            "which keeps its games.",
            to_type=_INSTALL,
        )


@dataclass(frozen=True)
class Sighting:
    """What is on a port. `problem` comes with its fix, and is None when the state is READY."""

    port: str
    state: str
    hello: Hello | None = None
    problem: str | None = None


@contextmanager
def connect(port: str | None, any_version: bool = False) -> Iterator[Client]:
    """Talk to the Rollbox on `port`, or to the only one attached. Restarts a stopped app.

    `any_version` is for a backup, which every release gives in the same way.
    """
    port = port or _only_rollbox()
    with closing(discovery.open_port(port)) as stream:
        hello = _greet(port, stream) or _restart(port, stream)
        if not any_version:
            _check_api(port, hello)
        yield Client(stream)


@contextmanager
def connect_to_real_data(port: str | None, any_version: bool = False) -> Iterator[Client]:
    """Connect, and end any test mode that a killed test left on: its games are not the user's."""
    with connect(port, any_version) as client:
        if client.hello().testing:
            end_test_mode(client)
        yield client


def look_at(port: str) -> Sighting:
    """Find out what is on a port, and leave it as it was."""
    hello = None
    try:
        with closing(discovery.open_port(port)) as stream:
            hello = _greet(port, stream)
        if hello is None:
            problem = f"the app on {port} is stopped at the REPL. `rollbox sync` restarts it."
            return Sighting(port, STOPPED, problem=problem)
        _check_api(port, hello)
    except Unavailable as error:
        return Sighting(port, error.state, hello, error.for_terminal())
    return Sighting(port, READY, hello)


def _only_rollbox() -> str:
    ports = [port.name for port in discovery.pico_ports()]
    if not ports:
        raise discovery.none_found()
    if len(ports) == 1:
        return ports[0]
    sightings = [look_at(port) for port in ports]
    rollboxes = [seen.port for seen in sightings if seen.state in _STATES_OF_A_ROLLBOX]
    if len(rollboxes) > 1:
        raise discovery.several_found("Rollboxes", rollboxes)
    if rollboxes:
        return rollboxes[0]
    # A port that would not open may well be the Rollbox, so its problem is the one to report.
    likeliest = min(sightings, key=lambda seen: seen.state == "no-app")
    raise Unavailable(likeliest.state, str(likeliest.problem))


def _greet(port: str, stream: Stream) -> Hello | None:
    """The app's answer to the handshake, or None if it is installed but stopped."""
    try:
        with suppress(NoAnswer):
            return Client(stream, attempts=1).hello(within=1)
        if not repl.is_at_prompt(stream):
            # It may be starting up. Ask once: a program whose input is full cannot see Ctrl-C.
            return Client(stream, attempts=1).hello(within=4)
        if repl.lacks_loader(stream):
            problem = f"the board on {port} is not running Rollbox."
            raise Unavailable("no-app", problem, to_type=_INSTALL)
    except NoAnswer:
        raise Silent(port) from None
    except (OSError, LinkLost) as error:
        raise _went_away(port) from error
    return None


def _restart(port: str, stream: Stream) -> Hello:
    note(f"The app on {port} was stopped at the REPL. Restarting it.")
    try:
        repl.restart(stream)
        return Client(stream).hello()
    except NoAnswer:
        raise Unavailable(
            STOPPED,
            f"the app on {port} does not start. Installing it again repairs it.",
            to_type=_INSTALL,
        ) from None
    except OSError as error:
        raise _went_away(port) from error


def _check_api(port: str, hello: Hello) -> None:
    if hello.api < wire.API_LEVEL:
        raise NeedsInstall(port, hello)
    if hello.api > wire.API_LEVEL:
        raise Unavailable(
            MISMATCH,
            f"the Rollbox on {port} is newer than this tool. "
            f"Update this tool to version {hello.version} or later.",
        )


def _went_away(port: str) -> Unavailable:
    return Unavailable(
        "unreachable", f"{port} stopped taking data. Unplug the board, plug it in and try again."
    )
