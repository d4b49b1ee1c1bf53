"""One puzzle of a collection."""

from collections.abc import Mapping
from typing import Any

import attrs

from .grid import Grid


@attrs.frozen
class Entry:
    """A grid with what its collection says about it.

    Attributes:
        grid: The puzzle, with any marks.
        metadata: The collection's other keys or columns, such as a title.
        source: The file it came from, if any.
        line: The line it starts on, from 1, if known.
    """

    grid: Grid
    metadata: Mapping[str, Any] = attrs.field(factory=dict, hash=False)
    source: str | None = attrs.field(default=None, eq=False)
    line: int | None = attrs.field(default=None, eq=False)

    def to_dict(self) -> dict[str, Any]:
        """The entry as a line of a JSON Lines collection."""
        return {**self.metadata, **self.grid.to_dict()}
