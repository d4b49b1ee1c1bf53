"""Questions with their right answers, for testing a reader.

The answers come from the hints themselves and not from the pack, so they test its encoding too.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from ..generation.rng import Rng
from ..model.grid import Grid
from ..model.message import Message, name_edges
from ..model.outcomes import Mistake, Solved
from ..model.places import Cell, Edge, edges_to_json
from .proofs import Position, Proof, choose, reveal

_SCATTERED, _WRONG, _CLOSE = 30, 6, 6
# The most positions that are searched for close calls, which is slow on a large board.
_SEARCHED = 100


def vectors(
    grid: Grid, solution: frozenset[Edge], proofs: Sequence[Proof], languages: Sequence[str]
) -> Iterator[dict[str, Any]]:
    # Each language in turn, then two with a region, and one that no pack has.
    last = languages[-1]
    tags = [*((tag, tag) for tag in languages), (f"{last.upper()}-ZZ", last), (f"{last}_ZZ", last)]
    tags.append(("zxx", languages[0]))
    for position, (asked, tag) in zip(_positions(grid, solution, proofs), cycle(tags)):
        options: dict[str, Any] = {"language": asked}
        if near := [[*cell] for cell in position.near]:
            options["lastMove"] = near if len(near) == 2 else near[0]
        yield {
            "position": {"lines": _either_way(position.lines), "crosses": _either_way(position.crosses)},
            "options": options,
            "answer": {**_answer(grid, solution, proofs, position, tag), "language": tag},
        }


def _either_way(edges: Iterable[Edge]) -> list[Any]:
    return [edge[::-1] if place % 2 else edge for place, edge in enumerate(edges_to_json(sorted(edges)))]


def _positions(grid: Grid, solution: frozenset[Edge], proofs: Sequence[Proof]) -> Iterator[Position]:
    position, played = Position(), list[Position]()
    while position.lines != solution:
        played.append(position)
        proof = choose(proofs, position)
        position = position.after(proof.draws if proof else [reveal(solution, position)])
    yield from (*played, position)
    yield from _close_calls(solution, proofs, played[:: len(played) // _SEARCHED + 1])
    rng, lines = Rng(grid.id), sorted(solution)
    cells = [(row, column) for row in range(grid.height) for column in range(grid.width)]
    edges = [(a, b) for a in cells for b in ((a[0], a[1] + 1), (a[0] + 1, a[1]))]
    others = [(a, b) for a, b in edges if b[0] < grid.height and b[1] < grid.width and (a, b) not in solution]
    for number in range(_SCATTERED + _WRONG):
        drawn, crossed = _some(lines, rng), _some(others, rng) if number % 2 else []
        wrong = set(rng.shuffled(lines + others)[: max(0, number + 1 - _SCATTERED)])
        yield Position(
            frozenset({*drawn} - wrong | wrong - solution),
            frozenset({*crossed} - wrong | wrong & solution),
            rng.choice([(), (rng.choice(cells),), rng.choice(lines)]),
        )


def _close_calls(
    solution: frozenset[Edge], proofs: Sequence[Proof], played: Sequence[Position]
) -> Iterator[Position]:
    """Positions in which one clause of the ranking decides, as it seldom does by chance."""

    def loses_by(clause: str, proof: Proof, position: Position) -> bool:
        full = position.full
        own, best = (one.rank(position, full) for one in (proof, choose(proofs, position) or proof))
        return proof.holds(position) and own._replace(**{clause: getattr(best, clause)}) < best

    def filled(position: Position, cell: Cell) -> Position:
        return position._replace(lines=position.lines.union(line for line in solution if cell in line))

    holding = [(one, at._replace(near=(one.focus,))) for at in played for one in proofs if one.holds(at)]
    best = [(one, at) for one, at in holding if one.rules_out and one is choose(proofs, at)]
    shut = [(one, at, edge) for one, at in best for edge in sorted(one.rules_out)]
    for clause, cases in (
        ("level", ((one, at) for one, at in holding if one.level)),
        ("begun", ((one, at._replace(crosses=frozenset([edge]))) for one, at, edge in shut)),
        ("begun", ((one, filled(at, edge[0])) for one, at, edge in shut)),
        ("begun", ((one, filled(at, edge[1])) for one, at, edge in shut)),
    ):
        yield from islice((at for one, at in cases if loses_by(clause, one, at)), _CLOSE)


def _some(edges: Sequence[Edge], rng: Rng) -> list[Edge]:
    return rng.shuffled(edges)[: int(rng.fraction() * len(edges))]


def _answer(
    grid: Grid, solution: frozenset[Edge], proofs: Sequence[Proof], position: Position, tag: str
) -> dict[str, Any]:
    lines, crosses = tuple(sorted(position.lines - solution)), tuple(sorted(position.crosses & solution))
    if lines or crosses:
        (frame,) = Mistake(grid, lines, crosses).frames
        marks = {"lines": edges_to_json(lines), "crosses": edges_to_json(crosses)}
        return {"kind": "mistake", **marks, "text": frame.message.render(tag), "frames": [frame.to_dict(tag)]}
    if position.lines == solution:
        return {"kind": "solved", "text": Solved().message.render(tag)}
    if not (proof := choose(proofs, position)):
        line = reveal(solution, position)
        text = Message.of("stuck.reveal", edge=name_edges([line])).render(tag)
        return {"kind": "stuck", "reveal": edges_to_json([line])[0], "text": text}
    told = proof.hint.to_dict(tag)
    return {
        **{key: told[key] for key in ("kind", "technique", "name", "focus", "crosses", "summary", "frames")},
        "lines": edges_to_json(sorted(proof.draws - position.lines)),
        "cost": proof.cost,
        "look": proof.hint.tell(1, tag),
    }
