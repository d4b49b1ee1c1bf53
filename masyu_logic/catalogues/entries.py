"""Loading the catalogue."""

import json
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import attrs

from ..model.grid import Grid
from ..model.stored import Stored
from ..rating.scorer import Rating, rating_from_dict

EDITIONS = (1, 2, 3)


@attrs.frozen
class CatalogueEntry(Stored):
    """One puzzle of the catalogue.

    Attributes:
        number: Its place, from 1, easiest first. It belongs to one edition.
        grid: The puzzle.
        rating: Its stored rating.
        edition: The edition that the number and the rating come from.
    """

    number: int
    grid: Grid
    rating: Rating
    edition: int = attrs.field(default=EDITIONS[-1], eq=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Release 1.0 had one edition, and did not record it.
        super().__setstate__({"edition": 1, **state})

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


def catalogue(edition: int = EDITIONS[-1]) -> tuple[CatalogueEntry, ...]:
    """The 1000 shipped puzzles of an edition, easiest first. Puzzle number `n` is ``catalogue()[n - 1]``.

    The default is the current edition, 3. Editions 1 and 2 are as they were released, each on its own scale.
    """
    if type(edition) is not int or edition not in EDITIONS:
        raise ValueError(f"the catalogue has editions 1 to {EDITIONS[-1]}, not {edition!r:.40}")
    return tuple(_by_id(edition).values())


def catalogue_entry(id: str, edition: int = EDITIONS[-1]) -> CatalogueEntry | None:
    """The puzzle with an ID: from this edition if it is there, or else from another. None if none has it."""
    catalogue(edition)  # Refuses an edition that there is not.
    return next(filter(None, (_by_id(one).get(id) for one in (edition, *reversed(EDITIONS)))), None)


@cache
def _by_id(edition: int) -> dict[str, CatalogueEntry]:
    """The edition in order, by the stored IDs, which are quicker to read than to work out."""
    name = "catalogue.jsonl" if edition == EDITIONS[-1] else f"catalogue-{edition}.jsonl"
    # A wheel carries the file beside this module; a checkout keeps it in puzzles/.
    shipped = resources.files(__package__) / name
    file = shipped if shipped.is_file() else Path(__file__).parents[2] / "puzzles" / name
    return {
        line["id"]: CatalogueEntry(
            line["number"], Grid(line["rows"]), rating_from_dict(line["rating"]), edition
        )
        for line in map(json.loads, file.read_text(encoding="utf-8").splitlines())
    }
