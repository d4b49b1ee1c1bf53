"""One justified move."""

from collections.abc import Iterable
from typing import Any, Literal

import attrs

from .grid import Grid
from .marks import Marks, Premises
from .message import Language, Message, as_message, joined, name_edges, name_runs, technique_words, wording
from .places import Cell, Edge, as_cell, as_cells, as_edges, edges_to_json
from .stored import Stored

Colour = Literal["outside", "inside", "a", "b"]

# The most that a step of the easy level costs.
EASY = 9


@attrs.frozen
class Shade(Stored):
    """One stop on a colouring step's route.

    Attributes:
        corner: The top left corner of this cell. Rows run to the height, and columns to the width.
        colour: ``outside`` or ``inside`` the loop; ``a`` or ``b`` where colours are only relative.
    """

    corner: Cell
    colour: Colour

    def to_dict(self) -> dict[str, Any]:
        """The stop as JSON data."""
        return {"corner": [*self.corner], "colour": self.colour}


class Worded(Stored):
    """Gives a value with a `message` its English `text`."""

    __slots__ = ()

    @property
    def message(self) -> Message:
        raise NotImplementedError

    @property
    def text(self) -> str:
        """The message in English. ``message.render(language)`` gives the others."""
        return self.message.render()


def words(message: Message, language: Language) -> dict[str, Any]:
    return {"text": message.render(language), "message": message.to_dict()}


def _drawables(region: tuple[Cell, ...], route: tuple[Shade, ...]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if region:
        data["region"] = [[*cell] for cell in region]
    if route:
        data["route"] = [shade.to_dict() for shade in route]
    return data


@attrs.frozen
class Contradiction(Worded):
    """Where a what-if breaks down.

    Attributes:
        focus: The cell to look at.
        because: Facts that no loop can satisfy together.
        message: What goes wrong.
        region: The cells of a cut-off region, if that is the cause.
        route: The corners of a clash of colours, if that is the cause.
    """

    focus: Cell
    because: Premises
    message: Message
    region: tuple[Cell, ...] = ()
    route: tuple[Shade, ...] = ()

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The contradiction as JSON data."""
        return {
            "focus": [*self.focus],
            "because": self.because.to_dict(),
            **words(self.message, language),
            **_drawables(self.region, self.route),
        }


@attrs.frozen(kw_only=True)
class Deduction(Worded):
    """New marks, with the facts that prove them.

    Attributes:
        technique: The rule's two-character code.
        name: The rule's English name.
        cost: How hard the step is. A what-if's grows with its chain.
        focus: The cell to look at.
        lines: The lines it draws.
        crosses: The edges it rules out.
        because: The facts that alone force those marks.
        message: The reason, as a sentence.
        region: The cells that a parity or connection step reasons about.
        route: The corners that a colouring step passes, in order.
        assume: What a what-if supposes; None for other steps.
        chain: The steps that follow from the assumption.
        contradiction: Where the chain ends; None for other steps.
        supposed: The move that a look-ahead technique tries, with the few marks that it forces. They are
            working to be shown, not marks to be made. None for other steps.
        cases: For Either Way, the part of `supposed` that belongs to each option.
        forced: For Either Way and the look-aheads that close a loop, the steps that make `supposed`.
        bay: For Closed Bay and Connected Colours, the corners that would be fenced in.
    """

    technique: str
    name: str
    cost: int
    focus: Cell = attrs.field(converter=as_cell)
    lines: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)
    crosses: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)
    because: Premises
    message: Message = attrs.field(converter=as_message)
    region: tuple[Cell, ...] = attrs.field(default=(), converter=as_cells)
    route: tuple[Shade, ...] = ()
    assume: Marks | None = None
    chain: tuple["Deduction", ...] = ()
    contradiction: Contradiction | None = None
    supposed: Marks | None = None
    cases: tuple[Marks, ...] = ()
    forced: tuple["Deduction", ...] = ()
    bay: tuple[Cell, ...] = ()

    def apply(self, grid: Grid) -> Grid:
        """The grid with this step's marks made."""
        return grid.with_marks(self.lines, self.crosses)

    def tell(self, depth: int = 2, language: Language = "en") -> str:
        """What to say at one depth: 1 where to look, 2 which technique and why, 3 the move.

        At depth 2 a what-if's chain follows, one numbered line a step.
        """
        if checked_depth(depth) == 1:
            return Message.of("hint.look", cell=self.focus).render(language)
        said = in_full(self, language) if depth == 2 else move_message(self.lines, self.crosses)
        return said.render(language)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The deduction as JSON data."""
        data = {
            "technique": self.technique,
            "name": technique_name(self, language),
            "cost": self.cost,
            "focus": [*self.focus],
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
            "because": self.because.to_dict(),
            **words(self.message, language),
            **_drawables(self.region, self.route),
        }
        if self.supposed:
            data["supposed"] = self.supposed.to_dict()
        if self.cases:
            data["cases"] = [case.to_dict() for case in self.cases]
        if self.forced:
            data["forced"] = [step.to_dict(language) for step in self.forced]
        if self.bay:
            data["bay"] = [[*corner] for corner in self.bay]
        if self.assume and self.contradiction:
            data["assume"] = self.assume.to_dict()
            data["chain"] = [link.to_dict(language) for link in self.chain]
            data["contradiction"] = self.contradiction.to_dict(language)
        return data


def count_steps(steps: Iterable[Deduction]) -> int:
    """The steps to read, those inside what-ifs included."""
    return sum(1 + count_steps(step.chain) for step in steps)


def technique_name(step: Deduction, language: Language) -> str:
    if language == "en":
        return step.name
    return technique_words("name", step.technique, step.name, step.name, language)


def is_built_in(step: Deduction) -> bool:
    """A plug-in may have a built-in technique's code, and must not be given its words."""
    return wording().get(f"name.{step.technique}") == step.name


def name_message(step: Deduction, language: Language = "en") -> Message | str:
    return Message(f"name.{step.technique}") if is_built_in(step) else technique_name(step, language)


def in_full(step: Deduction, language: Language, indent: str = "") -> Message:
    """The technique and the reason, and then a what-if's chain, one numbered line a step."""
    told = [Message.of("step", name=name_message(step, language), code=step.technique, reason=step.message)]
    for number, link in enumerate(step.chain, 1):
        inner = in_full(link, language, indent + "   ")
        told.append(Message.of("step.link", indent=indent + "  ", number=number, step=inner))
    if step.chain and step.contradiction:
        fails = Message.of("step.fails", reason=step.contradiction.message)
        told.append(Message.of("step.end", indent=indent + "  ", fails=fails))
    return joined("lines", told)


def checked_depth(depth: int) -> int:
    if depth not in (1, 2, 3):
        raise ValueError(f"a hint's depth is 1, 2 or 3, not {depth!r}")
    return depth


def move_message(lines: tuple[Edge, ...], crosses: tuple[Edge, ...]) -> Message:
    moves = [Message.of("hint.draw", edges=name_runs(lines))] if lines else []
    if crosses:
        moves.append(Message.of("hint.cross", edges=name_edges(crosses)))
    return joined("sentences", moves)


def reasons(steps: tuple[Deduction, ...]) -> Message:
    return joined("sentences", (step.message for step in steps))
