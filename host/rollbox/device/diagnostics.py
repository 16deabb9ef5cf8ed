"""The requests that only the self-test and the audit make. Those that act need test mode."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rollbox.base.errors import RollboxError
from rollbox.base.progress import Advance
from rollbox.device.transport import Transport
from rollbox_core import moves, wire
from rollbox_core.game import Game, Setup
from rollbox_core.packing import pack, pack_move, pack_rules, pack_setup
from rollbox_core.rules import Rules

_SLOW_SECONDS = 10.0  # for a few flash erases, or for work on a chip that is also playing a game


class ThrowRefused(RollboxError):
    """The device's own health tests failed. The message is the fault, as the panel words it."""


@dataclass(frozen=True)
class PanelFound:
    present: bool
    model: str
    address: int
    upsets: int
    """Transfers cut short and jams cleared, since power-up."""


@dataclass(frozen=True)
class ClockReading:
    module: str | None
    """Whether the clock module had "kept" or "lost" the time at power-up."""
    now: int | None
    on_module: int | None
    """None if no module answers, and 0 if it is not to be believed."""


@dataclass(frozen=True)
class SupplyReading:
    vsys_mv: int | None
    cells_mv: int | None
    """VSYS when the device last ran on its batteries, if it has since power-up."""


@dataclass(frozen=True)
class Heap:
    free: int
    used: int
    in_one_piece: bool


@dataclass(frozen=True)
class Standing:
    """Enough of a game's state to tell that two engines agree on it."""

    players: list[str]
    totals: list[int]
    winners: list[int]

    @classmethod
    def of(cls, game: Game) -> "Standing":
        return cls(game.players, game.totals, game.winners())


class Diagnostics:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._request = transport.request

    # The cable

    def echo(self, data: bytes) -> bytes:
        return bytes(self._request("test.echo", data=data)["data"])

    def echo_in_whole_packets(self, data: bytes, packet: int) -> bytes | None:
        """Padded to a multiple of `packet`, which a request never is. None if no reply comes."""
        request_id = b"0" * 8
        line = wire.encode(wire.REQUEST, request_id, {"command": "test.echo", "data": data})
        self._transport.stream.write(b"\n" * (-len(line) % packet) + line)
        reply = self._transport.await_reply(request_id, 2.0)
        return None if reply is None else reply.get("data")

    # The parts

    def panel(self) -> PanelFound:
        return PanelFound(**self._request("selftest.panel"))

    def clock(self, after_ms: int = 0) -> ClockReading:
        reply = self._request("selftest.clock", within=2 + after_ms / 1000, after_ms=after_ms)
        return ClockReading(**reply)

    def supply(self) -> SupplyReading:
        return SupplyReading(**self._request("selftest.supply"))

    def watch_buttons(self) -> tuple[list[str], list[str]]:
        """Over one second: those that were ever down, and those that were never up."""
        reply = self._request("selftest.buttons", within=3)
        return reply["pressed"], reply["held"]

    def show_card(self, *lines: str) -> None:
        self._request("selftest.card", lines=list(lines))

    def play_tune(self) -> None:
        self._request("selftest.sound")

    def heap(self, piece: int = 0) -> Heap:
        return Heap(**self._request("selftest.heap", piece=piece))

    # The flash

    def fingerprint(self) -> bytes:
        """A hash of the user's files."""
        return bytes(self._request("selftest.fingerprint", within=20)["data"])

    def append_to_probe_file(self, data: bytes) -> None:
        for offset in range(0, len(data), wire.REQUEST_DATA):
            piece = data[offset : offset + wire.REQUEST_DATA]
            self._request("selftest.write", within=_SLOW_SECONDS, data=piece)

    def read_probe_file(self, size: int) -> bytes:
        offsets = range(0, size, wire.REPLY_DATA)
        return b"".join(self._request("selftest.read", offset=at)["data"] for at in offsets)

    # Noise

    def raw_noise(self, bits: int, advance: Advance | None = None) -> bytes:
        """At least this many untested samples, packed high bit first."""
        return self._pull("audit.bits", -(-bits // 8), advance)

    def throw_test_dice(self, count: int, advance: Advance | None = None) -> bytes:
        """A face to a byte, in the order thrown. Raises ThrowRefused if the noise is unhealthy."""
        return self._pull("audit.faces", count, advance)

    def _pull(self, command: str, total: int, advance: Advance | None) -> bytes:
        data = bytearray()
        for done in range(0, total, wire.REPLY_DATA):
            size = min(wire.REPLY_DATA, total - done)
            reply = self._request(command, within=_SLOW_SECONDS, size=size)
            if "fault" in reply:
                raise ThrowRefused(reply["fault"])
            data += reply["data"]
            if advance:
                advance(len(data), total)
        return bytes(data)

    # Rules

    def keeps(self, rules: Rules, throws: Iterable[Sequence[int]]) -> list[Any]:
        """The legal keeps of each throw, as JSON has them."""
        data = _packed(pack_rules(rules), map(moves.throw, throws))
        return list(self._request("selftest.keeps", within=_SLOW_SECONDS, data=data)["keeps"])

    def replay(self, setup: Setup, played: Iterable[moves.Move]) -> Standing:
        """Play a game in the device's memory alone."""
        data = _packed(pack_setup(setup), played)
        return Standing(**self._request("selftest.replay", within=_SLOW_SECONDS, data=data))

    def start_game(self, setup: Setup, played: Iterable[moves.Move] = ()) -> None:
        """Put a game on the screen, with these moves made."""
        data = _packed(pack_setup(setup), played)
        self._request("selftest.start", within=_SLOW_SECONDS, data=data)

    def stored_game(self) -> Standing:
        return Standing(**self._request("selftest.game"))


def _packed(heading: bytes, played: Iterable[moves.Move]) -> bytes:
    return pack(heading) + b"".join(map(pack_move, played))
