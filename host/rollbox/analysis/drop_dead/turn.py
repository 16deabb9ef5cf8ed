"""The score of one turn of Drop Dead."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import fsum

from rollbox.analysis.dice import sorted_throws
from rollbox_core.drop_dead import DEADLY, DICE, throw_points

NEGLIGIBLE_TAIL = 1e-12


@cache
def mean(dice: int = DICE) -> Fraction:
    """The mean of what `dice` live dice have yet to score."""
    if not dice:
        return Fraction(0)
    gained, survives = Fraction(0), Fraction(0)
    for (points, left), chance in _outcomes(dice).items():
        if left == dice:
            gained += chance * points
            survives += chance
        else:
            gained += chance * mean(left)
    return gained / (1 - survives)


def distribution(dice: int = DICE) -> tuple[float, ...]:
    """The chance of each score from 0 with `dice` live, until all higher ones are negligible."""
    return _distributions()[dice]


@cache
def _distributions() -> list[tuple[float, ...]]:
    outcomes = [
        [(points, left, float(chance)) for (points, left), chance in _outcomes(dice).items()]
        for dice in range(1, DICE + 1)
    ]
    by_dice: list[list[float]] = [[] for _ in range(DICE + 1)]  # [live dice][points yet to score]
    while 1 - fsum(by_dice[DICE]) >= NEGLIGIBLE_TAIL:
        score = len(by_dice[0])
        by_dice[0].append(0.0 if score else 1.0)
        # A throw either scores or loses a die, so it leads only to chances already known.
        for dice, throws in enumerate(outcomes, 1):
            by_dice[dice].append(
                fsum(p * by_dice[left][score - got] for got, left, p in throws if got <= score)
            )
    return list(map(tuple, by_dice))


def chance_of_points(points: int) -> float:
    """The chance of scoring `points` or more, to within NEGLIGIBLE_TAIL."""
    return fsum(distribution()[points:])


def _outcomes(dice: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each (points, dice left) from one throw."""
    ways: Counter[tuple[int, int]] = Counter()
    for faces, orders in sorted_throws(dice):
        ways[throw_points(faces), sum(face not in DEADLY for face in faces)] += orders
    return {outcome: Fraction(count, 6**dice) for outcome, count in ways.items()}
