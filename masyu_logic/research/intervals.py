"""Two 95% intervals that need no extra."""

from collections.abc import Sequence
from itertools import accumulate
from math import comb, sqrt

# The multiple of a standard error that gives a 95% interval.
WIDTH = 1.96

Interval = tuple[float, float] | tuple[None, None]


def share_interval(part: int, whole: int) -> Interval:
    """Wilson's, which stays honest for few trials and for shares of 0 and 1."""
    if not whole:
        return None, None
    middle, reach = part + WIDTH**2 / 2, WIDTH * sqrt(part * (whole - part) / whole + WIDTH**2 / 4)
    low, high = (round(end / (whole + WIDTH**2), 4) + 0.0 for end in (middle - reach, middle + reach))
    return low, high


def median_interval(values: Sequence[float]) -> Interval:
    """From the values' order alone, whatever their distribution. It takes six of them."""
    count, ordered = len(values), sorted(values)
    tails = accumulate(comb(count, below) for below in range(count // 2))
    # Each end may miss the median once in forty times.
    rank = sum(40 * tail <= 2**count for tail in tails)
    return (ordered[rank - 1], ordered[-rank]) if rank else (None, None)
