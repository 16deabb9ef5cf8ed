"""Drop Dead scores gathered into the bars of a histogram."""

from collections.abc import Iterable
from typing import TypeVar

Weight = TypeVar("Weight", int, float)

_WIDTH, _TOP = 5, 60
# A fifth of all turns score nothing, so 0 has a bar to itself.
BANDS = ["0", *(f"{low}-{low + _WIDTH - 1}" for low in range(1, _TOP, _WIDTH)), f"{_TOP + 1}+"]


def banded(weights: Iterable[tuple[int, Weight]]) -> list[Weight]:
    """Sum (score, weight) pairs for each of BANDS."""
    sums: list[Weight] = [0] * len(BANDS)
    for score, weight in weights:
        sums[(min(score, _TOP + 1) + _WIDTH - 1) // _WIDTH] += weight
    return sums
