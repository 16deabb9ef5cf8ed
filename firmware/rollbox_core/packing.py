"""Moves, rules and setups as bytes. docs/internals/storage.md has the layout, which only grows."""

from binascii import crc32

from rollbox_core import const
from rollbox_core.errors import Refused
from rollbox_core.game import COMPUTER_STYLES, Setup
from rollbox_core.games import GAMES
from rollbox_core.moves import (
    BANK,
    BUST,
    END,
    KIND_ADJUST,
    KIND_JOIN,
    KIND_KEEP,
    KIND_LEAVE,
    KIND_POINTS,
    KIND_REJOIN,
    KIND_THROW,
    KIND_TOTAL,
    OUTRIGHT,
    PIGGYBACK,
    STAR,
    adjust,
    total,
)
from rollbox_core.names import MAX_NAME, MAX_PLAYERS
from rollbox_core.rules import Rules

if False:  # types only
    from collections.abc import Generator, Sequence
    from typing import TypeAlias, TypeVar

    from rollbox_core.moves import Move

    Bytes: TypeAlias = bytes | bytearray
    Item = TypeVar("Item")

# These lists are stored by position: only append to them.
_STYLES = ("",) + COMPUTER_STYLES
_PLAIN_MOVES = (BANK, BUST, STAR)
_LATER_PLAIN_MOVES = (PIGGYBACK, END, OUTRIGHT)

# A move is a number, and the commoner it is the smaller. These are where each kind starts.
_LEAVE = const(3)
_DICE = const(14)
_POINTS = const(0x100000)
_DICE_END = const(_DICE + 2 * 55987)  # 6 + 36 + ... + 6**6 ways to throw, counted from 1
_REJOIN = const(0x1C000)
_TOTAL = const(0x1C010)
_JOIN = const(0x1C020)
_LATER_PLAIN = const(0x1C021)
_ADD = const(0x1C030)
_TAKE_OFF = const(0x1C040)
_LONGEST_TAIL = 1 + 4 * MAX_NAME


class Damaged(Refused):
    """Bytes that cannot be what they are meant to be."""

    def __init__(self) -> None:
        super().__init__("the stored data is damaged")


def checksum(*pieces: "Bytes") -> bytes:
    """The CRC-32 of the pieces in a row, lowest byte first."""
    crc: int = 0
    for piece in pieces:
        crc = crc32(piece, crc)
    return crc.to_bytes(4, "little")


def pack(*values: "int | str | Bytes") -> bytes:
    """Numbers take seven bits a byte, lowest first; text and bytes go after their length."""
    out = bytearray()
    for value in values:
        if isinstance(value, str):
            value = value.encode()
        number = len(value) if isinstance(value, (bytes, bytearray)) else value
        while number > 0x7F:
            out.append(number & 0x7F | 0x80)
            number >>= 7
        out.append(number)
        if isinstance(value, (bytes, bytearray)):
            out.extend(value)
    return bytes(out)


class Reader:
    """Takes apart what `pack` made. Raises Damaged rather than read past the end."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data = data
        self.at = at

    def more(self) -> bool:
        return self.at < len(self.data)

    def number(self) -> int:
        data, at, value, shift = self.data, self.at, 0, 0
        while at < len(data) and shift < 64:
            byte = data[at]
            at += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                self.at = at
                return value
            shift += 7
        raise Damaged

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise Damaged
        return self.data[self.at - count : self.at]

    def blob(self) -> bytes:
        return self.take(self.number())

    def text(self) -> str:
        try:
            return self.blob().decode()
        except UnicodeError:
            raise Damaged

    def texts(self) -> list[str]:
        """All that are left."""
        found = []
        while self.more():
            found.append(self.text())
        return found

    def choice(self, choices: "Sequence[Item]") -> "Item":
        index = self.number()
        if index >= len(choices):
            raise Damaged
        return choices[index]

    def entry(self, by_number: "dict[int, Item]") -> "Item":
        number = self.number()
        if number not in by_number:
            raise Damaged
        return by_number[number]

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.at)


def pack_move(move: "Move") -> bytes:
    """One byte for up to two dice or none, two for up to five, and three for any other move.

    A newcomer's name, or the amount of a total or an adjustment, follows its three.
    """
    kind, value = move
    tail = b""
    if kind in (KIND_THROW, KIND_KEEP):
        ways = 0
        for face in value:
            ways = ways * 6 + face
        code = _DICE + 2 * ways + (kind == KIND_KEEP)
    elif kind == KIND_POINTS:
        code = _POINTS + value
    elif move in _PLAIN_MOVES:
        code = _PLAIN_MOVES.index(move)
    elif kind == KIND_LEAVE:
        code = _LEAVE + value
    elif kind == KIND_REJOIN:
        code = _REJOIN + value
    elif kind == KIND_TOTAL:
        code, tail = _TOTAL + value[0], pack(value[1])
    elif kind == KIND_ADJUST:
        code, tail = (_ADD if value[1] > 0 else _TAKE_OFF) + value[0], pack(abs(value[1]))
    elif kind == KIND_JOIN:
        code, tail = _JOIN, pack(value)
    else:
        code = _LATER_PLAIN + _LATER_PLAIN_MOVES.index(move)
    if code < 0x80:
        return bytes((code,))
    if code < 0x6000:
        return bytes((0x80 + (code >> 8), code & 0xFF))
    return bytes((0xE0 + (code >> 16), code >> 8 & 0xFF, code & 0xFF)) + tail


def unpack_moves(data: "Bytes", cut_short: bool = False) -> "Generator[Move, None, int]":
    """If the data is `cut_short`, it stops before a move that may be. Returns how far it got."""
    at, end = 0, len(data)
    stop = end - 3 - _LONGEST_TAIL if cut_short else end
    while at < stop:
        code = data[at]
        at += 1 if code < 0x80 else 2 if code < 0xE0 else 3
        if at > end:
            raise Damaged
        if code >= 0xE0:
            code = (code - 0xE0) << 16 | data[at - 2] << 8 | data[at - 1]
        elif code >= 0x80:
            code = (code - 0x80) << 8 | data[at - 1]
        if _DICE + 2 <= code < _DICE_END:
            ways = (code - _DICE) >> 1
            faces = []
            while ways:
                ways -= 1
                faces.append(ways % 6 + 1)
                ways //= 6
            faces.reverse()
            yield KIND_KEEP if code & 1 else KIND_THROW, tuple(faces)
        elif code < _LEAVE:
            yield _PLAIN_MOVES[code]
        elif code < _DICE:
            yield KIND_LEAVE, code - _LEAVE
        elif code >= _POINTS:
            yield KIND_POINTS, code - _POINTS
        else:
            reader = Reader(bytes(data[at : at + _LONGEST_TAIL]))
            yield _later_move(code, reader)
            at += reader.at
    return at


def _later_move(code: int, tail: Reader) -> "Move":
    if _REJOIN <= code < _TOTAL:
        return KIND_REJOIN, code - _REJOIN
    if _TOTAL <= code < _JOIN:
        return total(code - _TOTAL, tail.number())
    if _ADD <= code < _TAKE_OFF:
        return adjust(code - _ADD, tail.number())
    if _TAKE_OFF <= code < _TAKE_OFF + MAX_PLAYERS:
        return adjust(code - _TAKE_OFF, -tail.number())
    if code == _JOIN:
        return KIND_JOIN, tail.text()
    if 0 <= code - _LATER_PLAIN < len(_LATER_PLAIN_MOVES):
        return _LATER_PLAIN_MOVES[code - _LATER_PLAIN]
    raise Damaged


def pack_rules(rules: Rules) -> bytes:
    """A preset's number, and whatever differs from it."""
    kind, base = rules.kind, rules.nearest_preset()
    changes = rules.differences(base)
    (number,) = [number for number, name, _ in kind.presets if name == base.name]
    out = pack(number, "" if rules.name == base.name else rules.name, len(changes))
    for name, value in changes:
        key = kind.key(name)
        assert value is not None  # no preset sets a key that can be unset
        out += pack(key.number, int(value) if key.value_type is int else key.allowed.index(value))
    return out


def read_rules(reader: Reader) -> Rules:
    presets = {preset[0]: (kind, preset) for kind in GAMES for preset in kind.presets}
    kind, (_, base_name, values) = reader.entry(presets)
    name = reader.text()
    changes = {}
    for _ in range(reader.number()):
        key = reader.entry({key.number: key for key in kind.keys})
        changes[key.name] = reader.number() if key.value_type is int else reader.choice(key.allowed)
    base = Rules(kind, base_name, values)
    return base.changed(changes, name or None) if changes or name else base


def pack_setup(setup: Setup) -> bytes:
    out = pack_rules(setup.rules) + pack(int(setup.real_dice))
    for name, style in zip(setup.players, setup.computers):
        out += pack(name, _STYLES.index(style))
    return out


def unpack_setup(data: bytes) -> Setup:
    reader = Reader(data)
    rules = read_rules(reader)
    real_dice = reader.choice((False, True))
    players, computers = [], []
    while reader.more():
        players.append(reader.text())
        computers.append(reader.choice(_STYLES))
    return Setup(rules, players, computers, real_dice)
