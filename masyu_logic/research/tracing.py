"""A solve as a table of steps."""

from collections.abc import Iterator
from random import Random

from ..engine import (
    DEFAULT_BUDGET,
    STANDARD,
    Board,
    Budget,
    Finder,
    Moment,
    RuleSet,
    Step,
    distance,
    distinct,
    is_over,
    last_cells,
    on_offer,
    status,
)
from ..model.entry import Puzzle, as_entry
from ..model.errors import BudgetExceeded
from ..model.geometry import bits
from ..model.grid import pack
from ..model.places import cell_name
from .offers import Offer, aged
from .policies import Policy, choice, easiest, policy_named
from .tables import Row, Table, edge_names, tabulate

STEP_COLUMNS = (
    "step", "technique", "name", "cost", "focus", "row", "column", "lines", "crosses", "chain_length",
    "premises", "depends_on", "depth",
)  # fmt: skip
_COLUMNS = (*STEP_COLUMNS, "on_offer", "easiest_cost", "distance", "policy", "seed", "status")


class StepRows:
    """Describes steps in turn, each with the earlier ones that made its premises."""

    def __init__(self, board: Board) -> None:
        self._geometry = board.geometry
        self._made_by: dict[int, int] = {}
        self._depths = [0]

    def row(self, step: Step) -> Row:
        geometry, facts, number = self._geometry, step.reason.facts, len(self._depths)
        earlier = sorted({self._made_by.get(edge, 0) for edge in bits(facts.lines | facts.crosses)} - {0})
        self._depths.append(1 + max((self._depths[other] for other in earlier), default=0))
        for edge in bits(step.lines | step.crosses):
            self._made_by.setdefault(edge, number)
        row, column = focus = geometry.cell(step.focus)
        return {
            "step": number,
            "technique": step.rule.code,
            "name": step.rule.name,
            "cost": step.cost,
            "focus": cell_name(focus),
            "row": row,
            "column": column,
            "lines": edge_names(geometry.edges_in(step.lines)),
            "crosses": edge_names(geometry.edges_in(step.crosses)),
            "chain_length": step.length,
            "premises": sum(mask.bit_count() for mask in facts),
            "depends_on": " ".join(map(str, earlier)),
            "depth": self._depths[number],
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
    finder = Finder.at(pack(entry.grid), rules, work)
    board = Board.of(entry.grid)
    described, rows = StepRows(board), []
    try:
        for step, setting in _steps(finder, rules, board, key, Random(seed)):
            rows.append(described.row(step) | setting)
            board = board.after(step.lines, step.crosses)
        reached = status(finder.oracle, board)
    except BudgetExceeded:
        reached = "stuck"
    ending = {"policy": name, "seed": seed, "status": reached}
    return tabulate(_COLUMNS, [row | ending for row in rows], rules, entry)


def _steps(
    finder: Finder, rules: RuleSet, board: Board, policy: Policy, random: Random
) -> Iterator[tuple[Step, Row]]:
    direct = Finder(rules.without("WI", "NW"), finder.oracle, finder.budget)
    # Counting has a budget of its own, so that it cannot change how far the solve gets.
    counting, near = Finder(rules, finder.oracle, finder.budget.renewed()), 0
    last, ages = 0, dict[int, int]()
    while not is_over(finder, board):
        steps = distinct(on_offer(direct, board))
        count: int | None = len(steps)
        # Asking the hint engine settles ties as it does.
        step = finder.next_step(board, near) if policy is easiest else None
        if not steps:
            steps = finder.what_ifs(board) if policy is not easiest else [step] if step else []
            if not steps:
                return
            count = counting.count_what_ifs(board)
        if step is None:
            finder.budget.spend(1)
            ages = aged(ages, (other.lines | other.crosses for other in steps))
            moment = Moment(board, last, ages=ages)
            step = steps[choice(policy, [Offer(board, one, one, near, random, moment) for one in steps])]
        setting = {"on_offer": count, "easiest_cost": min(other.cost for other in steps)}
        yield step, setting | {"distance": distance(board, step, near) if near else None}
        board, near = board.after(step.lines, step.crosses), 1 << step.focus
        last = last_cells(board, step.lines | step.crosses)
