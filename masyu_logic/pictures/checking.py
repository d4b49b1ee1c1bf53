"""The rules as a check on what was seen."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, combinations, islice, product
from typing import Literal, NamedTuple, TypeAlias, TypeVar, cast

from ..model.grid import Grid
from ..model.message import Message, listed, name_cells, name_edges
from ..model.places import Cell, Edge
from ..model.reports import Verdict

Verify: TypeAlias = Callable[[Grid], Verdict]
T = TypeVar("T")

_MOST_TRIES = 40
_MOST_NAMED = 12
# Fewer can be any dark spots, and have one solution by chance.
_FEWEST_PEARLS = 4


class Sighting(NamedTuple):
    """A board as it looks, with the other letters that each doubtful cell could have, likeliest first."""

    grid: Grid
    others: Mapping[Cell, str]
    stray: list[Cell]
    doubtful_edges: list[Edge]
    hidden_edges: list[Edge]
    faint: bool
    could_swap: bool
    cut_off: bool


class Checked(NamedTuple):
    grid: Grid
    solvable: bool
    unique: bool
    cells: tuple[Cell, ...]
    notes: tuple[Message, ...]


def checked(seen: Sighting, verify: Verify) -> Checked:
    """The board, changed only if it has no solution as seen, with all that should be said about it."""
    grid, verdict, notes = seen.grid, verify(seen.grid), list[Message]()
    if verdict.status == "unsolvable":
        grid, verdict, notes = next(_mended(seen, verdict, verify), (grid, verdict, notes))
    elif seen.could_swap and verify(_swapped(grid)).status in ("unique", "ambiguous"):
        notes.append(Message("picture.either_colours"))
    if seen.faint and _is_grain(seen.doubtful_edges, verdict):
        grid, edges = grid.without_marks(), list[Edge]()
        notes.append(Message("picture.grain"))
    else:
        grid, edges = _checked_marks(grid, seen, verdict)
    branches = [cell for cell, count in sorted(Counter(_ends(grid.lines)).items()) if count > 2]
    forks: list[Cell] = []
    if verdict.status == "ambiguous":
        first, second = (set(solution.lines) for solution in verdict.solutions)
        forks = sorted(set(_ends(first ^ second)))
    elif verdict.status != "unique":
        notes.append(Message(f"picture.{verdict.status}"))
    named = {
        "doubtful": sorted(seen.others),
        "stray": seen.stray,
        "branches": branches,
        "ambiguous": forks,
        "unused": _unused_rim(verdict.solutions[0]) if verdict.status == "unique" else [],
    }
    for key, cells in named.items():
        if cells:
            notes.append(Message.of(f"picture.{key}", cells=_some(name_cells, cells)))
    if edges:
        notes.append(Message.of("picture.edges", edges=_some(name_edges, edges)))
    if len(grid.whites + grid.blacks) < _FEWEST_PEARLS:
        notes.append(Message("picture.few"))
    if seen.cut_off:
        notes.append(Message("picture.cut_off"))
    doubts = tuple(sorted({*chain(*named.values()), *_ends(edges)}))
    return Checked(grid, bool(verdict.solutions), verdict.status == "unique", doubts, tuple(notes))


def _some(name: Callable[[list[T]], Message], places: list[T]) -> Message:
    named, more = name(places[:_MOST_NAMED]), len(places) - _MOST_NAMED
    return Message.of("picture.more", named=named, n=more) if more > 0 else named


def _unused_rim(solved: Grid) -> list[Cell]:
    """The cells beyond the loop's reach. A setter seldom leaves a whole row or column of them."""
    rows, columns = (range(min(at), max(at) + 1) for at in zip(*_ends(solved.lines), strict=True))
    cells = product(range(solved.height), range(solved.width))
    return [(row, column) for row, column in cells if row not in rows or column not in columns]


def _ends(edges: Iterable[Edge]) -> list[Cell]:
    return [cell for edge in edges for cell in edge]


def _swapped(grid: Grid) -> Grid:
    return Grid([row.translate(str.maketrans("WB", "BW")) for row in grid.rows], grid.lines, grid.crosses)


def _mended(
    seen: Sighting, verdict: Verdict, verify: Verify
) -> Iterator[tuple[Grid, Verdict, list[Message]]]:
    """Other readings that have a solution. Whether it is unique plays no part in their order."""
    swap = [Message("picture.swapped")]
    if verdict.colours_swapped:
        yield _swapped(seen.grid), verify(_swapped(seen.grid)), swap
    for changes in islice(_changes(seen.others), _MOST_TRIES):
        grid = seen.grid
        for cell, letter in changes:
            grid = grid.with_pearl(cell, None if letter == "." else cast(Literal["W", "B"], letter))
        verdict, notes = verify(grid), []
        if verdict.colours_swapped and seen.could_swap:
            grid, verdict, notes = _swapped(grid), verify(_swapped(grid)), swap
        if verdict.solutions:
            said = [Message.of(f"picture.as.{grid.pearl(cell) or 'empty'}", cell=cell) for cell, _ in changes]
            yield grid, verdict, [*notes, Message.of("picture.changed", changes=listed(said))]


def _changes(others: Mapping[Cell, str]) -> Iterator[list[tuple[Cell, str]]]:
    for choice in (0, 1):
        yield from ([(cell, letters[choice])] for cell, letters in others.items())
    for pair in combinations(others, 2):
        for letters in product(*(others[cell] for cell in pair)):
            yield list(zip(pair, letters, strict=True))


def _is_grain(edges: list[Edge], verdict: Verdict) -> bool:
    """Whether the ink on these edges pays no heed to the loop."""
    astray = {*edges} - {*verdict.solutions[0].lines} if verdict.status == "unique" else ()
    return len(astray) > max(2, 0.25 * len(edges))


def _checked_marks(grid: Grid, seen: Sighting, verdict: Verdict) -> tuple[Grid, list[Edge]]:
    """The grid with its unclear marks settled, and the edges to check. A player's clear mistakes are kept."""
    grid, guessed = _with_hidden_lines(grid, seen.hidden_edges, verdict)
    lines, crosses = set(grid.lines), set(grid.crosses)
    doubtful = {*seen.doubtful_edges} - ({*seen.hidden_edges} & lines) | {*guessed}
    if verdict.status != "unique":
        return grid, sorted(doubtful)
    loop = set(verdict.solutions[0].lines)
    # A loop that lacks only some links between pearls was probably finished.
    if lines and all(grid.pearl(cell) for cell in _ends(loop - lines)):
        doubtful |= loop - lines
    # Most players draw no crosses, so unclear ones count only beside a clear one.
    crosses = set() if crosses <= doubtful else crosses
    wrong = (lines - loop) | (crosses & loop)
    # Between two pearls, a line and a cross look much alike.
    cramped = {edge for edge in wrong if all(map(grid.pearl, edge))}
    unsure = wrong & doubtful
    mistaken = unsure & cramped if lines - unsure and crosses - unsure else set()
    settled = Grid(grid.rows, (lines - unsure) | (mistaken & loop), (crosses - unsure) | (mistaken - loop))
    return settled, sorted(doubtful | cramped)


def _with_hidden_lines(grid: Grid, hidden: list[Edge], verdict: Verdict) -> tuple[Grid, list[Edge]]:
    """The grid with lines carried on under pearls that touch, and those of the edges that are a guess."""
    if not verdict.solutions:
        return grid, hidden
    loop = set(verdict.solutions[0].lines)
    possible = [edge for edge in hidden if edge in loop]
    whole = grid.with_marks(lines=possible)
    if set(whole.lines) == loop:
        return whole, []
    return grid.with_marks(
        lines=[e for e in possible if all(len(whole.lines_at(c)) > 1 for c in e)]
    ), possible
