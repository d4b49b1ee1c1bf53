"""Patterns that users write as pictures.

A picture is read into facts about small whole-number offsets, and only those reach the compiler.
"""

import re
from functools import lru_cache
from typing import Any

from ...board.position import Board
from ...board.steps import Reason
from ...model.errors import BudgetExceeded, ParseError
from ...model.geometry import REACH
from ...model.grid import Grid
from ...model.message import Language, Message, listed, name_edges, name_runs
from ...model.outcomes import Hint, hint_of
from ...model.places import Cell, cell_name
from ..ruleset import RESERVED_CODES, STANDARD
from .cases import Case, PatternRule
from .conditions import HERE, Condition, black, free, line, off_board, on_board, shut, white
from .diagrams import Box, Diagram, Fact, counted_from, draw, is_beyond, read
from .proving import denial, solved_board, window_on

DEFAULT_COST = 8
_HIGHEST_COST, _LONGEST_NAME, _LONGEST_IDEA, _LONGEST_PICTURE = 1000, 60, 1000, 10_000
# Line breaks, and whatever could steer a terminal, turn text round or spoil XML.
_NOT_PLAIN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class UnsoundPattern(ParseError):
    """A pattern's marks do not follow from its picture.

    Attributes:
        loop: A solved grid that fits the picture and defies one of the marks.
    """

    def __init__(self, reason: str, source: str | None, line: int | None, loop: Grid) -> None:
        super().__init__(reason, source, line)
        self.args, self.loop = (reason, source, line, loop), loop


class Pattern(PatternRule):
    """A technique given as a picture. It is proved when it is made, and applies in all eight orientations.

    Args:
        picture: Up to 7x7 cells: ``.`` any cell, ``W`` and ``B`` pearls, ``#`` off the board. Between
            them, ``-`` and ``|`` are lines and ``x`` is a blocked edge. The marks that follow are ``+`` for
            a line and ``!`` for a cross.
        code: Two capital letters or digits that no built-in technique has.
        name: What people call it.
        cost: How hard it is, from 1.
        idea: The technique in a sentence or two.

    Raises:
        UnsoundPattern: A loop fits the picture and defies one of its marks.
        ParseError: The picture cannot be read, or can never apply.
        ValueError: The code, name, cost or idea is not allowed.
    """

    _facts: Diagram
    _idea: str

    def __init__(
        self,
        picture: str,
        code: str = "P1",
        name: str | None = None,
        cost: int = DEFAULT_COST,
        idea: str = "",
    ) -> None:
        fields = {"code": code, "name": f"Pattern {code}" if name is None else name, "cost": cost}
        for key, value in {**fields, "idea": idea}.items():
            check_field(key, value)
        if not isinstance(picture, str):
            raise TypeError(f"a pattern's picture is text, not {type(picture).__name__}")
        if len(picture) > _LONGEST_PICTURE:
            raise ParseError(f"a picture is limited to {_LONGEST_PICTURE:,} characters")
        facts = read(picture)
        vars(self).update(fields, _idea=idea, _facts=facts, cases=_proved_cases(facts))

    @property
    def picture(self) -> str:
        """The picture, evenly spaced and without unused rows and columns."""
        return draw(self._facts)

    @property
    def idea(self) -> str:
        """The technique in a sentence or two."""
        return self._idea or Message("pattern.idea").render()

    @property
    def proof(self) -> str:
        """Why it holds."""
        return Message("pattern.proof").render()

    @property
    def example(self) -> Hint:
        """The pattern as a hint on a small board of its own, for :func:`masyu_logic.drawing.svg`."""
        if not (found := solved_board(self._facts)):
            raise BudgetExceeded(f"no small board was found for the pattern {self.code}")
        solved, placed = found
        grid = Grid(solved.rows, [fact.edge for fact in placed if fact.kind == "line"], solved.crosses)
        marks = {fact.edge for fact in placed if fact.follows}
        step = max(self.deductions(grid), key=lambda step: len(marks & {*step.lines, *step.crosses}))
        return hint_of(grid, (step,))

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The rule's description as JSON data, with its picture."""
        data = super().to_dict(language)
        for part in ("idea", "proof"):
            if data[part] == (stock := Message(f"pattern.{part}")).render():
                data[part] = stock.render(language)
        return {**data, "picture": self.picture}

    def __str__(self) -> str:
        """The pattern as a file of patterns has it."""
        fields = {"code": self.code, "name": self.name, "cost": self.cost, "idea": self._idea}
        header = [f"{key}: {value}" for key, value in fields.items() if value]
        return "\n".join([*header, "", *(f"    {row}".rstrip() for row in self.picture.split("\n"))])

    def __reduce__(self) -> tuple[Any, ...]:
        return Pattern, (self.picture, self.code, self.name, self.cost, self._idea)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.code, self._facts))

    def _repr_svg_(self) -> str:
        return self.example._repr_svg_()


def check_field(key: str, value: object) -> None:
    if key == "code":
        if not (isinstance(value, str) and re.fullmatch("[A-Z0-9]{2}", value)):
            raise ValueError(f"a code is two capital letters or digits, not {value!r:.40}")
        if value in RESERVED_CODES:
            raise ValueError(f"the code {value} belongs to the built-in technique {STANDARD[value].name}")
    elif key == "cost":
        if type(value) is not int or not 1 <= value <= _HIGHEST_COST:
            raise ValueError(f"a cost is a whole number from 1 to {_HIGHEST_COST}, not {value!r:.40}")
    else:
        shortest, longest = (1, _LONGEST_NAME) if key == "name" else (0, _LONGEST_IDEA)
        is_plain = isinstance(value, str) and not _NOT_PLAIN.search(value)
        if not (is_plain and shortest <= len(str(value).strip()) <= longest):
            raise ValueError(f"the {key} is one line of {shortest} to {longest} printable characters")


# The fused scanners are cached by the identity of their cases, so equal pictures must share theirs.
@lru_cache(maxsize=1024)
def _proved_cases(facts: Diagram) -> tuple[Case, ...]:
    try:
        _prove(facts)
    except BudgetExceeded:
        raise ParseError("the pattern could be neither proved nor refuted; make it simpler") from None
    facts = counted_from(facts, _focus(facts))
    lines, crosses = ([fact.edge for fact in facts if fact.kind == kind] for kind in ("draw", "cross"))
    # The rarest facts come first, so that the compiled test gives up soonest.
    order = ("B", "W", "line", "border", "shut")
    when = [part for kind in order for fact in facts if fact.kind == kind for part in _conditions(fact)]
    if not any(HERE in fact.cells for fact in facts if fact.kind in ("B", "W", "line")):
        when.append(on_board(HERE))
    when.append(Condition("any", (), tuple(free(*edge) for edge in lines + crosses)))
    return (_DrawnCase("pattern.border", Condition("all", (), tuple(when)), lines, crosses),)


def _prove(facts: Diagram) -> None:
    premises = [fact for fact in facts if not fact.follows]
    ends = [cell for fact in facts if fact.kind == "line" for cell in fact.cells]
    with window_on(facts) as window:
        if window.passage(premises) is None:
            raise ParseError("no loop fits the picture's pearls and marks, so the pattern could never apply")
        for mark in (fact for fact in facts if fact.follows):
            if window.passage([*premises, denial(mark)]) is not None:
                raise _refutation(facts, mark)
    if all(max(map(ends.count, fact.cells)) == 2 for fact in facts if fact.follows):
        raise ParseError(
            "the pattern marks nothing new: a cell with two lines already blocks its other edges"
        )


def _refutation(facts: Diagram, mark: Fact) -> ParseError:
    if not (found := solved_board(facts, (denial(mark),))):
        return ParseError("the pattern is wrong: its marks do not follow from the picture")
    loop, placed = found
    edge = next(fact.edge for fact in placed if fact.follows and denial(fact) in placed)
    claim, truth = ("draws", "does not use") if mark.kind == "draw" else ("crosses out", "uses")
    name = "-".join(map(cell_name, edge))
    loop = loop.without_mark(*edge) if mark.kind == "draw" else loop
    reason = f"the pattern is wrong: it {claim} {name} on this board, but the loop {truth} that edge\n{loop}"
    return UnsoundPattern(reason, None, None, loop)


def _focus(facts: Diagram) -> Cell:
    """A cell with the whole pattern in reach: if possible a pearl, or else on a line; and near the marks."""
    box = Box.around(facts)
    pearls, drawn = (
        {c for f in facts if f.kind in kinds for c in f.cells} for kinds in (("W", "B"), ("line",))
    )
    marked = [cell for fact in facts if fact.follows for cell in fact.cells]
    within_reach = Box(box.bottom - REACH, box.right - REACH, box.top + REACH, box.left + REACH)

    def order(cell: Cell) -> tuple[bool, bool, int]:
        distance = sum(abs(cell[0] - row) + abs(cell[1] - column) for row, column in marked)
        return cell not in pearls, cell not in pearls | drawn, distance

    return min(
        (cell for cell in box.cells() if within_reach.holds(cell) and not is_beyond(facts, cell)), key=order
    )


def _conditions(fact: Fact) -> list[Condition]:
    if fact.kind in ("W", "B"):
        return [(white if fact.kind == "W" else black)(fact.cells[0])]
    if fact.kind != "border":
        return [(line if fact.kind == "line" else shut)(*fact.edge)]
    # In line with the focus, a cell can be off the board on that side only.
    inner, outer = fact.edge
    if inner[0] == outer[0]:
        return [off_board((0, outer[1])), on_board((0, inner[1]))]
    return [off_board((outer[0], 0)), on_board((inner[0], 0))]


class _DrawnCase(Case):
    def reason(self, board: Board, focus: int) -> Reason:
        """A picture has no sentence of its own, so its premises are named."""
        geometry, plain = board.geometry, super().reason(board, focus)
        facts, parts = plain.facts, []
        for key, pearls in (("pattern.black", board.black), ("pattern.white", board.white)):
            if cells := geometry.cells_in(facts.pearls & pearls):
                names = listed([Message.of("the.cell", cell=cell) for cell in cells])
                parts.append(Message.of(key, n=len(cells), cells=names))
        if facts.lines:
            parts.append(Message.of("pattern.lines", edges=name_runs(geometry.edges_in(facts.lines))))
        if crosses := geometry.edges_in(facts.crosses):
            parts.append(Message.of("pattern.crosses", n=len(crosses), edges=name_edges(crosses)))
        if not parts:
            return plain
        return Reason(facts, Message.of("pattern", cell=geometry.cell(focus), facts=listed(parts)))
