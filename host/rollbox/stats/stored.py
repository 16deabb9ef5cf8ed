"""One game as the database gives it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from rollbox.base.errors import RollboxError
from rollbox.stats.dating import BY_CLOCK, BY_HAND, DAY_BY_HAND, UNDATED, Dating
from rollbox.stats.players import Player, told_apart
from rollbox.stats.tally import Seat, replay_record
from rollbox.text.transcript import format_game
from rollbox_core import moves
from rollbox_core.errors import Refused
from rollbox_core.game import Setup
from rollbox_core.moves import Move
from rollbox_core.record import Record, decode

FINISHED, ABANDONED, FLAGGED = range(3)  # stored
WRITTEN = 0  # the number of every written game: a device counts from 1
IS_KEY = "epoch = ? AND number = ? AND twin = ?"
DATED_BY_WORDS = {UNDATED: None, BY_CLOCK: "clock", BY_HAND: "hand", DAY_BY_HAND: "day"}


class Key(NamedTuple):
    """What identifies a game, on every computer that has it."""

    epoch: int
    number: int
    twin: int = 0

    def __str__(self) -> str:
        return f"{self.epoch:08x}-{self.number}" + (f".{self.twin}" if self.twin else "")


class Result(NamedTuple):
    player: Player
    name: str  # differs from the player's where a merge put them in two seats
    total: int
    won: bool  # never without an opponent


class DamagedGame(RollboxError):
    def __init__(self, key: Key) -> None:
        super().__init__(
            f"game {key} is damaged in the database: put a backup in the file's place,"
            f" or run 'rollbox delete {key} --yes'"
        )


def read_record(key: Key, data: object) -> Record:
    try:
        record = decode(data) if isinstance(data, bytes) and data else None
    except Refused:
        record = None
    if record is None or (record.epoch, record.number) != key[:2]:
        raise DamagedGame(key)
    return record


@dataclass(frozen=True)
class StoredGame:
    row: int
    key: Key
    record: Record
    seats: list[Seat]
    players: tuple[str, ...]  # each seat's present name; after a merge, one may be there twice
    status: int
    device: str  # "" for a written game
    synced_at: int
    corrected_at: int
    first_of_sitting: int
    dating: Dating
    deleted: bool

    @property
    def id(self) -> str:
        return str(self.key)

    @cached_property
    def names(self) -> list[str]:
        """`players`, made distinct."""
        return told_apart(self.players)

    @cached_property
    def seated(self) -> list[Player]:
        """`players`, with computers told from people."""
        seats = zip(self.players, self.record.computers, strict=True)
        return [Player(name, bool(style)) for name, style in seats]

    @cached_property
    def setup(self) -> Setup:
        played = self.record.setup
        starters = self.names[: len(played.players)]
        return Setup(played.rules, starters, played.computers, played.real_dice)

    @cached_property
    def moves(self) -> list[Move]:
        latecomers = iter(self.names[len(self.record.setup.players) :])
        return [
            moves.join(next(latecomers)) if move[0] == moves.KIND_JOIN else move
            for move in self.record.moves
        ]

    @property
    def scores(self) -> dict[str, int]:
        # The totals of a game that does not add up may not even be one to a seat.
        return dict(zip(self.names, self.record.totals, strict=False))

    @property
    def winners(self) -> list[str]:
        return [self.names[seat.seat] for seat in self.seats if seat.won]

    @property
    def places(self) -> dict[str, int]:
        """From 1. Only a finished game has them."""
        seats = self.seats if self.status == FINISHED else []
        return {self.names[seat.seat]: seat.place + 1 for seat in seats}

    @property
    def contested(self) -> bool:
        """Whether there was anyone to beat."""
        return len(set(self.seated)) > 1

    @cached_property
    def problem(self) -> str | None:
        return replay_record(self.record).problem(self.record) if self.status == FLAGGED else None

    @property
    def sitting(self) -> str:
        """The same for the games of one power-up or, where that is unknown, of one sync."""
        if self.first_of_sitting:
            return str(Key(self.key.epoch, self.first_of_sitting))
        return f"{self.device}@{self.synced_at}"

    def when(self, form: str = "%Y-%m-%d %H:%M") -> str:
        """In local time. A game with no date is only known to precede its sync."""
        if self.dating.by == UNDATED:
            return "before " + datetime.fromtimestamp(self.synced_at).strftime(form)
        if self.dating.by == DAY_BY_HAND:
            form = form.partition("%H")[0].rstrip(", ")
        return self.dating.local.strftime(form)

    @property
    def results(self) -> list[Result]:
        """The best first."""
        winners = self.winners if self.contested else []
        seats = zip(self.seated, self.scores.items(), strict=False)
        results = [Result(player, name, total, name in winners) for player, (name, total) in seats]
        return sorted(results, key=lambda result: (-result.total, not result.won))

    def result(self) -> str:
        """In a line, such as 'Ann 5150 (won), Bob 3200'."""
        line = ", ".join(f"{name} {total}" + " (won)" * won for _, name, total, won in self.results)
        return line + "".join(f" [{remark}]" for remark in self.remarks)

    @property
    def remarks(self) -> list[str]:
        remarks = {
            "written": self.key.number == WRITTEN,
            "real dice": self.setup.real_dice and self.key.number != WRITTEN,
            "ended early": self.record.moves[-1:] == [moves.END],
            "abandoned": self.status == ABANDONED,
            "does not add up": self.status == FLAGGED,
            "deleted": self.deleted,
        }
        return [remark for remark, holds in remarks.items() if holds]

    def described(self) -> str:
        return f"{self.id}, played {self.when()}: {self.result()}"

    def transcript(self) -> str:
        return format_game(self.setup, self._writable_moves())

    def _writable_moves(self) -> Iterator[Move]:
        """In a game that does not add up, a move may name a seat that is not there."""
        seats = len(self.setup.players)
        for kind, value in self.moves:
            seats += kind == moves.KIND_JOIN
            named = {moves.KIND_LEAVE: value, moves.KIND_REJOIN: value}.get(kind, 0)
            if (value[0] if kind == moves.KIND_TOTAL else named) < seats:
                yield kind, value

    def summary(self) -> dict[str, object]:
        """The game as JSON, less its transcript. These keys are promised to scripts."""
        setup, first = self.setup, self.first_of_sitting
        seats = zip(setup.players, setup.computers, strict=True)
        return {
            "id": self.id,
            "rules": setup.rules.name,
            "finished": self.record.finished,
            "scores": self.scores,
            "winners": self.winners,
            "played_at": _in_utc(self.dating.time) if self.dating.by else None,
            "synced_at": _in_utc(self.synced_at),
            "device": self.device,
            "real_dice": setup.real_dice,
            "computers": {name: style for name, style in seats if style},
            "problem": self.problem,
            "dated_by": DATED_BY_WORDS[self.dating.by],
            "sitting": self.sitting if first else None,
            "corrected_at": _in_utc(self.corrected_at) if self.corrected_at else None,
        }

    def in_full(self) -> dict[str, object]:
        return self.summary() | {"transcript": self.transcript()}


def _in_utc(unix: int) -> str:
    return datetime.fromtimestamp(unix, UTC).isoformat()
