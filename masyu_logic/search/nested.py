"""What-ifs inside a what-if, for when no simple one works."""

from ..board.position import Board
from ..board.steps import Step
from ..board.weight import weight
from ..techniques.rounds import Round, propagate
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
    """The trial after its lightest inner what-if. None if it has none."""
    assumption, history, end, stage, _ = outer
    geometry = board.geometry
    near = geometry.around(geometry.widened(geometry.touched(board.open ^ end.open)))
    step = search.lightest(end, assumptions(end, near, near))
    if step is None:
        return None
    history.append(Round.of(end, step))
    end, outcome = propagate(end.supposing(step.lines, step.crosses, board), [stage], search.budget, history)
    return Trial(assumption, history, end, stage, outcome)
