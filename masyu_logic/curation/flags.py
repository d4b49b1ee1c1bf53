"""What an editor may hold against a sound puzzle."""

from collections.abc import Collection, Sequence

from .. import Rating
from ..model.grid import Grid
from ..model.places import Cell, straight_runs
from ..rating import CEILINGS, course_of

FLAGS = ("dull", "bottleneck", "hard_start", "needless_pearls")

# Steps up to this cost only restate the rules of Masyu.
OBVIOUS = 2
# The start of a solve is the first fifth of its lines, as the pearls by the border alone often give a tenth.
START_PERCENT = 20
# Most published puzzles have a pearl or two that they could spare, for the sake of a pattern.
SPARE_ONE_IN = 3


def flags_of(rating: Rating, solution: Grid, removable: Sequence[Cell] | None) -> tuple[str, ...]:
    course = course_of(rating)
    hard = [drawn for drawn, cost in course if cost > CEILINGS["easy"]]
    holds = {
        "dull": all(cost <= OBVIOUS for _, cost in course) or len([*straight_runs(solution.lines)]) == 4,
        "bottleneck": len(hard) == 1,
        "hard_start": bool(hard) and 100 * hard[0] < START_PERCENT * len(solution.lines),
        "needless_pearls": SPARE_ONE_IN * len(removable or ()) > len(solution.whites + solution.blacks),
    }
    return tuple(flag for flag in FLAGS if holds[flag])


def checked_flags(names: Collection[str]) -> frozenset[str]:
    for name in names:
        if name not in (*FLAGS, "flagged"):
            raise ValueError(f"unknown flag {name!r:.40}: choose {', '.join(FLAGS)}, or flagged for them all")
    return frozenset(FLAGS if "flagged" in names else names)
