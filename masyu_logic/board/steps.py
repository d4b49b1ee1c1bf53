"""A deduction in bitboards, whose reason is worked out only if someone asks."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from ..model.deduction import Contradiction, Deduction, Shade
from ..model.geometry import Geometry
from ..model.marks import Marks, Premises
from ..model.message import Message
from .position import Board, Facts


class Technique(Protocol):
    """What a step needs to know of the rule that made it."""

    code: str
    name: str
    cost: int


class Reason(NamedTuple):
    facts: Facts
    message: Message
    region: int = 0
    route: tuple[Shade, ...] = ()
    refutation: "Refutation | None" = None
    # The lines and crosses that a look-ahead supposes and follows.
    supposed: tuple[int, int] | None = None
    # Those lines for each of several options.
    cases: tuple[int, ...] = ()
    # The steps that the supposition forces, where they are too many or too hard to see at a glance.
    forced: tuple["Step", ...] = ()
    # The corners that a fence shuts in.
    bay: int = 0


class Clash(NamedTuple):
    """A contradiction."""

    focus: int
    reason: Reason


class Refutation(NamedTuple):
    """Supposed lines and crosses, the steps they lead to, and the contradiction at the end."""

    lines: int
    crosses: int
    chain: tuple["Step", ...]
    clash: Clash

    @property
    def length(self) -> int:
        """The steps to read, those of inner what-ifs included."""
        return sum(1 + step.length for step in self.chain)


class Step:
    """New marks by one rule. `focus` is a cell index."""

    __slots__ = ("_reason", "cost", "crosses", "focus", "lines", "rule")

    def __init__(
        self, rule: Technique, focus: int, lines: int, crosses: int, reason: Reason | Callable[[], Reason]
    ) -> None:
        self.rule, self.focus, self.lines, self.crosses, self.cost = rule, focus, lines, crosses, rule.cost
        self._reason = reason

    @property
    def reason(self) -> Reason:
        if not isinstance(self._reason, Reason):
            self._reason = self._reason()
        return self._reason

    @property
    def is_what_if(self) -> bool:
        return isinstance(self._reason, Reason) and self._reason.refutation is not None

    @property
    def length(self) -> int:
        """A what-if's chain length; 0 for any other step."""
        refutation = self.reason.refutation if self.is_what_if else None
        return refutation.length if refutation else 0

    def narrowed(self, lines: int, crosses: int) -> "Step":
        """The same step, making only those of its marks that are among these."""
        step = Step(self.rule, self.focus, self.lines & lines, self.crosses & crosses, self._reason)
        step.cost = self.cost
        return step

    def deduction(self, geometry: Geometry) -> Deduction:
        reason = self.reason
        refutation = reason.refutation
        return Deduction(
            technique=self.rule.code,
            name=self.rule.name,
            cost=self.cost,
            focus=geometry.cell(self.focus),
            lines=geometry.edges_in(self.lines),
            crosses=geometry.edges_in(self.crosses),
            because=_premises(geometry, reason.facts),
            message=reason.message,
            region=geometry.cells_in(reason.region),
            route=reason.route,
            supposed=Marks(*map(geometry.edges_in, reason.supposed)) if reason.supposed else None,
            cases=tuple(Marks(geometry.edges_in(lines)) for lines in reason.cases) if reason.cases else (),
            forced=tuple(step.deduction(geometry) for step in reason.forced) if reason.forced else (),
            bay=geometry.cells_in(reason.bay),
            assume=Marks(geometry.edges_in(refutation.lines), geometry.edges_in(refutation.crosses))
            if refutation
            else None,
            chain=tuple(step.deduction(geometry) for step in refutation.chain) if refutation else (),
            contradiction=as_contradiction(geometry, refutation.clash) if refutation else None,
        )


def deductions_of(board: Board, steps: Iterable[Step]) -> tuple[Deduction, ...]:
    return tuple(step.deduction(board.geometry) for step in steps)


def _premises(geometry: Geometry, facts: Facts) -> Premises:
    return Premises(
        geometry.cells_in(facts.pearls), geometry.edges_in(facts.lines), geometry.edges_in(facts.crosses)
    )


def as_contradiction(geometry: Geometry, clash: Clash) -> Contradiction:
    focus, (facts, message, region, route, *_) = clash
    return Contradiction(
        geometry.cell(focus), _premises(geometry, facts), message, geometry.cells_in(region), route
    )


def edge_name(geometry: Geometry, edge: int) -> Message:
    a, b = geometry.edge(edge)
    return Message.of("edge", a=a, b=b)
