"""What happened at the table in one game, whichever way it reached the scorebook."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from hashlib import blake2b
from typing import Any, Self

from rollbox.text.results import BookSetup, FinalScores
from rollbox_core.game import Game, Setup
from rollbox_core.moves import KIND_JOIN, Move, join
from rollbox_core.packing import Reader, pack_move, pack_rules, read_rules, unpack_moves
from rollbox_core.record import Record
from rollbox_core.rules import Rules

_SOMEONE = join("?")


@dataclass(frozen=True)
class Play:
    rules: Rules
    players: tuple[str, ...]  # the name in each seat, latecomers included
    computers: tuple[str, ...]  # a style or "" for each player who sat down at the start
    real_dice: bool
    packed_moves: bytes  # without the latecomers' names
    totals: tuple[int, ...]  # as they were claimed: only a replay can tell if they are right
    finished: bool
    of_results: bool = False  # nothing is known but the totals

    @classmethod
    def of_record(cls, record: Record) -> Self:
        setup, packed = record.setup, record.packed_moves
        if len(record.players) > len(setup.players):
            packed = _packed(record.moves)
        table = setup.rules, tuple(record.players), setup.computers, setup.real_dice
        return cls(*table, packed, record.totals, record.finished)

    @classmethod
    def of_game(cls, game: Game, moves: Iterable[Move], real_dice: bool) -> Self:
        table = game.rules, tuple(game.players), game.setup.computers, real_dice
        of_results = isinstance(game, FinalScores)
        return cls(*table, _packed(moves), tuple(game.totals), game.finished, of_results)

    @classmethod
    def from_json(cls, data: Sequence[Any]) -> Self:
        rules, players, computers, real_dice, moves, totals, finished, of_results = data
        table = rules_from_text(rules), tuple(players), tuple(computers), real_dice
        return cls(*table, b64decode(moves), tuple(totals), finished, of_results)

    def as_json(self) -> list[object]:
        table = rules_as_text(self.rules), self.players, self.computers, self.real_dice
        moves = b64encode(self.packed_moves).decode()
        return [*table, moves, self.totals, self.finished, self.of_results]

    @property
    def styles(self) -> tuple[str, ...]:
        """`computers` for every seat. A latecomer is always a person."""
        return self.computers + ("",) * (len(self.players) - len(self.computers))

    @cached_property
    def signature(self) -> int:
        """Equal for the same moves or results under the same rules, whoever played them."""
        table = _table_text(self.rules.game, tuple(self.rules.values.items()), len(self.computers))
        results = f"results {sorted(self.totals)}".encode() * self.of_results
        return hashed(table + self.packed_moves + results)

    def setup(self) -> Setup:
        starters = self.players[: len(self.computers)]
        return BookSetup(self.rules, starters, self.computers, self.real_dice)

    def moves(self) -> list[Move]:
        latecomers = iter(self.players[len(self.computers) :])
        moves = unpack_moves(self.packed_moves)
        return [join(next(latecomers)) if move == _SOMEONE else move for move in moves]


def hashed(data: bytes) -> int:
    """These are stored, and the ids of paper games come from them, so this never changes."""
    return int.from_bytes(blake2b(data, digest_size=5).digest())


def rules_as_text(rules: Rules) -> str:
    """As a device packs them, a layout that only grows."""
    key = rules.game, rules.name, tuple(rules.values.items())
    if key not in _rules_texts:
        _rules_texts[key] = b64encode(pack_rules(rules)).decode()
    return _rules_texts[key]


@lru_cache(256)
def rules_from_text(text: str) -> Rules:
    return read_rules(Reader(b64decode(text)))


_rules_texts: dict[object, str] = {}  # packing searches the presets, which is slow


def _packed(moves: Iterable[Move]) -> bytes:
    return b"".join(map(_packed_move, moves))


@cache  # a long file has the same few thousand moves over and over
def _packed_move(move: Move) -> bytes:
    return pack_move(_SOMEONE if move[0] == KIND_JOIN else move)


@cache
def _table_text(game: str, values: tuple[tuple[str, int | str], ...], seats: int) -> bytes:
    return json.dumps([game, dict(values), seats], sort_keys=True).encode()
