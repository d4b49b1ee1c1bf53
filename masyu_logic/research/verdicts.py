"""A verdict on each move of a recorded solve."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from .. import RuleSet
from ..engine import Follower, Judgement, Policy, choice
from ..model.geometry import Geometry
from .logs import Move
from .tables import Row

# After a pause of more seconds than this, a line in the same direction is a new thought.
_LONGEST_PAUSE_IN_A_RUN = 2.0


def runs(geometry: Geometry, moves: Sequence[Move]) -> Iterator[list[Move]]:
    """The moves, with lines that were drawn one after another into a straight stretch kept together."""
    run, stretch = list(moves[:1]), 1 << moves[0].edge if moves else 0
    for last, move in pairwise(moves):
        bit = 1 << move.edge
        in_line = (last.edge < geometry.span) == (move.edge < geometry.span) and geometry.touched(
            bit
        ) & geometry.touched(stretch)
        paused = (
            None not in (last.time, move.time)
            and (move.time or 0) - (last.time or 0) > _LONGEST_PAUSE_IN_A_RUN
        )
        if not (last.action == move.action == "line" and in_line and not bit & stretch) or paused:
            yield run
            run, stretch = [], 0
        run.append(move)
        stretch |= bit
    if run:
        yield run


def judged(follower: Follower, run: list[Move]) -> list[Judgement | None]:
    """The verdict on each move of a run, in the order drawn. An erasure has none."""
    edges = [move.edge for move in run]
    if run[0].mark is None:
        follower.erase(edges)
        return [None]
    found = {one.edge: one for one in follower.mark(edges, run[0].mark == "line")}
    return [found[edge] for edge in edges]


def is_aided(run: list[Move]) -> bool:
    return any(move.helped for move in run)


def is_choice(run: list[Move], aided: bool) -> bool:
    """Whether the solver chose to begin this run. With `aided`, a hint's choice counts as theirs."""
    return not run[0].merged and (aided or not is_aided(run))


def verdict_row(one: Judgement | None, rules: RuleSet, policies: Mapping[str, Policy]) -> Row:
    if one is None:
        return {"verdict": "erased", "continues": False}
    codes = {code for code, _ in one.offered}
    row: Row = {
        "verdict": one.verdict,
        "continues": one.continues,
        "on_offer": len(one.offered),
        "offered": " ".join(code for code in rules.codes if code in codes),
        "easiest_cost": min((cost for _, cost in one.offered), default=None),
    }
    if one.technique:
        row |= {"technique": one.technique, "cost": one.cost, "chain_length": one.chain, "steps": one.steps}
        row |= {"also": " ".join(one.also)} if one.verdict == "deduced" else {}
    elif one.verdict == "deduced":
        row |= {"cost": 0, "steps": 0}
    if met := one.choice:
        for name, policy in policies.items():
            row[f"predicted_{name}"] = bool(met.offers) and met.made[choice(policy, met.offers)]
    return row
