"""One sentence of an explanation, with everything that should be drawn while it is read."""

from typing import Any, Literal, TypeAlias

import attrs

from .deduction import Worded, words
from .message import Language, Message, technique_words
from .places import Cell, Edge, as_cells, as_edges, edges_to_json
from .stored import Stored

Role: TypeAlias = Literal[
    "focus", "fact", "supposed", "follows", "clash", "wrong", "move", "region", "walk", "inside", "outside",
    "a", "b",
]  # fmt: skip


@attrs.frozen
class Highlight(Stored):
    """Places that play one role in a frame.

    Attributes:
        role: What they are to the sentence:

            - ``focus``: the cell or edge that it calls "this".
            - ``fact``: a pearl or a mark that it rests on, from the board or from an earlier frame.
            - ``supposed``: a mark that holds only within a what-if. The sentences call these dashed.
            - ``follows``: a mark that this frame proves, on the way to the move.
            - ``clash``: the cell where a rule is broken, or the corners that the sentences call ringed.
            - ``wrong``: the player's mistake.
            - ``move``: the marks to make.
            - ``region``: what the sentences call shaded: cells, or the squares centred on some corners.
            - ``walk``: corners in order, which the sentences call dotted.
            - ``inside``, ``outside``: corners on that side of the loop.
            - ``a``, ``b``: corners on opposite sides of it, where it is not known which is the inside.
        cells: Cells, or the pearls in them.
        lines: Edges to show as lines.
        crosses: Edges to show as crosses.
        corners: Each is the top left corner of this cell. Rows run to the height, and columns to the width.
    """

    role: Role
    cells: tuple[Cell, ...] = attrs.field(default=(), converter=as_cells)
    lines: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)
    crosses: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)
    corners: tuple[Cell, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cells or self.lines or self.crosses or self.corners)

    def to_dict(self) -> dict[str, Any]:
        """The role, and whichever places there are, as JSON data."""
        places = {
            "cells": [[*cell] for cell in self.cells],
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
            "corners": [[*corner] for corner in self.corners],
        }
        return {"role": self.role, **{kind: some for kind, some in places.items() if some}}


@attrs.frozen
class Frame(Worded):
    """One inference, in at most 140 characters, that points at the board instead of naming places.

    Attributes:
        message: What to say.
        marks: What to draw over the position meanwhile.
        technique: The code of the technique at work; None in a frame about the player's mistake.
        name: That technique's English name.
    """

    message: Message
    marks: tuple[Highlight, ...]
    technique: str | None = None
    name: str | None = None

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The frame as JSON data."""
        data = {**words(self.message, language), "marks": [mark.to_dict() for mark in self.marks]}
        if self.technique and self.name:
            name = technique_words("name", self.technique, self.name, self.name, language)
            data |= {"technique": self.technique, "name": name}
        return data
