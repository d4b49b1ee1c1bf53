"""The requests from which the catalogue is chosen."""

from typing import NamedTuple

from ..generation.design import Style
from ..generation.generator import generate
from ..generation.rng import Rng
from ..model.errors import BudgetExceeded
from ..model.grid import Grid
from ..rating.levels import Level
from ..techniques.ruleset import STANDARD
from .entries import EDITIONS, catalogue

# The order in which the first puzzles are meant to bring techniques in.
_TEACHING = ("BB", "WB", "OW", "BP", "WC", "BE", "WP", "DE", "WT", "W2", "BW", "EL")
_FIRST_SIZES = [(5, 5), (6, 5), (6, 6), (6, 6), (7, 6), (7, 7), (8, 8)]
_FIRST_STYLES: list[Style | None] = [None, None, "turn", "mirror"]
_STARTERS_A_STAGE = 30

# For each level, how many new puzzles to make with a design and without, and their sizes.
_ORDERS: dict[Level, tuple[int, int, list[tuple[int, int]]]] = {
    "hard": (10, 10, [(9, 9), (10, 10), (10, 10), (11, 11), (12, 12)]),
    "expert": (10, 40, [(9, 9), (10, 10), (10, 10), (11, 11), (12, 10)]),
}
_STYLES: list[Style] = ["turn", "turn", "turn", "mirror", "mirror", "mirror", "white", "black", "motif"]
# A request that resists is dropped, since there are more than enough.
_BUDGET = 400_000


class Kept(NamedTuple):
    """A puzzle of the previous edition."""

    number: int

    def make(self) -> Grid:
        return catalogue(EDITIONS[-2])[self.number - 1].grid


class Recipe(NamedTuple):
    width: int
    height: int
    level: Level
    seed: int
    style: Style | None = None
    needs: str | None = None
    # Use only so many of the first techniques to be taught; 0 for all of the standard ones.
    taught: int = 0

    def make(self) -> Grid | None:
        rules = STANDARD.only(*_TEACHING[: self.taught]) if self.taught else STANDARD
        try:
            return generate(*self[:4], needs=self.needs, style=self.style, rules=rules, budget=_BUDGET)
        except BudgetExceeded:
            return None


def recipes() -> list[Recipe | Kept]:
    rng, found = Rng("catalogue"), list[Recipe | Kept]()
    for taught in range(3, len(_TEACHING) + 1):
        for _ in range(_STARTERS_A_STAGE):
            style, size = rng.choice(_FIRST_STYLES), rng.choice(_FIRST_SIZES)
            # The generator finds no 5x5 puzzle that is the same after a half turn.
            style = None if (size, style) == ((5, 5), "turn") else style
            found.append(Recipe(*size, "easy", len(found), style, taught=taught))
    for level, (designed, plain, sizes) in _ORDERS.items():
        for place in range(designed + plain):
            found.append(
                Recipe(
                    *rng.choice(sizes), level, len(found), rng.choice(_STYLES) if place < designed else None
                )
            )
    return found + [Kept(entry.number) for entry in catalogue(EDITIONS[-2])]
