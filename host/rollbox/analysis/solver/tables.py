"""Turns a solution into the table that the device's expert reads: see rollbox_core.advice."""

from collections.abc import Iterator
from itertools import combinations, count

import numpy as np

from rollbox.analysis.solver.throws import Values
from rollbox.analysis.solver.turn import Solution, solve
from rollbox_core.advice import (
    BANKED,
    FOR_POINTS,
    PIGGYBACK,
    TO_REACH,
)
from rollbox_core.five_thousand_keys import MAX_VALUE
from rollbox_core.kind import POINT_STEP
from rollbox_core.layout import MAX_TABLE_BYTES, table_heading
from rollbox_core.rules import Rules

# The highest opening there is. Past it the last verdicts stand: the presets' have all settled by
# about a tenth of the way here.
FARTHEST_REACH = MAX_VALUE // POINT_STEP
# The goals that piggyback lines cover. A turn seldom makes more, with or without one.
PIGGYBACK_REACH = 3000 // POINT_STEP


def build_table(rules: Rules) -> bytes:
    """A table of at most MAX_TABLE_BYTES. If the exact one is larger, close calls are left out."""
    solution = solve(rules)
    garbage = [round(100 * chance) for chance in solution.throws.garbage.values()]
    heading = table_heading(rules) + _spelled(garbage)
    margin, reach = 0.0, PIGGYBACK_REACH
    while True:
        lines = [_line(*comparison, margin) for comparison in _comparisons(solution)]
        table = b"".join([heading, *lines, *_piggyback_lines(solution, reach), b"\n"])
        if len(table) <= MAX_TABLE_BYTES:
            return table
        if reach:  # these go first, as most games never ask
            reach = 0
        else:
            margin = 2 * margin or 0.001


def _piggyback_lines(solution: Solution, reach: int) -> Iterator[bytes]:
    fresh, chances = solution.mean(0, solution.dice), solution.chances(reach + 1)
    for dice in range(1, solution.dice):
        least = [next(steps for steps in count(1) if solution.mean(steps, dice) > fresh)]
        for goal in range(1, reach + 1):
            better = np.flatnonzero(chances[goal::-1, dice] > chances[goal, solution.dice])
            least.append(int(better[0]) if len(better) else 0)
        yield PIGGYBACK % dice + _spelled(least)


def _comparisons(solution: Solution) -> Iterator[tuple[bytes, Values, Values]]:
    """Each pair of options that a throw can offer: its label, and their worths by position."""
    throws = solution.throws
    offered = (pair for offer in throws.offers for pair in combinations(offer.options, 2))
    pairs = sorted({(first.dice, then.dice, first.steps - then.steps) for first, then in offered})

    rows = solution.horizon + throws.most_steps
    means = solution.means(rows + throws.most_steps).T.copy()
    for first, second, gap in pairs:
        yield FOR_POINTS % (first, second, gap), means[first, gap:][:rows], means[second, :rows]

    chances = solution.chances(FARTHEST_REACH + 1).T
    lacking = np.arange(FARTHEST_REACH + 1)
    for first, second, gap in pairs:
        if first != BANKED:  # a bank that reaches the goal needs no table
            label = TO_REACH % (first, second, gap)
            yield label, chances[first, np.maximum(lacking - gap, 0)], chances[second]


def _line(label: bytes, first: Values, second: Values, margin: float) -> bytes:
    """Where the worths differ by less than the share `margin`, the verdict before carries on."""
    clear = np.flatnonzero(np.abs(second - first) >= margin * second)
    turning_points = clear[np.diff((second > first)[clear], prepend=False)]
    runs = np.diff(turning_points, prepend=0).tolist()
    return label + _spelled(runs) if runs else b""


def _spelled(numbers: list[int]) -> bytes:
    return b" ".join(b"%d" % number for number in numbers)
