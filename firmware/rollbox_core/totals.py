"""A device's lifetime figures. They outlive the games that they were counted from."""

from rollbox_core import const
from rollbox_core.game import Game, Turn
from rollbox_core.games import GAMES
from rollbox_core.moves import KIND_THROW
from rollbox_core.names import MAX_PLAYERS
from rollbox_core.packing import Reader, pack

if False:  # types only
    from collections.abc import Sequence
    from typing import TypeAlias

    from rollbox_core.kind import GameKind
    from rollbox_core.moves import Move

    Row: TypeAlias = tuple[int, str]  # points or wins, and whose they are

TOP = 10
MAX_WINNERS = 40
MAX_BESTS = 13  # rule sets of one game: as many as there are presets and saved sets of 5000
NO_WINS = b"\x00"  # a tally with no rows

_NOBODY = (0, "")
_FORMAT_2 = const(16)  # added to the length of the top ten, where the fields of format 2 follow


class Bests:
    """The records under one set of rules, which is known by its name."""

    def __init__(self, game: str, rules: str, turn: "Row", total: "Row") -> None:
        self.game = game
        self.rules = rules
        self.turn = turn
        self.total = total


class Totals:
    """But for `faces`, the lists are replaced and never altered, so that copies can share them."""

    def __init__(self) -> None:
        self.games = 0  # finished, of any kind
        self.faces = [0] * 6  # of every die that the device threw
        # Wins in games of two or more, ever and in this evening, for `ranked` to read. They stay
        # packed, since as objects 40 names take 3 KB of heap. The latest winner is last.
        self.winners = self.tonight = NO_WINS
        # The turns that count, in the game that has the top ten:
        self.turns = 0
        self.points = 0
        self.top_ten: list[Row] = []
        self.bests: list[Bests] = []  # of every other game, the latest played first

    @property
    def best(self) -> int:
        return self.top_ten[0][0] if self.top_ten else 0

    @property
    def wins(self) -> dict[str, int]:
        return dict(ranked(self.winners))

    def copy(self) -> "Totals":
        other = Totals()
        other.games, other.faces, other.bests = self.games, self.faces[:], self.bests
        other.winners, other.tonight = self.winners, self.tonight
        other.turns, other.points, other.top_ten = self.turns, self.points, self.top_ten
        return other

    def play(self, game: Game, move: "Move") -> None:
        """Make a move in the game, and count it."""
        turn = game.turn
        game.play(move)
        if move[0] == KIND_THROW and not game.setup.real_dice:
            faces = self.faces
            for face in move[1]:
                faces[face - 1] += 1
        if game.last_turn is turn and game.counts(turn) and not game.computers[turn.seat]:
            self._count_turn(game, turn)
        if game.finished:
            self._count_result(game)

    def _count_turn(self, game: Game, turn: Turn) -> None:
        row = turn.banked(), game.players[turn.seat]
        if not has_top_ten(game.rules.kind):
            self._count_bests(game, row, _NOBODY)
            return
        self.turns += 1
        self.points += row[0]
        top = self.top_ten
        place = len(top)
        while place and top[place - 1][0] < row[0]:  # an equal score came first, and stays
            place -= 1
        if place < TOP:
            self.top_ten = top[:place] + [row] + top[place : TOP - 1]

    def _count_result(self, game: Game) -> None:
        self.games += 1
        for seat in game.winners() if len(game.players) > 1 else ():
            self.winners = _with_win(self.winners, game.players[seat])
            self.tonight = _with_win(self.tonight, game.players[seat])
        for seat in () if has_top_ten(game.rules.kind) else game.standings():
            if not game.computers[seat] and not game.carried[seat]:
                self._count_bests(game, _NOBODY, (game.totals[seat], game.players[seat]))

    def _count_bests(self, game: Game, turn: "Row", total: "Row") -> None:
        rules, bests = game.rules, self.bests
        old = Bests(rules.game, rules.name, _NOBODY, _NOBODY)
        for each in bests:
            if each.rules == rules.name and each.game == rules.game:
                old = each
        turn = turn if turn[0] > old.turn[0] else old.turn
        total = total if total[0] > old.total[0] else old.total
        if bests and old is bests[0] and turn is old.turn and total is old.total:
            return
        rivals = [each for each in bests if each.game == rules.game and each is not old]
        others = [each for each in bests if each.game != rules.game]
        self.bests = [Bests(rules.game, rules.name, turn, total)] + rivals[: MAX_BESTS - 1] + others

    def pack(self) -> bytes:
        later = self.tonight != NO_WINS or bool(self.bests)
        out = pack(self.games, self.turns, self.points, *self.faces)
        out += _pack_rows(self.top_ten, later * _FORMAT_2) + self.winners
        if later:
            out += self.tonight + pack(len(self.bests))
            for each in self.bests:
                out += pack(each.game, each.rules, *(each.turn + each.total))
        return out


def has_top_ten(kind: "GameKind") -> bool:
    """There is one top ten, and it goes to the first game that ranks its turns."""
    return kind.ranks_turns and kind is [each for each in GAMES if each.ranks_turns][0]  # noqa: RUF015


def ranked(tally: bytes) -> list[tuple[str, int]]:
    """Each winner and their wins, the most first."""
    rows = [(-wins, name.decode()) for wins, name in _read_tally(Reader(tally))]
    return [(name, -negated) for negated, name in sorted(rows)]


def _with_win(tally: bytes, winner: str) -> bytes:
    """When there is no room, the name with the fewest wins goes: of equals, the longest unseen.

    The latest table's worth of winners always stay, or two newcomers would push each other out.
    """
    rows, name = _read_tally(Reader(tally)), winner.encode()
    count = sum([wins for wins, other in rows if other == name])
    rows = [row for row in rows if row[1] != name]
    if len(rows) >= MAX_WINNERS:
        rows.pop(min([(rows[at][0], at) for at in range(len(rows) - MAX_PLAYERS)])[1])
    return _pack_rows(rows + [(count + 1, name)])


def _read_tally(reader: Reader) -> list[tuple[int, bytes]]:
    return [(reader.number(), reader.blob()) for _ in range(reader.number())]


def _pack_rows(rows: "Sequence[tuple[int, str | bytes]]", flag: int = 0) -> bytes:
    return pack(len(rows) + flag, *[field for row in rows for field in row])


def read_totals(reader: Reader) -> Totals:
    totals, number, text = Totals(), reader.number, reader.text
    totals.games, totals.turns, totals.points = number(), number(), number()
    totals.faces = [number() for _ in range(6)]
    later, count = divmod(number(), _FORMAT_2)
    totals.top_ten = [(number(), text()) for _ in range(count)]
    totals.winners = _pack_rows(_read_tally(reader))
    if later:
        totals.tonight = _pack_rows(_read_tally(reader))
        totals.bests = [
            Bests(text(), text(), (number(), text()), (number(), text())) for _ in range(number())
        ]
    return totals
