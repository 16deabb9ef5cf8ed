"""Which row has a sheet's headings, and what each column beneath them holds."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from rollbox.base.errors import RollboxError
from rollbox.base.progress import note
from rollbox.text.dates import looks_like_a_date
from rollbox.text.names import folded, read_name
from rollbox.text.spreadsheet.sheet import UNCALCULATED, Row, Sheet, column_name

SEARCHED_ROWS = 30  # for the headings, beneath any titles
# What a column holds, by its heading. "Max" and "Min" are left out, since they are also names.
_HEADINGS = {
    "date": r"(game |play )?(date|day)( played)?|when|played( on| at)?|time ?stamp|date.?time",
    "time": r"time",
    "rules": r"rules?|rule ?set|variant|game type",
    "game": r"(game|match|round)( ?(id|no|nr|number|#))?|id|no|nr|number|#",
    "player": r"(player'?s? ?)?name|players?|who",
    "score": r"(final |total )?(score|points)|pts",
    "winner": r"winners?|won( by)?|who won|win",
    "place": r"place|rank|position",
    "note": r"notes?|comments?|remarks?",
    "total": r"(grand |row )?totals?",
    "unused": r"sum|average|avg|mean|margin|diff(erence)?|year|month|week"
    r"|weekday|index|(high|highest|top|best|winning|low|lowest)( score)?|(no|number) of players"
    r"|rounds|turns|duration|minutes|unnamed: \d+",
}
_FIGURES = re.compile(r"\W*\d[\d\W]*")  # a score or a date: digits, and no letter
_NO_SCORE = re.compile(r"[-\u2013\u2014./x]|n/?a|dnp|absent|did not play|null|none|nan", re.I)
_ABOUT_A_PLAYER = re.compile(
    r"(['\u2019]s)?\W*\b(running|cumulative|totals?|sum|wins|average|avg|place|rank)\b\W*", re.I
)
_NONE = sys.maxsize  # as a column

HOW_TO_LAY_OUT = "use headings like Date, Ann, Bob or like Date, Player, Score"


@dataclass
class Columns:
    """`players` is empty in the layout that has a row for each player of each game."""

    roles: dict[str, int] = field(default_factory=dict)
    players: dict[int, str] = field(default_factory=dict)
    beside: int = _NONE  # where another table starts

    @property
    def scores(self) -> list[int]:
        return list(self.players) or [self.roles.get("score", -1)]

    def cell(self, row: Row, role: str) -> str:
        return row.cells.get(self.roles.get(role, -1), "")


def role_of(heading: str) -> str | None:
    words = " ".join(re.sub(r"\(.*\)|[_.?*]|:$", " ", heading[:60].lower()).split())
    return next((role for role, form in _HEADINGS.items() if re.fullmatch(form, words)), None)


def is_no_score(text: str) -> bool:
    """Whether a cell says that its player did not play."""
    return not text or bool(_NO_SCORE.fullmatch(text))


def heading_rank(row: Row) -> tuple[int, int]:
    return sum(role_of(text) is not None for text in row.cells.values()), len(row.cells)


def find_headings(rows: Sequence[Row]) -> Row | None:
    """The likeliest of the rows of words that stand above the first row of scores."""
    found = []
    for row in rows[:SEARCHED_ROWS]:
        figures = sum(bool(_FIGURES.fullmatch(text)) for text in row.cells.values())
        if len(row.cells) > 1 and not figures:
            found.append(row)
        elif found and figures > 1:
            break
    best = max(reversed(found), key=heading_rank, default=None)
    for upper, lower in pairwise(found):  # as where Scores stands over the names
        if (
            upper is best
            and lower.number == upper.number + 1
            and lower.cells.keys() - {*upper.cells}
        ):
            return lower._replace(cells=upper.cells | lower.cells)
    return best


def read_columns(
    sheet: Sheet, headings: Row, rows: Sequence[Row], names_rules: Callable[[str], bool]
) -> Columns:
    below: defaultdict[int, set[str]] = defaultdict(set)
    for row in rows:
        for at, text in row.cells.items():
            below[at].add(text)
    roles = {
        at: _role(headings.cells.get(at, ""), below[at], names_rules)
        for at in sorted({*headings.cells, *below})
    }
    beside = _table_beside(roles, below)
    for at, role in roles.items():
        is_beside = at >= beside and role in (None, "player", "score", "place")
        if is_beside or (not role and _is_about_a_player(headings.cells.get(at, ""), headings)):
            roles[at] = "unused"
    columns = _named_columns(sheet, headings, roles)
    columns.beside = beside
    left_out = []
    for at, role in roles.items():
        texts = {text for text in below[at] if not is_no_score(text)}
        heading = headings.cells.get(at, "")
        if at in columns.roles.values() or not texts:
            continue
        if "date" not in columns.roles and 2 * sum(map(looks_like_a_date, texts)) >= len(texts):
            columns.roles["date"] = at
        elif not heading and at < min(headings.cells):
            continue  # row numbers, or a place for the word "Total"
        elif role or _has_a_row_a_player(columns) or not any(map(_may_be_a_score, texts)):
            left_out.append(at)
        else:
            columns.players[at] = sheet.read(headings, at, partial(_player, columns))
    for at in _totals_among(columns.players, rows):
        left_out.append(at)
        del columns.players[at]
    # One column of numbers beside one of words is names and scores, in another language.
    is_unclear = len(columns.players) == 1 and not all(roles[at] for at in left_out)
    if rows and (is_unclear or not (columns.players or _has_a_row_a_player(columns))):
        raise RollboxError(f"{sheet.label} does not say who scored what: {HOW_TO_LAY_OUT}")
    for at in left_out:
        what = repr(headings.cells[at][:40]) if at in headings.cells else "with no heading"
        note(f"{sheet.label}: column {column_name(at)}, {what}, is left out.")
    return columns


def _table_beside(roles: dict[int, str | None], below: Mapping[int, set[str]]) -> int:
    """Where a table of standings or records starts: with words, past an empty column."""
    scored = {at for at, role in roles.items() if role in (None, "score")}
    first = min((at for at in scored if any(map(_may_be_a_score, below[at]))), default=_NONE)
    for at, role in roles.items():
        is_of_words = role in (None, "player") and not any(map(_may_be_a_score, below[at]))
        if at > first and at - 1 not in roles and below[at] and is_of_words:
            return at
    return _NONE


def _is_about_a_player(heading: str, headings: Row) -> bool:
    """As is "Ann's total", beside a column Ann."""
    name, words = _ABOUT_A_PLAYER.subn("", heading[:60])
    return bool(words) and folded(name) in map(folded, headings.cells.values())


def _totals_among(scored: Collection[int], rows: Sequence[Row]) -> list[int]:
    """A column that adds up the others, under a heading that we do not know."""
    games, sums = 0, Counter[int]()
    for row in rows[:SEARCHED_ROWS]:
        digits = {at: re.sub(r"\D", "", row.cells.get(at, "")[:20]) for at in scored}
        scores = +Counter({at: int(text) for at, text in digits.items() if text})
        if len(scores) > 2:
            games += 1
            sums.update(at for at, score in scores.most_common(1) if 2 * score == scores.total())
    return [at for at, times in sums.items() if times > max(1, games / 2)]


def _named_columns(sheet: Sheet, headings: Row, roles: dict[int, str | None]) -> Columns:
    columns = Columns()
    totals_are_scores = "player" in roles.values() and "score" not in roles.values()
    for at, role in roles.items():
        role = "score" if role == "total" and totals_are_scores else role
        if not role or role in ("total", "unused"):
            continue
        first = columns.roles.setdefault(role, at)
        if first != at and role != "note":
            problem = f"column {column_name(first)} has the {role} already: keep one"
            raise sheet.refusal(headings, at, problem)
    return columns


def _has_a_row_a_player(columns: Columns) -> bool:
    return "player" in columns.roles and "score" in columns.roles


def _role(heading: str, texts: set[str], names_rules: Callable[[str], bool]) -> str | None:
    """Some headings can mean two things, and what is beneath them says which."""
    role = role_of(heading)
    if role == "game" and texts:
        words = [text for text in texts if not _FIGURES.fullmatch(text)]
        if any(map(names_rules, words)) or all(map(names_rules, texts)):  # Drop Dead, or 5000
            return "rules"
    if role == "player" and texts and all(map(_FIGURES.fullmatch, texts)):  # how many played
        return "unused"
    if role == "date" and texts and all(text.isalpha() for text in texts):  # Saturday
        return "unused"
    return "date" if role == "time" and any(map(looks_like_a_date, texts)) else role


def _may_be_a_score(text: str) -> bool:
    return bool(re.match(r"\W*\d", text)) or text == UNCALCULATED


def _player(columns: Columns, heading: str) -> str:
    if not heading:
        raise RollboxError("this column has scores but no heading: write the player's name here")
    if "player" in columns.roles or looks_like_a_date(heading) or re.match("(?i)score", heading):
        raise RollboxError(f"{heading[:40]!r} is no player's name: {HOW_TO_LAY_OUT}")
    name = read_name(re.sub(r"(?i)(['\u2019]s)?[ _]\(?(score|points|pts)\)?$", "", heading))
    for at, other in columns.players.items():
        if folded(other) == folded(name):
            raise RollboxError(f"{name} has column {column_name(at)} already: keep one")
    return name
