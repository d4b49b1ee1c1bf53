"""Telling a run of trivial steps as one: a path with one way, or a corridor of dead ends."""

from collections.abc import Sequence
from functools import partial

from ..board.position import Facts
from ..board.steps import Reason, Step
from ..model.geometry import Geometry, lowest
from ..model.message import Message, name_cells
from .classic import DeadEnd, OneWay

_LONGEST_RUN = 8


def merge_runs(geometry: Geometry, steps: Sequence[Step]) -> list[Step]:
    """The same proof, with each such run joined wherever the steps between allow it."""
    runs: list[list[Step]] = []
    for step in steps:
        place = _continued(geometry, runs, step) if isinstance(step.rule, OneWay | DeadEnd) else None
        if place is None:
            runs.append([step])
            continue
        between = [other for run in runs[place + 1 :] for other in run]
        if not _cites([step], between):
            runs[place].append(step)
        elif not _cites(between, runs[place]):
            runs.append([*runs.pop(place), step])
        else:
            runs.append([step])
    return [run[0] if len(run) == 1 else _as_one(geometry, run) for run in runs]


def _continued(geometry: Geometry, runs: list[list[Step]], step: Step) -> int | None:
    for place, run in enumerate(runs):
        if run[-1].rule == step.rule and len(run) < _LONGEST_RUN and _tip(geometry, run[-1]) == step.focus:
            return place
    return None


def _tip(geometry: Geometry, step: Step) -> int:
    return lowest(geometry.touched(step.lines | step.crosses) & ~(1 << step.focus))


def _cites(steps: Sequence[Step], earlier: Sequence[Step]) -> bool:
    return any(
        step.reason.facts.lines & other.lines or step.reason.facts.crosses & other.crosses
        for step in steps
        for other in earlier
    )


def _as_one(geometry: Geometry, run: list[Step]) -> Step:
    lines, crosses = sum(step.lines for step in run), sum(step.crosses for step in run)
    return Step(run[0].rule, run[0].focus, lines, crosses, partial(_reason, geometry, run, lines, crosses))


def _reason(geometry: Geometry, run: list[Step], lines: int, crosses: int) -> Reason:
    facts = Facts()
    for step in run:
        facts |= step.reason.facts
    first, *rest = (geometry.cell(step.focus) for step in run)
    last = geometry.cell(_tip(geometry, run[-1]))
    if lines:
        message = Message.of("OW.run", cell=first, cells=name_cells(rest), other=last)
    else:
        message = Message.of(f"DE.run.{min(len(rest), 2)}", cell=first, cells=name_cells(rest), other=last)
    return Reason(Facts(facts.pearls, facts.lines & ~lines, facts.crosses & ~crosses), message)
