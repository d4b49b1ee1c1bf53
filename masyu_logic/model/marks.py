"""Small sets of facts about a board."""

from typing import Any

import attrs

from .places import Cell, Edge, as_cells, as_edges, edges_to_json
from .stored import Stored


@attrs.frozen
class Marks(Stored):
    """Some lines and crosses, such as a what-if's assumption."""

    lines: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)
    crosses: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)

    def to_dict(self) -> dict[str, Any]:
        """The marks as JSON data."""
        return {"lines": edges_to_json(self.lines), "crosses": edges_to_json(self.crosses)}


@attrs.frozen
class Premises(Stored):
    """The facts on the board that a proof uses. ``a | b`` joins two sets of them."""

    pearls: tuple[Cell, ...] = attrs.field(default=(), converter=as_cells)
    lines: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)
    crosses: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)

    def __or__(self, other: "Premises") -> "Premises":
        return Premises(self.pearls + other.pearls, self.lines + other.lines, self.crosses + other.crosses)

    def to_dict(self) -> dict[str, Any]:
        """The premises as JSON data."""
        return {
            "pearls": [[*cell] for cell in self.pearls],
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
        }
