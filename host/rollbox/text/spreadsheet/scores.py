"""Which of a table's rows hold final scores, and the scores as people write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rollbox.base.progress import note
from rollbox.text.results import read_score
from rollbox.text.spreadsheet.columns import Columns, is_no_score
from rollbox.text.spreadsheet.sheet import UNCALCULATED, Row, Sheet, rows_named

_TOTAL = re.compile(
    r"((grand|sub|running|overall)[ -]?)?(total|sum)s?( (score|point|win|game|for)s?)?( \d{4})?\W*",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"(average|avg|mean|median|wins|games( won| played)?|count|best|highest|lowest|max|min)\W*",
    re.IGNORECASE,
)
_WITH_STOPS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_AFTER_A_SCORE = re.compile(r"(?<=\d)([.,]00?)?( ?(pts?|points)\.?)?$")  # as a cell's format adds


class ScoreRows:
    """`rows` leaves out subtitles, footnotes and totals."""

    def __init__(self, sheet: Sheet, headings: Row, rows: Sequence[Row], columns: Columns) -> None:
        self._sheet, self._columns, self._at = sheet, columns, columns.scores
        scored = [row for row in rows if self._has_scores(row) and not self._is_summary(row)]
        # 10.350 can only be thousands, since a score is whole. It shows what 10.000 is.
        self._stops_part_thousands = any(
            _WITH_STOPS.fullmatch(text) and not text.endswith(".000")
            for row in scored
            for at in self._at
            if "." in (cell := row.cells.get(at, "")) and (text := _AFTER_A_SCORE.sub("", cell))
        )
        self._score_of = lru_cache(4096)(self._read_score)
        if sheet.split_at_commas:
            for row in scored:
                self._check_not_split(row, headings)
        totals = set(self._bare_totals(scored))
        self.rows = [row for row in scored if row.number not in totals]
        if totals:
            note(f"{sheet.label}: taken for totals, and left out: {rows_named(sorted(totals))}.")

    def score(self, row: Row, at: int) -> int:
        return self._sheet.read(row, at, self._score_of)

    def _read_score(self, text: str) -> int:
        text = _AFTER_A_SCORE.sub("", unicodedata.normalize("NFKC", text[:40]))
        if self._stops_part_thousands and _WITH_STOPS.fullmatch(text):
            return read_score(text.replace(".", ""))
        return read_score(text.replace("\u2019", "'"))

    def _has_scores(self, row: Row) -> bool:
        texts = [text for at in self._at if not is_no_score(text := row.cells.get(at, ""))]
        is_a_remark = len(row.cells) == 1 and not re.match(r"\W*\d", "".join(texts))
        return bool(texts) and not is_a_remark

    def _is_summary(self, row: Row) -> bool:
        columns, date = self._columns, self._columns.cell(row, "date")
        if re.search(r"\d", date):
            return any(map(_TOTAL.fullmatch, (date, columns.cell(row, "player"))))
        names = {columns.roles.get(role) for role in ("player", "winner")}  # Best, or Max
        return all(row.cells.get(at) == UNCALCULATED for at in self._at) or any(
            _TOTAL.fullmatch(text) or (at not in names and _SUMMARY.fullmatch(text))
            for at, text in row.cells.items()
            if at != columns.roles.get("note") and at < columns.beside
        )

    def _bare_totals(self, rows: Sequence[Row]) -> Iterator[int]:
        """Each row that adds up those above without saying so, and the undated rows below it."""
        overall, lately, cell = Counter[int](), Counter[int](), self._columns.cell
        dated = is_totals = False
        for number, row in enumerate(rows):
            scores, date = self._scores(row), cell(row, "date")
            if re.search(r"\d", date) or (cell(row, "player") and not date):
                dated, is_totals = dated or bool(date), False
            elif number > 1 and not is_totals:
                right = [score == overall[at] for at, score in scores.items() if score]
                # One stale total at the foot is forgiven: a score above may have been mended.
                at_the_foot = row is rows[-1] and any(right) and right.count(False) <= dated
                between = dated and len(right) > 1 and Counter(scores) in (overall, lately)
                is_totals = at_the_foot or between
            if is_totals:
                lately.clear()
                yield row.number
            else:
                overall.update(scores)
                lately.update(scores)

    def _scores(self, row: Row) -> dict[int, int]:
        played = (at for at in self._at if not is_no_score(row.cells.get(at, "")))
        return {at: self.score(row, at) for at in played}

    def _check_not_split(self, row: Row, headings: Row) -> None:
        """An unquoted 10,350 is two cells, and moves the scores after it to the wrong players."""
        if row.width > headings.width:
            for (at, text), (_, following) in pairwise(row.cells.items()):
                if re.fullmatch(r"\d{1,3},\d{3}", f"{text},{following}"):
                    problem = f"this row has too many cells: if {text},{following} is one score,"
                    problem += f" write it {text}{following}"
                    raise self._sheet.refusal(row, at, problem)
