"""A game on its way into the database, from a device, a file or another database."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import blake2b
from typing import NamedTuple

from rollbox.base.errors import RollboxError
from rollbox.stats.dating import Dating
from rollbox.stats.stored import WRITTEN, Key
from rollbox.stats.tally import Replay
from rollbox.text.transcript import Transcript
from rollbox_core.game import Setup
from rollbox_core.moves import KIND_JOIN, Move, join
from rollbox_core.packing import pack_move
from rollbox_core.record import Record
from rollbox_core.record_writer import MAX_MOVES
from rollbox_core.rules import Rules

UNKNOWN_REVISION = -1
LONG_AGO = 1  # the stamp of a change whose time was not kept
_NO_KEY = Key(0, WRITTEN)
_packed = cache(pack_move)  # a long file has the same few thousand moves over and over


class Version(NamedTuple):
    """Two hashes of a record. They are stored: how they are made never changes."""

    play: int  # of its rules and moves, whoever played them and under whatever id
    fingerprint: int  # of those, and of its id, revision, time and names


class Deletion(NamedTuple):
    deleted: bool = False
    stamp: int = 0


class GivenSeat(NamedTuple):
    name: str | None  # None once it has been given back
    stamp: int


@dataclass(frozen=True)
class Arrival:
    record: Record
    device: str
    synced_at: int
    dating: Dating
    revision: int  # the record's own, unless an export did not say
    sitting: int = 0
    archive: int = 0  # the row of the archive that a sync is reading
    inherited: bool = False  # that archive got it from a backup
    rebuilt: bool = False  # from text, so its names may be ones given since
    replay: Replay | None = None  # if reading it has made one
    # What the computer that it comes from knew:
    twin: int = 0
    corrected_at: int = 0
    sort_time: int | None = None
    original_seen: bool = False
    earlier: Collection[Version] = ()
    deletion: Deletion = field(default_factory=Deletion)
    given: Mapping[int, GivenSeat] = field(default_factory=dict)

    @property
    def key(self) -> Key:
        return Key(self.record.epoch, self.record.number, self.twin)

    @cached_property
    def version(self) -> Version:
        return version_of(self.record)

    @property
    def knows_original(self) -> bool:
        return self.revision == 0 or self.original_seen


@dataclass(frozen=True)
class Contents:
    """What a database holds, in the form that another takes in."""

    games: Iterable[Arrival]
    names: Mapping[str, tuple[str, int]] = field(default_factory=dict)  # shown as, and the stamp
    saved_rule_sets: Sequence[tuple[Rules, int]] = ()  # and the stamp
    forgotten: Sequence[Key] = ()


def record_of(written: Transcript, setup: Setup, key: Key = _NO_KEY) -> Record:
    """As a device would have filed it, with no time."""
    if len(written.moves) > MAX_MOVES + 1:  # the last may be the `end` that the limit calls for
        raise RollboxError(f"this game is too long: the limit is {MAX_MOVES:,} moves")
    game, moves = written.game, written.moves
    packed = pack_moves(moves)
    return Record(key.epoch, key.number, 0, None, setup, packed, game.finished, game.totals, moves)


def pack_moves(moves: Iterable[Move]) -> bytes:
    return b"".join(map(_packed, moves))


def version_of(record: Record) -> Version:
    players, moves = record.players, record.packed_moves
    if len(players) > len(record.setup.players):
        moves = pack_moves(join("?") if move[0] == KIND_JOIN else move for move in record.moves)
    rules, seats = record.setup.rules, len(record.setup.players)
    play = _hashed(_table_text(rules.game, tuple(rules.values.items()), seats) + moves)
    filed = [play, record.epoch, record.number, record.revision, record.time, players]
    return Version(play, _hashed(json.dumps(filed).encode()))


@cache
def _table_text(game: str, values: tuple[tuple[str, int | str], ...], seats: int) -> bytes:
    return json.dumps([game, dict(values), seats], sort_keys=True).encode()


def _hashed(data: bytes) -> int:
    """40 bits, so that the sum of millions still fits SQLite's numbers: see seals.py."""
    return int.from_bytes(blake2b(data, digest_size=5).digest())


def may_be_one_game(first: Record, second: Record, same_source: bool = True) -> bool:
    """Whether a correction could turn one into the other. A rebuilt record has lost its time."""
    return (
        first.setup.rules.values == second.setup.rules.values
        and len(first.setup.players) == len(second.setup.players)
        and (first.time == second.time or not same_source)
    )
