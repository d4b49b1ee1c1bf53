"""The puzzle of the day. Every release must give the same one, so nothing here may change."""

import datetime
import hashlib
from functools import cache
from typing import Any

import attrs

from .. import LEVELS, Level, catalogue
from ..model.grid import Grid
from ..model.stored import Stored

# A daily puzzle is finished at a sitting, on a phone too.
_FEWEST_CELLS, _MOST_CELLS = 64, 225


@attrs.frozen
class Daily(Stored):
    """The puzzle for one date and level."""

    date: datetime.date
    level: Level
    grid: Grid

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as a line of a JSON Lines collection."""
        return {
            "date": self.date.isoformat(),
            "level": self.level,
            "id": self.grid.id,
            "rows": [*self.grid.rows],
        }


def daily(date: datetime.date | str, level: Level = "medium") -> Daily:
    """The puzzle for a date, such as ``"2027-01-31"``, and a level. It is the same in every release.

    The library reads no clock: pass the player's own date. The puzzles are those of the catalogue's second
    edition that have from 64 to 225 cells, and one comes round again only after all the others of its level.
    """
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r:.40}: choose {', '.join(LEVELS)}")
    try:
        day = datetime.date.fromisoformat(date) if isinstance(date, str) else date
        number = day.toordinal()
    except (ValueError, AttributeError):
        raise ValueError(f"a date is written like 2027-01-31, not {date!r:.40}") from None
    puzzles = _in_daily_order(level)
    return Daily(datetime.date.fromordinal(number), level, puzzles[number % len(puzzles)])


@cache
def _in_daily_order(level: Level) -> list[Grid]:
    grids = (entry.grid for entry in catalogue(edition=2) if entry.rating.level == level)
    grids = (grid for grid in grids if _FEWEST_CELLS <= grid.width * grid.height <= _MOST_CELLS)
    return sorted(grids, key=lambda grid: hashlib.sha256("/".join(grid.rows).encode()).digest())
