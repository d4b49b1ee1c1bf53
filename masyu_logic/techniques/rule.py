"""The rule object that plug-ins subclass, and the bitboard form that the engine runs."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from typing import Any, ClassVar

from ..board.memory import Note
from ..board.position import Board, Facts
from ..board.steps import Clash, Reason, Step
from ..model.deduction import Deduction, Shade
from ..model.grid import EdgeLike, Grid, pack
from ..model.marks import Premises
from ..model.message import Language, Message, technique_words
from ..model.places import Cell


class Rule(ABC):
    """A named technique. Subclass it, set the three attributes, and write :meth:`deductions`.

    The first paragraph of the class's docstring is the idea, and the second says why it holds.

    Attributes:
        code: Two capital letters or digits, unique in a rule set.
        name: What people call it.
        cost: How hard it is, from 1. Cheaper rules are tried first.
    """

    code: str
    name: str
    cost: int

    @abstractmethod
    def deductions(self, grid: Grid) -> Iterable[Deduction]:
        """Every deduction that this technique makes in a position. Marks already made are ignored."""

    def deduce(
        self,
        focus: Cell,
        message: Message | str,
        *,
        because: Premises,
        lines: Iterable[EdgeLike] = (),
        crosses: Iterable[EdgeLike] = (),
        region: Iterable[Cell] = (),
        route: Iterable[Shade] = (),
    ) -> Deduction:
        """A deduction that carries this rule's code, name and cost."""
        return Deduction(
            technique=self.code, name=self.name, cost=self.cost, focus=focus, message=message,
            because=because, lines=lines, crosses=crosses, region=region, route=tuple(route),
        )  # fmt: skip

    @property
    def idea(self) -> str:
        """The technique in a sentence or two."""
        return self._paragraphs()[0]

    @property
    def proof(self) -> str:
        """Why it holds."""
        return self._paragraphs()[1]

    def _paragraphs(self) -> list[str]:
        text = inspect.cleandoc(type(self).__doc__ or "")
        return [*(" ".join(part.split()) for part in text.split("\n\n")), ""]

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The rule's description as JSON data.

        A table of wording translates it with the keys ``name.XX``, ``idea.XX`` and ``proof.XX``, where ``XX``
        is the code.
        """
        name, idea, proof = (
            technique_words(part, self.code, self.name, getattr(self, part), language)
            for part in ("name", "idea", "proof")
        )
        return {"code": self.code, "name": name, "cost": self.cost, "idea": idea, "proof": proof}

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"<Rule {self.code} {self.name}>"


class RuleError(ValueError):
    """A plug-in rule failed, or returned something that cannot be a deduction from the position."""


class Reach(IntEnum):
    """How much of the board a rule reads, and so how early a what-if search can afford it."""

    LOCAL = 0
    COLOURS = 1
    REGIONS = 2
    LOOKAHEAD = 3


class Frozen:
    """Built-in rules are shared by every caller in the process."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a built-in rule's {name} cannot change; to price it otherwise, pass weights")


class BoardRule(Frozen, Rule):
    """A rule on bitboards: `scan` says where it fires, and `steps` says why."""

    # A rule that does not say is taken to read anything, so nothing that it finds is ever remembered.
    reach: ClassVar[Reach] = Reach.REGIONS
    # Whether its reasons are walks over the corners, and whether those pass through white pearls.
    walks: ClassVar[bool] = False
    whites: ClassVar[bool] = False
    # Whether a look-ahead may be a link in a what-if's chain, where no what-if works without it.
    last_link: ClassVar[bool] = False
    # The code of a rule that makes all of this one's marks and more.
    special_case_of: ClassVar[str | None] = None
    # The code of a rule whose marks `scan_with_base` finds in the same pass.
    extends: ClassVar[str | None] = None

    @abstractmethod
    def steps(self, board: Board, wanted: int) -> Iterable[Step]:
        """The steps that mark any of the wanted edges. They mark open edges only."""

    def among(self, rules: Collection[Rule]) -> "BoardRule":
        """This rule as it works in a set that has only these."""
        return self

    def scan(self, board: Board) -> tuple[int, int]:
        """All the new lines and crosses."""
        lines = crosses = 0
        for step in self.steps(board, board.open):
            lines |= step.lines
            crosses |= step.crosses
        return lines, crosses

    def scan_with_base(self, board: Board) -> tuple[int, int]:
        return self.scan(board)

    def clash(self, board: Board) -> Clash | None:
        """A contradiction that this way of thinking reveals."""
        return None

    def is_contradictory(self, board: Board) -> bool:
        """Whether there is one, without its reason."""
        return self.clash(board) is not None

    def deductions(self, grid: Grid) -> Iterator[Deduction]:
        board = Board.of(grid)
        if not board.branches:
            yield from (step.deduction(board.geometry) for step in self.steps(board, board.open))


class PlugIn(BoardRule):
    """A cells-and-edges rule, seen as a bitboard rule."""

    rule: Rule
    _found: Note[list[Step]]

    def __init__(self, rule: Rule) -> None:
        vars(self).update(rule=rule, code=rule.code, name=rule.name, cost=rule.cost, _found=Note())

    def steps(self, board: Board, wanted: int) -> Iterable[Step]:
        if (steps := board.memory.get(self._found)) is None:
            grid = board.grid()
            try:
                steps = [self._step(board, grid, found) for found in self.rule.deductions(grid)]
            except Exception as error:
                raise RuleError(f"rule {self.code} ({self.name}) failed: {error!r}") from error
            board.memory.put(self._found, steps)
        return [step for step in steps if (step.lines | step.crosses) & wanted]

    def _step(self, board: Board, grid: Grid, found: Deduction) -> Step:
        geometry, because, bare = board.geometry, found.because, grid.without_marks()
        # A cross on a wall says nothing, so authors need not test for the border.
        crosses = [edge for edge in found.crosses if all(map(geometry.holds, edge))]
        lines = [edge for edge in found.lines if all(map(geometry.holds, edge))]
        cited = pack(bare.with_marks(because.lines, because.crosses))
        if (
            cited.lines & ~board.lines
            or cited.crosses & ~board.crosses
            or None in map(grid.pearl, because.pearls)
        ):
            raise ValueError(f"it cites facts that are not on the board: {because}")
        if len(lines) > 8 or not all(map(geometry.holds, (found.focus, *found.region))):
            raise ValueError("a step draws at most eight lines, and its focus and region lie on the board")
        if set(lines) & set(crosses):
            raise ValueError("it makes one edge both a line and a cross")
        facts = Facts(geometry.cell_mask(because.pearls), cited.lines, cited.crosses)
        return Step(
            self,
            geometry.index(found.focus),
            geometry.edge_mask(lines) & board.open,
            geometry.edge_mask(crosses) & board.open,
            Reason(facts, found.message, geometry.cell_mask(found.region), found.route),
        )
