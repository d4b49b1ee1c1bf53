"""The requests from which the catalogue is chosen."""

from typing import NamedTuple

from ..generation.generator import generate
from ..generation.rng import Rng
from ..model.errors import BudgetExceeded
from ..model.grid import Grid
from ..rating.levels import Level
from ..techniques.ruleset import STANDARD, RuleSet

QUOTAS: dict[Level, int] = {"easy": 300, "medium": 280, "hard": 240, "expert": 180}
# Spare puzzles let the choice thin out the crowded scores.
_SPARE_PERCENT = 25

# (width, height), each with its share. Most people want a board that they can finish at a sitting.
_SIZES = {
    (6, 6): 8, (7, 6): 5, (7, 7): 7, (7, 8): 5, (8, 8): 9, (10, 8): 7, (9, 9): 6, (10, 10): 13, (9, 12): 5,
    (12, 12): 8, (14, 10): 6, (18, 10): 4, (15, 15): 6, (17, 17): 3, (24, 14): 2, (20, 20): 3, (25, 25): 2,
}  # fmt: skip
# Left to itself the generator uses a level's hardest techniques, so some are made with cheaper ones only.
_HARDEST: dict[Level, tuple[str, ...]] = {
    "easy": ("BB", "DE", "DE", "BW", "EL", "EL", "EP", "BS", "CW"),
    "medium": ("PP", "PP", "CR", "IO", "IO", "SN", "OC", "BN", "PJ"),
    "hard": ("WI",),
    "expert": ("WI",),
}
# Techniques too rare to leave to chance.
_LESSONS: dict[Level, tuple[str, ...]] = {
    "easy": ("BW", "BG", "BR", "BS", "CW"),
    "medium": ("EC", "SN", "CL", "PJ"),
    "hard": (),
    "expert": ("NW",),
}
_PUZZLES_A_LESSON = 4


class Recipe(NamedTuple):
    width: int
    height: int
    level: Level
    seed: int
    hardest: str = "NW"
    needs: str | None = None
    symmetric: bool = False
    full: bool = False

    def make(self) -> Grid | None:
        rules = RuleSet(rule for rule in STANDARD if rule.cost <= STANDARD[self.hardest].cost)
        try:
            return generate(
                *self[:4], needs=self.needs, symmetric=self.symmetric, full=self.full, rules=rules
            )
        except BudgetExceeded:
            return None


def recipes() -> list[Recipe]:
    rng, sizes = Rng("catalogue"), [size for size, share in _SIZES.items() for _ in range(share)]
    found: list[Recipe] = []
    for level, quota in QUOTAS.items():
        for code in _LESSONS[level]:
            found += [Recipe(8 + n, 8 + n, level, len(found), needs=code) for n in range(_PUZZLES_A_LESSON)]
        for _ in range(quota + quota * _SPARE_PERCENT // 100):
            (width, height), hardest, style = (
                rng.choice(sizes),
                rng.choice(_HARDEST[level]),
                rng.fraction(),
            )
            symmetric = style < 0.2 and width * height <= 225
            full = style > 0.95 and width * height <= 144 and width * height % 2 == 0
            found.append(Recipe(width, height, level, len(found), hardest, None, symmetric, full))
    return found
