"""Exact chances, by counting the ways that dice can fall."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

D6 = (1, 2, 3, 4, 5, 6)


def ways(dice: Iterable[Sequence[int]]) -> Counter[int]:
    """For each total, the number of ways to roll it. A die is the values of its faces."""
    totals = Counter({0: 1})
    for faces in dice:
        rolled: Counter[int] = Counter()
        for total, count in totals.items():
            for face in faces:
                rolled[total + face] += count
        totals = rolled
    return totals


@cache
def chances_on_3d6() -> dict[int, float]:
    return {total: count / 216 for total, count in sorted(ways([D6] * 3).items())}
