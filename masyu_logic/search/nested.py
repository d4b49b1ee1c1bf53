"""What-ifs inside a what-if, for when no simple one works."""

from collections.abc import Callable
from functools import cache, partial

from ..board.position import Board
from ..board.steps import Step
from ..board.weight import weight
from ..techniques.rounds import Round, propagate
from ..techniques.rule import BoardRule
from ..techniques.supposing import WhatIf
from .assumptions import assumptions
from .trials import Trial, trial
from .what_ifs import Search, Targets

# So many refuted suppositions are written out and compared.
_SHORTLIST = 6


def nested(search: Search, board: Board, targets: Targets) -> Step | None:
    """The lightest of the nested what-ifs that need the fewest inner ones."""
    stage = search.stages[-1]
    alive = [trial(board, one, stage, search.budget) for one in assumptions(board, *targets)]
    while alive:
        # The assumptions with most consequences are the likeliest to fail.
        alive.sort(key=lambda one: one.end.open.bit_count())
        waiting, alive, steps = alive, [], []
        for one in waiting:
            deeper = _deepened(search, board, one)
            if deeper and deeper.ending == "failed":
                steps.append(search.explain(board, deeper))
                if len(steps) == _SHORTLIST:
                    break
            elif deeper:
                alive.append(deeper)
        if steps:
            return min(steps, key=lambda step: weight(board.geometry, step))
    return None


def _deepened(search: Search, board: Board, outer: Trial) -> Trial | None:
    """The trial after its shallowest inner what-if. None if it has none."""
    assumption, history, end, stage, _ = outer
    geometry = board.geometry
    near = geometry.around(geometry.widened(geometry.touched(board.open ^ end.open)))
    inner = search.shallowest(end, list(assumptions(end, near, near)))
    if inner is None:
        return None
    lines, crosses = inner.else_lines & end.open, inner.else_crosses
    # Few trials come to anything, so the inner what-if is written out only if a proof rests on it.
    history.append(Round(end, lines, crosses, [_Inner(cache(partial(search.refutation, end, inner)))]))
    end, outcome = propagate(end.supposing(lines, crosses, board), [stage], search.budget, history)
    return Trial(assumption, history, end, stage, outcome)


class _Inner(BoardRule):
    code, name, cost = WhatIf.code, WhatIf.name, WhatIf.cost
    _step: Callable[[], Step]

    def __init__(self, step: Callable[[], Step]) -> None:
        vars(self).update(_step=step)

    def steps(self, board: Board, wanted: int) -> list[Step]:
        return [self._step()]
