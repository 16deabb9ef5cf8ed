"""A stored game's chances to win, turn by turn, as a chart."""

from dataclasses import dataclass

from rollbox.analysis.course import DecidingTurn, course_of
from rollbox.report.chart import Axis, round_step
from rollbox.scorebook.stored import StoredGame


@dataclass(frozen=True)
class ChanceChart:
    turns: Axis
    chances: Axis
    lines: list[list[tuple[int, float]]]  # by seat: the turns that have ended, and the chance
    deciding: DecidingTurn | None


def chance_chart(stored: StoredGame) -> ChanceChart | None:
    course = course_of(stored.setup, stored.moves)
    if not course or len(course.moments) < 2:
        return None
    last = course.moments[-1]
    lines = [
        [(turns, chances[seat]) for turns, chances in course.moments if seat < len(chances)]
        for seat in range(len(last.chances))
    ]
    turns = Axis(0, last.turns, round_step(max(last.turns / 5, 1)))
    return ChanceChart(turns, Axis(0, 1, 0.25), lines, course.deciding)
