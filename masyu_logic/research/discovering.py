"""Finding the what-ifs that recur, which are techniques that nobody has named yet."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from .. import DEFAULT_BUDGET, STANDARD, Pattern, RuleSet, solve
from ..curation import OnError, batch
from ..model.deduction import Deduction
from ..model.entry import Entry, Puzzle, as_entries
from ..model.grid import Grid, pack
from ..techniques.patterns.cases import marked_by
from ..techniques.patterns.diagrams import Diagram
from ..techniques.patterns.files import MOST_PATTERNS
from .candidates import Candidate, Discovery, Example, Recurrence
from .groups import Group
from .minimising import Shape, shape_of
from .spool import Spool
from .tables import Row, tabulate

Progress: TypeAlias = Callable[[int, int], object] | None

_MOST_EXAMPLES = 3
# Past this many different shapes, the rarer half is forgotten. It only decides which shapes are looked at
# again: those that are reported are counted exactly.
_MOST_SHAPES = 20_000
# So many of the most frequent local shapes are made into patterns, and tried on every what-if.
_MOST_TRIED = 300
_COLUMNS = (
    "kind", "technique", "cost", "count", "puzzles", "spared", "known_as", "picture", "example",
    "example_step",
)  # fmt: skip
_SUMMARY_COLUMNS = ("puzzles", "with_what_ifs", "unfinished", "what_ifs", "local", "path", "wide")

_Key: TypeAlias = tuple[bool, Diagram]


class _Solved(NamedTuple):
    """A puzzle's what-ifs, each with its shape if it has one."""

    start: Grid
    what_ifs: list[tuple[Example, Shape | None]]
    finished: bool


def discover(
    puzzles: Iterable[Puzzle],
    rules: RuleSet = STANDARD,
    *,
    limit: int = 20,
    min_count: int = 2,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
    on_progress: Progress = None,
) -> Discovery:
    """Find the what-ifs that recur in a collection, and turn the local ones into patterns.

    `budget` and `time_limit` apply to each solve, as in :func:`~masyu_logic.solve`. `jobs`, `executor` and
    `on_error` are as in :func:`~masyu_logic.curation.batch`.

    Args:
        puzzles: Grids or entries. They are read once.
        rules: The techniques that are known already. What If is added if it is missing.
        limit: The most candidates to return, and the most shapes that depend on a path.
        min_count: How often a shape must occur.
        on_progress: After the collection is read, the puzzles with what-ifs are solved again with each
            pattern. This is called with how many of them are done, and how many there are.
    """
    if type(limit) is not int or not 1 <= limit <= MOST_PATTERNS:
        raise ValueError(f"the limit is from 1 to {MOST_PATTERNS}, not {limit!r:.40}")
    if type(min_count) is not int or min_count < 1:
        raise ValueError(f"min_count is a whole number from 1, not {min_count!r:.40}")
    rules = rules if "WI" in rules else rules.with_rules("WI")
    run = partial(batch, jobs=jobs, executor=executor, on_error=on_error)
    settings = _Settings(rules, budget, time_limit)
    with Spool[_Solved]() as spool:
        totals, counts = _tally((solved for _, solved in run(settings.shapes, as_entries(puzzles))), spool)
        recurring = [key for key, count in counts.most_common() if count >= min_count]
        local, by_path = ([key for key in recurring if key[0] == needs_path] for needs_path in (False, True))
        groups = _grouped(spool, [*local[:_MOST_TRIED], *by_path[:limit]])
        chosen = _widest_cover([group for key, group in groups.items() if not key[0]], spool, limit)
        trials = [group.pattern(code) for group, code in zip(chosen, _codes(rules), strict=False)]
        for done, (_, fewer) in enumerate(run(partial(settings.spared, trials), spool if trials else ()), 1):
            for group, count in zip(chosen, fewer, strict=True):
                group.spared += count
            if on_progress:
                on_progress(done, len(spool))
    chosen.sort(key=lambda group: (-group.spared, -group.count))
    candidates = [
        Candidate(*group.seen(), group.pattern(code), group.spared, group.known_as(rules))
        for group, code in zip(chosen, _codes(rules), strict=False)
    ]
    paths = sorted((Recurrence(*g.seen()) for key, g in groups.items() if key[0]), key=lambda p: -p.count)
    table = tabulate(_COLUMNS, map(_row, [*candidates, *paths]), rules)
    summary = tabulate(_SUMMARY_COLUMNS, [{name: totals[name] for name in _SUMMARY_COLUMNS}], rules)
    return Discovery(tuple(candidates), tuple(paths), table, summary)


class _Settings(NamedTuple):
    """The work on one puzzle, in a form that other processes can be sent."""

    rules: RuleSet
    budget: int
    time_limit: float | None

    def _what_ifs(self, start: Grid, rules: RuleSet) -> tuple[list[tuple[Grid, Deduction, int]], bool]:
        walk = solve(start, rules, budget=self.budget, time_limit=self.time_limit)
        if walk.status in ("mistake", "unsolvable"):
            raise ValueError(f"no loop fits its {'marks' if walk.status == 'mistake' else 'pearls'}")
        found, grid = [], start
        for number, step in enumerate(walk.steps, 1):
            if step.assume:
                found.append((grid, step, number))
            grid = step.apply(grid)
        return found, walk.status == "solved"

    def shapes(self, entry: Entry) -> _Solved:
        found, finished = self._what_ifs(entry.grid, self.rules)
        examples = [Example(*what_if, entry.source, entry.line) for what_if in found]
        return _Solved(entry.grid, [(one, shape_of(one.grid, one.step)) for one in examples], finished)

    def spared(self, patterns: Sequence[Pattern], solved: _Solved) -> list[int]:
        """For each pattern, how many fewer what-ifs the puzzle takes with it."""
        stalled = [marked_by(patterns, example.grid) for example, _ in solved.what_ifs]

        def fewer(place: int, pattern: Pattern) -> int:
            # A pattern that never fires where the other rules stalled can replace no what-if. The counts of
            # unfinished solves cannot be compared.
            if not (solved.finished and any(marks[place] for marks in stalled)):
                return 0
            found, finished = self._what_ifs(solved.start, self.rules.with_rules(pattern))
            return len(stalled) - len(found) if finished else 0

        return [fewer(*one) for one in enumerate(patterns)]


def _tally(solves: Iterable[_Solved], spool: Spool[_Solved]) -> tuple[Counter[str], Counter[_Key]]:
    totals, counts = Counter[str](), Counter[_Key]()
    for solved in solves:
        shapes = [shape for _, shape in solved.what_ifs]
        totals.update(
            puzzles=1, with_what_ifs=bool(shapes), unfinished=not solved.finished, what_ifs=len(shapes)
        )
        totals.update("wide" if not shape else "path" if shape.needs_path else "local" for shape in shapes)
        counts.update((shape.needs_path, shape.premises) for shape in shapes if shape)
        if len(counts) > _MOST_SHAPES:
            counts = Counter(dict(counts.most_common(_MOST_SHAPES // 2)))
        if shapes:
            spool.append(solved)
    return totals, counts


def _grouped(solves: Iterable[_Solved], keys: list[_Key]) -> dict[_Key, Group]:
    groups = {key: Group(key[1]) for key in keys}
    for solved in solves:
        met = set()
        for example, shape in solved.what_ifs:
            if shape and (group := groups.get((shape.needs_path, shape.premises))):
                group.count += 1
                group.marks.update(shape.marks)
                if group not in met:
                    met.add(group)
                    group.puzzles += 1
                    group.examples = [*group.examples, example][:_MOST_EXAMPLES]
    return groups


def _widest_cover(groups: list[Group], solves: Iterable[_Solved], limit: int) -> list[Group]:
    """Groups taken one by one, each the one whose pattern fires at most what-ifs that those before leave.

    A general pattern may be the minimal form of few what-ifs and still apply to many, and several patterns
    may be forms of one idea. Choosing by count would miss the first and repeat the second.
    """
    patterns, uncovered = [group.pattern("00") for group in groups], Counter[frozenset[int]]()
    for example, _ in (what_if for solved in solves for what_if in solved.what_ifs):
        geometry, step = pack(example.grid).geometry, example.step
        near = geometry.around(geometry.touched(geometry.edge_mask(step.lines + step.crosses)))
        uncovered[
            frozenset(n for n, marks in enumerate(marked_by(patterns, example.grid)) if marks & near)
        ] += 1
    chosen: list[Group] = []
    while len(chosen) < limit:
        gains = [sum(count for some, count in uncovered.items() if n in some) for n in range(len(groups))]
        if not any(gains):
            break
        best = gains.index(max(gains))
        chosen.append(groups[best])
        uncovered = Counter({some: count for some, count in uncovered.items() if best not in some})
    return chosen


def _codes(rules: RuleSet) -> Iterator[str]:
    """P1 to P9, Q1 to Q9 and so on, less any that is taken."""
    letters = ascii_uppercase[15:] + ascii_uppercase[:15]
    codes = (f"{letter}{digit}" for letter in letters for digit in range(1, 10))
    return (code for code in codes if code not in rules and code not in STANDARD)


def _row(found: Recurrence) -> Row:
    first = found.examples[0]
    row: Row = {"kind": "path", "count": found.count, "puzzles": found.puzzles, "picture": found.picture}
    if isinstance(found, Candidate):
        row |= {"kind": "pattern", "technique": found.rule.code, "cost": found.rule.cost}
        row |= {"spared": found.spared, "known_as": found.known_as}
    return row | {"example": first.grid.id, "example_step": first.number}
