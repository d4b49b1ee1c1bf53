"""A solve as a table of steps."""

from collections.abc import Iterable, Iterator
from random import Random

from .. import DEFAULT_BUDGET, STANDARD, RuleSet
from ..engine import Budget, Policy, solve_by
from ..model.deduction import Deduction, count_steps
from ..model.entry import Puzzle, as_entry
from ..model.places import Edge, cell_name
from .policies import easiest, policy_named
from .tables import Row, Table, edge_names, tabulate

STEP_COLUMNS = (
    "step", "technique", "name", "cost", "focus", "row", "column", "lines", "crosses", "chain_length",
    "premises", "depends_on", "depth",
)  # fmt: skip
_COLUMNS = (*STEP_COLUMNS, "on_offer", "easiest_cost", "distance", "policy", "seed", "status")


def step_rows(steps: Iterable[Deduction]) -> Iterator[Row]:
    """Describes steps in turn, each with the earlier ones that made its premises."""
    made_by, depths = dict[Edge, int](), [0]
    for number, step in enumerate(steps, 1):
        because = step.because
        earlier = sorted({made_by[edge] for edge in because.lines + because.crosses if edge in made_by})
        depths.append(1 + max((depths[other] for other in earlier), default=0))
        for edge in step.lines + step.crosses:
            made_by.setdefault(edge, number)
        yield {
            "step": number,
            "technique": step.technique,
            "name": step.name,
            "cost": step.cost,
            "focus": cell_name(step.focus),
            "row": step.focus[0],
            "column": step.focus[1],
            "lines": edge_names(step.lines),
            "crosses": edge_names(step.crosses),
            "chain_length": count_steps(step.chain),
            "premises": len(because.pearls + because.lines + because.crosses),
            "depends_on": " ".join(map(str, earlier)),
            "depth": depths[number],
        }


def trace(
    puzzle: Puzzle,
    rules: RuleSet = STANDARD,
    *,
    policy: str | Policy = "easiest",
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Table:
    """Solve from a position as far as the rules go, and give one row a step.

    Args:
        puzzle: A grid, or an entry of a collection or of the catalogue.
        rules: The techniques to use.
        policy: A name in :data:`POLICIES`, ``likely``, a :class:`ChoiceModel`, or any function from an
            :class:`Offer` to a key. The offer with the lowest key is taken. ``easiest`` takes the steps of
            :func:`~masyu_logic.solve`.
        seed: For policies that use chance.
        budget: The most work to do. If it runs out, the rows so far have the status ``stuck``.
        time_limit: The most seconds to take.
    """
    entry, (name, key), work = as_entry(puzzle), policy_named(policy), Budget(budget, time_limit)
    taken, status = solve_by(entry.grid, rules, None if key is easiest else key, Random(seed), work)
    ending = {"policy": name, "seed": seed, "status": status}
    rows = [
        row | {"on_offer": one.on_offer, "easiest_cost": one.easiest_cost, "distance": one.distance} | ending
        for row, one in zip(step_rows(one.step for one in taken), taken, strict=True)
    ]
    return tabulate(_COLUMNS, rows, rules, entry)
