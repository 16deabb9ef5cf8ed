"""A game in writing: what `rollbox show` prints, and `replay`, `review` and `import` read."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path

from rollbox.base.errors import RollboxError
from rollbox.base.files import label_of
from rollbox.base.printable import printable, read_spelled_out
from rollbox.text.dates import When, format_date, read_written_date
from rollbox.text.names import find_name, read_name, written_name
from rollbox.text.results import (
    BookSetup,
    FinalScores,
    read_note,
    read_score,
    written_note,
)
from rollbox.text.rules_file import Changes, NamedSets, format_value, rules_named
from rollbox.text.textfile import AtLine, read_text, unknown, whole_number
from rollbox_core import moves
from rollbox_core.errors import Refused
from rollbox_core.game import COMPUTER_STYLES, Game, Setup, Turn
from rollbox_core.games import new_game
from rollbox_core.moves import Faces, Move
from rollbox_core.record_writer import MAX_MOVES
from rollbox_core.rules import Rules

MAX_FILE_BYTES = 1024 * 1024
_LONGEST_LINE = 8000  # ten names with every letter spelled out

_HEADINGS = ("rules", "set", "players", "date", "note")
_WORDS = {
    moves.KIND_THROW: "throw",
    moves.KIND_KEEP: "keep",
    moves.KIND_POINTS: "points",
    moves.KIND_BANK: "bank",
    moves.KIND_BUST: "bust",
    moves.KIND_STAR: "star",
    moves.KIND_PIGGYBACK: "piggyback",
    moves.KIND_OUTRIGHT: "outright",
    moves.KIND_LEAVE: "leave",
    moves.KIND_JOIN: "join",
    moves.KIND_REJOIN: "join",
    moves.KIND_TOTAL: "total",
    moves.KIND_ADJUST: "adjust",
    moves.KIND_END: "end",
}
_KNOWN_WORDS = dict.fromkeys([*_HEADINGS, *_WORDS.values(), "result"])
_BARE_MOVES = {
    _WORDS[move[0]]: move
    for move in (moves.BANK, moves.BUST, moves.STAR, moves.PIGGYBACK, moves.OUTRIGHT, moves.END)
}
_MINUS_SIGNS = str.maketrans("\u2212\u2013\u2014", "---")  # as word processors write them
# A comment, so that a reader which knows nothing of computer players still gets the scores.
_COMPUTER = re.compile(rf"\s*# (.+) is the ({'|'.join(COMPUTER_STYLES)}) computer player\s*")
_RESULTS_OR_MOVES = "a game has results or moves, not both: start the next game with 'rules'"
_SOME_LINES = re.compile(r".{1,65536}[^\n]*\n?", re.DOTALL)


@dataclass(frozen=True)
class Transcript:
    moves: list[Move]
    game: Game  # after the last move
    turns: list[Turn]  # those that ended, in order
    line: int  # where the game starts in its file
    when: When | None
    note: str = ""
    id: str = ""  # if a spreadsheet gives one

    @property
    def of_results(self) -> bool:
        return isinstance(self.game, FinalScores)


def read_game(path: Path | str, named: NamedSets | None = None) -> Transcript:
    """Replay a file that holds one game, or stdin for "-"."""
    return parse(read_text(path, MAX_FILE_BYTES), label_of(path), named)


def parse(text: str, label: str = "the game", named: NamedSets | None = None) -> Transcript:
    """Replay a text that holds one game."""
    games = parse_games(text, label, named)
    first = next(games)
    if second := next(games, None):
        raise AtLine(label, second.line, "a second game starts here: give one game at a time")
    return first


def parse_games(text: str, label: str, named: NamedSets | None = None) -> Iterator[Transcript]:
    """Replay each game in turn. The first line that is wrong raises RollboxError, naming itself."""
    rules_of = cache(partial(rules_named, named=named))
    reader = _Reader(label, rules_of)
    for number, line in enumerate(_lines(text), start=1):
        try:
            word, rest, move = _statement(line)
            if move and reader.takes_moves:  # nearly every line
                reader.play(move)
                continue
            if word == "rules" and reader.start:
                yield reader.transcript()
                reader = _Reader(label, rules_of, reader.date_of_next)
            if word:
                reader.read(number, word, rest)
        except AtLine:
            raise
        except (Refused, RollboxError) as error:
            raise AtLine(label, number, str(error)) from error
    if reader.date_of_next:
        raise reader.misplaced_date()
    yield reader.transcript()


def read_faces(text: str) -> Faces:
    """Dice written as `1 1 5`, `1,1,5` or `115`."""
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch("[0-9]{1,12}", word):
            raise RollboxError(f"{word[:24]!r} is not a die: faces are 1 to 6")
    return moves.checked_faces(map(int, "".join(words)))


def format_game(
    setup: Setup,
    played: Iterable[Move],
    when: When | None = None,
    note: str = "",
    results: Sequence[int] = (),
) -> str:
    """`results` has each seat's final score, for a game that has no moves."""
    base = setup.rules.nearest_preset()
    label = "" if setup.rules.name == base.name else f"  # {printable(setup.rules.name)}"
    lines = [f"rules {base.name}{label}"]
    for key, value in setup.rules.differences(base):
        lines.append(f"set {key} {value if isinstance(value, str) else format_value(value)}")
    if when:
        lines.append(f"date {format_date(when)}")
    if note:
        lines.append(f"note {written_note(note)}")
    names = [written_name(name) for name in setup.players]
    lines.append("players " + ", ".join(names))
    for name, style in zip(names, setup.computers, strict=True):
        if style:
            lines.append(f"# {name} is the {style} computer player")
    for move in played:
        if move[0] == moves.KIND_JOIN:
            names.append(written_name(move[1]))
        lines.append(_format_move(move, names))
    lines += [f"result {names[seat]} {score}" for seat, score in enumerate(results)]
    return "\n".join(lines) + "\n"


def _format_move(move: Move, names: list[str]) -> str:
    kind, value = move
    word = _WORDS[kind]
    if kind in (moves.KIND_THROW, moves.KIND_KEEP):
        return f"{word} {' '.join(map(str, value))}"
    if kind == moves.KIND_POINTS:
        return f"{word} {value}"
    if kind == moves.KIND_JOIN:
        return f"{word} {names[-1]}"
    if kind in (moves.KIND_LEAVE, moves.KIND_REJOIN):
        return f"{word} {names[value]}"
    if kind in (moves.KIND_TOTAL, moves.KIND_ADJUST):
        return f"{word} {names[value[0]]} {value[1]}"
    return word


def _lines(text: str) -> Iterator[str]:
    """A block at a time: a list of all a large file's lines would be several times its size."""
    blocks = (found[0].removesuffix("\n") for found in _SOME_LINES.finditer(text))
    return chain.from_iterable(block.split("\n") for block in blocks)


@lru_cache(maxsize=2**16)  # there are 56,000 throws, and a large file repeats them all
def _statement(line: str) -> tuple[str, str, Move | None]:
    """A line's first word, the rest, and its move if that is the same at any table."""
    statement = line.partition("#")[0].strip()
    if len(statement) > _LONGEST_LINE:
        raise RollboxError(f"this line is too long: the limit is {_LONGEST_LINE:,} characters")
    words = statement.split(maxsplit=1)
    if not words:
        return "#" if _COMPUTER.fullmatch(line[:500]) else "", line, None
    word, rest = words[0].lower().removesuffix(":"), "".join(words[1:]).strip()
    if word not in _KNOWN_WORDS:
        raise unknown("word", word, _KNOWN_WORDS)
    if word == "note":  # "game #3" is part of a note, and "# " starts a comment
        return "note", re.split(r"\s#\s", line.lstrip()[len(words[0]) :], maxsplit=1)[0], None
    if word == "throw":
        return "throw", "", moves.throw(read_faces(rest))
    if word == "keep":
        return "keep", "", moves.keep(read_faces(rest))
    if word == "points":
        return "points", "", moves.points(whole_number(rest))
    if word in _BARE_MOVES and rest:
        raise RollboxError(f"'{word}' stands alone: remove {rest[:24]!r}")
    return word, rest, _BARE_MOVES.get(word)


class _Reader:
    """Builds one game from its lines."""

    def __init__(
        self, label: str, rules_of: Callable[[str], Rules], dated: tuple[int, When] | None = None
    ) -> None:
        self._label, self._rules_of = label, rules_of
        self.start = 0  # the number of the `rules` line
        self._date = dated  # (line number, date)
        # A date that is too late for this game. It may stand just above the next game's rules.
        self.date_of_next: tuple[int, When] | None = None
        self._changes: Changes | None = None
        self._seated = False
        self._game: Game  # from the `players` line on
        self.takes_moves = False
        self._moves: list[Move] = []
        self._turns: list[Turn] = []
        self._note = ""
        self._results: dict[int, int] = {}  # by seat

    def read(self, number: int, word: str, rest: str) -> None:
        if word == "#":
            self._note_computer(rest)
        elif self.date_of_next:
            raise self.misplaced_date()
        elif word == "date":
            when = read_written_date(rest)
            if self._date or self._moves or self._results:
                self.date_of_next, self.takes_moves = (number, when), False
            else:
                self._date = number, when
        elif word == "note" and self.start:
            if self._note or self._moves or self._results:
                raise RollboxError("'note' is out of place: a game has one, before its first move")
            self._note = read_note(read_spelled_out(rest))
        elif word == "result" and self._seated:
            self._read_result(rest)
        elif self._results:
            raise RollboxError(_RESULTS_OR_MOVES)
        elif self.takes_moves:
            self.play(_table_move(word, rest, self._game))
        else:
            self._read_heading(number, word, rest)

    def play(self, move: Move) -> None:
        if len(self._moves) >= MAX_MOVES and move != moves.END:
            problem = f"this game is too long: the limit is {MAX_MOVES:,} moves"
            raise AtLine(self._label, self.start, problem)
        game = self._game
        turn = game.turn
        game.play(move)
        self._moves.append(move)
        if game.last_turn is turn:
            self._turns.append(turn)

    def misplaced_date(self) -> RollboxError:
        assert self.date_of_next
        problem = "'date' is out of place: a game has one, before its first move"
        return AtLine(self._label, self.date_of_next[0], problem)

    def transcript(self) -> Transcript:
        if self._seated:
            when = self._date[1] if self._date else None
            game = self._final_scores() if self._results else self._game
            return Transcript(self._moves, game, self._turns, self.start, when, self._note)
        if self.start:
            problem = "this game has no players: add a line like 'players Ann, Bob'"
            raise AtLine(self._label, self.start, problem)
        raise RollboxError(
            f"{self._label} holds no game: it needs 'rules classic', then 'players Ann, Bob'"
        )

    def _read_result(self, rest: str) -> None:
        if self._moves:
            raise RollboxError(_RESULTS_OR_MOVES)
        seat, score = _seat_and_number("result", rest, self._game)
        if seat in self._results:
            raise RollboxError(f"{self._game.players[seat]} has a result already: keep one")
        self._results[seat], self.takes_moves = read_score(score), False

    def _final_scores(self) -> FinalScores:
        players = self._game.players
        for seat, name in enumerate(players):
            if seat not in self._results:
                problem = f"{name} has no result: add a line like 'result {name} 1200'"
                raise AtLine(self._label, self.start, problem)
        return FinalScores(self._game.setup, [self._results[seat] for seat in range(len(players))])

    def _read_heading(self, number: int, word: str, rest: str) -> None:
        if not self._changes:
            if word != "rules":
                raise RollboxError("a game starts with its rules: add a line 'rules classic'")
            self.start = number
            self._changes = Changes(self._rules_of(rest), self._label)
        elif word == "set":
            key, value = [*re.split(r"\s*=\s*|\s+", " ".join(rest.split()), maxsplit=1), ""][:2]
            self._changes.add(number, key, value)
        elif word == "players":
            names = [read_name(name) for name in rest.removesuffix(",").split(",", maxsplit=100)]
            self._game = new_game(BookSetup(self._changes.applied(), names))
            self._seated = self.takes_moves = True
        else:
            raise RollboxError("the players come next: add a line like 'players Ann, Bob'")

    def _note_computer(self, comment: str) -> None:
        found = _COMPUTER.fullmatch(comment)
        if found and self._seated and not self._moves:
            setup = self._game.setup
            styles = [
                found[2] if name == read_spelled_out(found[1]) else style
                for name, style in zip(setup.players, setup.computers, strict=True)
            ]
            self._game = new_game(BookSetup(setup.rules, setup.players, styles))


def _table_move(word: str, rest: str, game: Game) -> Move:
    """A move that names a player."""
    if word == "join":
        return game.joining(read_name(rest))
    if word == "leave":
        return moves.leave(_seat_of(rest, game))
    if word == "total":
        seat, amount = _seat_and_number(word, rest, game)
        return moves.total(seat, whole_number(amount))
    if word == "adjust":
        seat, amount = _seat_and_number(word, rest, game)
        return moves.adjust(seat, whole_number(amount.translate(_MINUS_SIGNS)))
    raise RollboxError(f"'{word}' is out of place: the order is rules, set, players, moves")


def _seat_and_number(word: str, rest: str, game: Game) -> tuple[int, str]:
    """The last word is the number, since a name may end in one."""
    *name_part, number = rest.rsplit(maxsplit=1) or [""]
    if not name_part:
        raise RollboxError(f"'{word}' takes a name and a number: write it like {word} Cy 1200")
    return _seat_of(name_part[0].rstrip(","), game), number


def _seat_of(typed: str, game: Game) -> int:
    return game.players.index(find_name("player", read_name(typed), game.players))
