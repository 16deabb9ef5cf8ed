"""What the dice did, beside what fair dice do."""

import math
from dataclasses import dataclass

from rollbox.analysis.games import score_chances
from rollbox.report.chart import Axis
from rollbox.scorebook.figures.bands import BANDS, banded
from rollbox.scorebook.figures.records import LeagueRecord
from rollbox_core.kind import GameKind

_FAIR_SHARE = 1 / 6
_Z_95 = 1.96
_FEWEST_FOR_MARGIN = 60  # below this the normal curve is a poor guide


@dataclass(frozen=True)
class Band:
    label: str
    turns: int
    share: float
    exact: float


@dataclass(frozen=True)
class ScoreChart:
    bands: list[Band]
    shares: Axis
    exact_mean: float


@dataclass(frozen=True)
class FaceChart:
    counts: tuple[int, ...]
    total: int
    usual: tuple[float, float] | None  # where a fair face's share falls 19 times in 20
    shares: Axis  # with one in six at its middle


def score_chart(kind: GameKind, histogram: dict[int, int]) -> ScoreChart | None:
    turns, chances = sum(histogram.values()), list(enumerate(score_chances(kind)))
    if not (turns and chances):
        return None
    columns = BANDS, banded(histogram.items()), banded(chances)
    bands = [Band(label, n, n / turns, exact) for label, n, exact in zip(*columns, strict=True)]
    shares = Axis.covering(0, max(max(band.share, band.exact) for band in bands), 5)
    return ScoreChart(bands, shares, math.fsum(score * chance for score, chance in chances))


def face_chart(counts: tuple[int, ...]) -> FaceChart | None:
    total = sum(counts)
    if not total:
        return None
    margin = _Z_95 * math.sqrt(_FAIR_SHARE * (1 - _FAIR_SHARE) / total)
    usual = (_FAIR_SHARE - margin, _FAIR_SHARE + margin) if total >= _FEWEST_FOR_MARGIN else None
    reach = max(2 * margin, *(1.1 * abs(count / total - _FAIR_SHARE) for count in counts))
    return FaceChart(counts, total, usual, Axis(_FAIR_SHARE - reach, _FAIR_SHARE + reach, reach))


def one_in(record: LeagueRecord) -> int | None:
    """How rare it is for a turn to score this record or more; None if that is not known."""
    chance = math.fsum(score_chances(record.kind)[record.value :]) if record.unit == "points" else 0
    return round(float(f"{1 / chance:.2g}")) if chance > 1e-9 else None
