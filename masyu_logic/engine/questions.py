"""Why one edge is a line or a cross, and why a mark is wrong."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..board.budget import Budget
from ..board.position import Board
from ..board.steps import deductions_of
from ..exact.solutions import solved_grid
from ..model.deduction import Deduction
from ..model.grid import Grid, pack
from ..model.marks import Marks
from ..model.message import Message, name_edges
from ..model.places import Edge
from ..techniques.rounds import UNLIMITED
from ..techniques.ruleset import RuleSet
from .drawn import loop_with
from .finder import Finder
from .proofs import cheapest_proof, shortest_proof

# Of many wrong marks, this many are tried for the shortest proof.
_MOST_CANDIDATES = 4


class Answer(NamedTuple):
    """`proof` is None if none was found. Of an unforced edge's two `loops`, only the first uses it."""

    verdict: Literal["line", "cross", "unforced"]
    proof: tuple[Deduction, ...] | None = None
    loops: tuple[Grid, ...] = ()


def why_edge(grid: Grid, edge: Edge, rules: RuleSet, budget: Budget, cheapest: bool = False) -> Answer:
    """What an unmarked edge is, in a position that some loop fits.

    The proof is the quickest to read that is found, or else the `cheapest` in the total cost of its steps.
    """
    position, board = pack(grid), Board.of(grid)
    index, finder = board.geometry.edge_index(edge), Finder.at(position, rules, budget)
    using = loop_with(position, 1 << index, 0, budget)
    if using and (avoiding := loop_with(position, 0, 1 << index, budget)):
        return Answer("unforced", loops=(solved_grid(position, using), solved_grid(position, avoiding)))
    if cheapest:
        proof = cheapest_proof(finder, board, index, bool(using))
    else:
        proof = found[1] if (found := shortest_proof(finder, board, [(index, bool(using))])) else None
    return Answer("line" if using else "cross", None if proof is None else deductions_of(board, proof))


def verdict_on(edge: Edge, verdict: str, proof: Sequence[Deduction] | None) -> Message:
    said = Message.of(f"why.{verdict}", edge=name_edges([edge]))
    if verdict in ("line", "cross") and proof is None:
        return Message.of("why.unproved", verdict=said)
    if verdict == "cross" and not (proof and edge in proof[-1].crosses):
        return Message.of("why.full", verdict=said)
    return said


def refute(
    right: Grid, wrong: Marks, rules: RuleSet, budget: Budget, longest: int | None = None
) -> tuple[Edge, tuple[Deduction, ...]] | None:
    """Of some marks that the position rules out, the one that is quickest to explain, with the proof."""
    board = Board.of(right)
    geometry = board.geometry
    # A wrong path is explained best where it leaves the right marks, or where it meets a pearl.
    edges = sorted(
        wrong.lines + wrong.crosses, key=lambda edge: not geometry.cell_mask(edge) & board.required
    )
    claims = [(geometry.edge_index(edge), edge in wrong.crosses) for edge in edges[:_MOST_CANDIDATES]]
    found = shortest_proof(
        Finder.at(pack(right), rules, budget), board, claims, longest or UNLIMITED, drawn=True
    )
    return found and (geometry.edge(found[0]), deductions_of(board, found[1]))
