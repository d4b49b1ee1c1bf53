"""One what-if, cut down to a minimal set of premises and put in a standard position."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..model.deduction import Deduction
from ..model.errors import BudgetExceeded
from ..model.grid import Grid
from ..model.places import DIRECTIONS, Cell, Edge
from ..techniques.patterns.cases import TURNS
from ..techniques.patterns.diagrams import LARGEST_SIDE, Box, Diagram, Fact, counted_from, moved
from ..techniques.patterns.proving import Window, denial, window_on

# A what-if that ranges further than this may still have a small core, but seldom one that recurs.
_WIDEST_SEARCHED = 10
# The loop has somewhere else to go, so it may not close in the window. It is a path that is nowhere.
_ELSEWHERE = Fact("joined", ())


class Shape(NamedTuple):
    """Premises, the same for every what-if of one kind, and the marks that this one draws from them."""

    premises: Diagram
    marks: Diagram
    needs_path: bool


def shape_of(grid: Grid, step: Deduction) -> Shape | None:
    """None if the what-if is too wide, or rests on more than local facts and the ends of paths."""
    marks = _marks(step)
    box = Box.around([*marks, *_places(step)]).grown(1)
    if box.longer_side > _WIDEST_SEARCHED + 2:
        return None
    facts = _known(grid, step, box, marks)
    paths = dict(_paths(grid, step, box))
    found = None
    with suppress(BudgetExceeded), _PathWindow(box.grown(1).cells(), paths) as window:
        # The plainest kind of argument is tried first.
        for extra in ([], [_ELSEWHERE], [*paths, _ELSEWHERE]):
            if found := _smallest(window, facts + extra, marks):
                break
    if found is None:
        return None
    premises, marks = found
    if [fact for fact in premises if fact.kind == "joined"] == [_ELSEWHERE]:
        premises = _with_witness(grid, premises, marks)
    needs_path = any(fact.kind == "joined" for fact in premises)
    premises = [fact for fact in premises if fact != _ELSEWHERE]
    if not premises or Box.around([*premises, *marks]).longer_side > LARGEST_SIDE:
        return None
    return Shape(*_standard(premises, marks), needs_path)


def _marks(step: Deduction) -> list[Fact]:
    """What the what-if concludes, which includes that some line of its supposition is wrong."""
    crosses = dict.fromkeys([*step.crosses, *(step.assume.lines if step.assume else ())])
    fresh = [edge for edge in crosses if edge not in step.because.lines]
    return [*(Fact("draw", edge) for edge in step.lines), *(Fact("cross", edge) for edge in fresh)]


def _places(step: Deduction) -> Iterator[Fact]:
    for link in step.chain:
        yield from (Fact("line", edge) for edge in link.lines + link.crosses)
        yield from _places(link)
    if step.contradiction:
        yield Fact("line", (step.contradiction.focus,))


def _known(grid: Grid, step: Deduction, box: Box, marks: list[Fact]) -> list[Fact]:
    """The cited facts in the box, and the edges that they or the border block, in the order to drop them.

    A line says more than the blocked edges beside it, so lines go first. Otherwise the farthest go first.
    """
    because = step.because
    cited = Grid(grid.rows, because.lines, because.crosses)
    facts = {
        Fact(pearl, (cell,)) for cell in because.pearls if (pearl := grid.pearl(cell)) and box.holds(cell)
    }
    for row, column in box.cells():
        if 0 <= row < grid.height and 0 <= column < grid.width:
            for down, right in DIRECTIONS:
                a, b = sorted([(row, column), (row + down, column + right)])
                if cited.is_line(a, b):
                    facts.add(Fact("line", (a, b)))
                elif cited.why_blocked(a, b) is not None:
                    facts.add(Fact("shut", (a, b)))
    return sorted(
        facts, key=lambda fact: (fact.kind != "line", fact.kind != "shut", -_distance(fact, marks), fact)
    )


def _distance(fact: Fact, marks: list[Fact]) -> int:
    marked = [cell for mark in marks for cell in mark.cells]
    return sum(min(abs(r - row) + abs(c - column) for r, c in marked) for row, column in fact.cells)


def _paths(grid: Grid, step: Deduction, box: Box) -> Iterator[tuple[Fact, tuple[Edge, Edge]]]:
    """Each cited path of three lines or more that has both ends in the box, with its first and last line."""
    cited = Grid(grid.rows, step.because.lines)
    for start in filter(box.holds, sorted({cell for edge in cited.lines for cell in edge})):
        lines = list(cited.lines_at(start))
        if len(lines) == 1:
            cell = start
            while True:
                cell = lines[-1][lines[-1][0] == cell]
                if not (onward := [edge for edge in cited.lines_at(cell) if edge != lines[-1]]):
                    break
                lines += onward[:1]
            if len(lines) > 2 and start < cell and box.holds(cell):
                yield Fact("joined", (start, cell)), (lines[0], lines[-1])


class _PathWindow(Window):
    """A window that can also be told that two ends belong to one path, whatever its route."""

    def __init__(self, cells: Sequence[Cell], paths: dict[Fact, tuple[Edge, Edge]]) -> None:
        super().__init__(cells)
        self._last_lines = paths

    def cuts(self, drawn: list[Edge], facts: Sequence[Fact]) -> Iterator[list[int]]:
        """Loops may close freely, unless the loop is known to go elsewhere."""
        if _ELSEWHERE not in facts:
            return
        present = set(drawn)
        paths = [fact for fact in facts if fact in self._last_lines and present >= {*self._last_lines[fact]}]
        # Each path stands in for its own first and last line, as one long edge.
        replaced = {edge for path in paths for edge in self._last_lines[path]}
        own = [edge for edge in drawn if edge not in replaced]
        for ring in self.rings([*own, *(path.edge for path in paths)]):
            used = [path for path in paths if path.cells[0] in ring]
            lines = [edge for edge in own if edge[0] in ring]
            lines += [edge for path in used for edge in self._last_lines[path]]
            yield [*(-self.literal(fact) for fact in (_ELSEWHERE, *used)), *(-self.edges[e] for e in lines)]


def _smallest(window: Window, facts: list[Fact], marks: list[Fact]) -> tuple[list[Fact], list[Fact]] | None:
    """The fewest premises found for any one mark, and all the marks that they force."""

    def forces(premises: list[Fact], mark: Fact) -> bool:
        return window.passage([*premises, denial(mark)]) is None

    def minimal(mark: Fact) -> list[Fact]:
        # Unlike the solver's own cores, this depends on nothing but the facts' order.
        kept, start, size = facts, 0, 8
        while start < len(kept):
            fewer = kept[:start] + kept[start + size :]
            if forces(fewer, mark):
                kept, size = fewer, 2 * size
            elif size > 1:
                size //= 2
            else:
                start += 1
        return kept

    best = min((minimal(mark) for mark in marks if forces(facts, mark)), key=len, default=None)
    if best is None:
        return None
    stated = {fact.cells for fact in best if fact.kind != "joined"}
    return best, [mark for mark in marks if mark.cells not in stated and forces(best, mark)]


def _with_witness(grid: Grid, premises: list[Fact], marks: list[Fact]) -> list[Fact]:
    """The premises with a nearby line or pearl to show that the loop goes elsewhere, if there is one.

    Which one a what-if cites is chance, so it is chosen afresh: a line if possible, as lines are commoner.
    """
    local = [fact for fact in premises if fact != _ELSEWHERE]
    box = Box.around([*local, *marks])
    near = [Fact("line", edge) for edge in grid.lines if all(map(box.holds, edge))]
    near += [Fact(pearl, (cell,)) for cell in box.cells() if (pearl := grid.pearl(cell))]
    with suppress(BudgetExceeded), window_on((*local, *marks, *near)) as window:
        near.sort(key=lambda fact: (fact.kind != "line", _distance(fact, marks)))
        for facts in (local, *([*local, witness] for witness in near)):
            if all(window.passage([*facts, denial(mark)]) is None for mark in marks):
                return facts
    return premises


def _standard(premises: list[Fact], marks: list[Fact]) -> tuple[Diagram, Diagram]:
    """The premises in the first of their eight orientations, with the marks of each way to turn them so."""
    images = []
    for turn in TURNS:
        turned = moved(premises, turn)
        box = Box.around(turned)
        # Wide pictures take fewer lines than tall ones.
        is_tall = box.bottom - box.top > box.right - box.left
        images.append((is_tall, counted_from(turned, box[:2]), counted_from(moved(marks, turn), box[:2])))
    first = min(images)[1]
    return first, tuple(sorted({mark for _, same, some in images if same == first for mark in some}))
