"""Loading the catalogue."""

import json
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import attrs

from ..model.grid import Grid
from ..rating.scorer import Rating, rating_from_dict

FILE_NAME = "catalogue.jsonl"


@attrs.frozen
class CatalogueEntry:
    """One puzzle of the catalogue.

    Attributes:
        number: Its place, from 1, easiest first. Stable within one version of the scale.
        grid: The puzzle.
        rating: Its stored rating.
    """

    number: int
    grid: Grid
    rating: Rating

    @property
    def id(self) -> str:
        """The grid's ID, which never changes."""
        return self.grid.id

    def to_dict(self) -> dict[str, Any]:
        """The entry as a line of a JSON Lines collection."""
        return {
            "number": self.number,
            "id": self.id,
            "rows": list(self.grid.rows),
            "rating": self.rating.to_dict(),
        }


@cache
def catalogue(edition: int = 1) -> tuple[CatalogueEntry, ...]:
    """The 1000 shipped puzzles of an edition, easiest first. Puzzle number `n` is ``catalogue()[n - 1]``."""
    if edition != 1:
        raise ValueError(f"the catalogue has no edition {edition!r:.40}")
    # A wheel carries the file beside this module; a checkout keeps it in puzzles/.
    shipped = resources.files(__package__) / FILE_NAME
    file = shipped if shipped.is_file() else Path(__file__).parents[2] / "puzzles" / FILE_NAME
    records = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return tuple(CatalogueEntry(r["number"], Grid(r["rows"]), rating_from_dict(r["rating"])) for r in records)
