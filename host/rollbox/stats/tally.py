"""What one game adds to the figures, worked out once by replaying it when it arrives.

Tallies are stored as packed rows, which NumPy reads whole: a hundred thousand games, head to head
included, then take a fraction of the time that SQL would need over a table of seats.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from rollbox_core.errors import IllegalMove
from rollbox_core.game import Game, Turn
from rollbox_core.games import new_game
from rollbox_core.moves import KIND_THROW
from rollbox_core.packing import checksum
from rollbox_core.record import Record

# A tally is the number of seats (a byte), DICE, a SEAT for each, best first, a RANKED_TURN for each
# such turn, and a CRC-32. It is stored: a change to these layouts needs a new schema.
# Counts fit in 16 bits, since no record holds that many moves.
FEAT_FIELDS = ("feat_0", "feat_1", "feat_2", "feat_3")  # the game's own: see GameKind.feats
SEAT_FIELDS = {
    "name": "I",
    "seat": "B",
    "computer": "?",
    "carried": "?",
    "place": "B",
    "won": "?",
    "total": "q",
    "turns": "H",
    "points": "q",
    "best_turn": "I",
    **dict.fromkeys(FEAT_FIELDS, "H"),
}
DICE = struct.Struct("<42H")  # 6 faces, then 36 pairs
FACES_END = 1 + 2 * 6
SEAT = struct.Struct("<" + "".join(SEAT_FIELDS.values()))
RANKED_TURN = struct.Struct("<II")  # name, score
SEATS_START = 1 + DICE.size
INTACT = 0x2144DF1C  # the CRC-32 of any bytes that end with their own


class Seat(NamedTuple):
    """The first of SEAT_FIELDS."""

    name: int  # a row of the names table
    seat: int
    computer: bool
    carried: bool  # began with a total brought along
    place: int  # 0 is first
    won: bool


@dataclass(frozen=True)
class Replay:
    game: Game  # after the last move that was legal
    turns: list[Turn]  # those that ended
    fault: str | None = None  # the move that broke the rules

    def problem(self, record: Record) -> str | None:
        """Why the record does not add up, if it does not."""
        game = self.game
        if self.fault:
            return self.fault
        if list(record.totals) != game.totals:
            return f"the device showed {list(record.totals)}, but the moves make {game.totals}"
        if record.finished and not game.finished:
            return "the device called it finished, but the moves stop short"
        if game.finished and not record.finished:
            return "the device called it abandoned, but the moves finish it"
        return None


def replay_record(record: Record) -> Replay:
    game = new_game(record.setup)
    turns: list[Turn] = []
    for number, move in enumerate(record.moves, start=1):
        turn = game.turn
        try:
            game.play(move)
        except IllegalMove as error:
            reason = str(error).rsplit(": ", 1)[0]
            return Replay(game, turns, f"move {number} breaks the rules ({reason})")
        if game.last_turn is turn:
            turns.append(turn)
    return Replay(game, turns)


def tally_game(record: Record, replay: Replay, names: Sequence[int]) -> bytes:
    """`names` has the names row of each seat. A game that does not add up gets those alone."""
    if replay.problem(record):
        nothing = [0] * (len(SEAT_FIELDS) - 2)
        seats = [SEAT.pack(name, seat, *nothing) for seat, name in enumerate(names)]
        return _sealed(len(names), bytes(DICE.size), *seats)
    game = replay.game
    counted = [turn for turn in replay.turns if game.counts(turn)]
    places, winners, seats = game.places(), game.winners(), []
    for seat in game.standings():
        turns = [turn for turn in counted if turn.seat == seat]
        banked = [turn.banked() for turn in turns]
        feats = [sum(times) for times in zip(*map(game.feats, turns), strict=True)]
        feats += [0] * (len(FEAT_FIELDS) - len(feats))
        who = names[seat], seat, bool(game.computers[seat]), bool(game.carried[seat])
        result = places[seat], seat in winners, game.totals[seat]
        seats.append(
            SEAT.pack(*who, *result, len(turns), sum(banked), max(banked, default=0), *feats)
        )
    ranked = counted if game.rules.kind.ranks_turns else []
    scores = (RANKED_TURN.pack(names[turn.seat], turn.banked()) for turn in ranked)
    return _sealed(len(names), DICE.pack(*_count_dice(record)), *seats, *scores)


def is_intact(tally: bytes) -> bool:
    return crc32(tally) == INTACT


def seats_of(tally: bytes) -> list[Seat]:
    """In the order that they sat."""
    packed = tally[SEATS_START : SEATS_START + tally[0] * SEAT.size]
    seats = (Seat(*values[: len(Seat._fields)]) for values in SEAT.iter_unpack(packed))
    return sorted(seats, key=lambda seat: seat.seat)


def _sealed(seats: int, *parts: bytes) -> bytes:
    data = b"".join((bytes([seats]), *parts))
    return data + checksum(data)


def _count_dice(record: Record) -> list[int]:
    counts = [0] * 42
    for kind, faces in () if record.setup.real_dice else record.moves:
        if kind == KIND_THROW:
            for face in faces:
                counts[face - 1] += 1
            # Pairs neither overlap nor span throws: whether a next throw comes depends on this one.
            for second in range(1, len(faces), 2):
                counts[6 * faces[second - 1] + faces[second] - 1] += 1
    return counts
