"""Rebuilds the lessons: ``python -m masyu_logic.coach.build puzzles/lessons.jsonl``.

Positions in the file that still call for their technique are kept, so only the gaps are searched for.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from .. import STANDARD, Hint, hint
from ..files import write_file
from ..generation import Rng
from ..model.grid import Grid
from ..model.places import Edge
from .exercises import Candidate, candidate, from_seed, variations

# The worked example and five exercises.
POSITIONS = 6
# Width, height, puzzles to generate, and whether they must keep one solution. Smaller boards come first, and
# boards with several solutions serve only techniques that a small puzzle never needs.
_SEARCHES = (
    (5, 5, 400, True),
    (6, 5, 300, True),
    (6, 6, 400, True),
    (7, 7, 300, True),
    (6, 6, 150, False),
    (8, 8, 200, True),
    (7, 7, 150, False),
    (10, 10, 100, True),
    (9, 9, 100, False),
)
# Once every technique has this many candidates, more would hardly improve the choice.
_PLENTY = 24
_VARIATION_TRIES = 600
# Boards that differ in fewer pearls than this look like the same exercise.
_FEWEST_DIFFERENCES = 4


def _alike(one: Grid, other: Grid) -> bool:
    if (one.width, one.height) != (other.width, other.height):
        return one.id == other.id
    differences = sum(a != b for a, b in zip("".join(one.rows), "".join(other.rows), strict=True))
    return differences < _FEWEST_DIFFERENCES or one.id == other.id


def _add_best(chosen: list[Candidate], candidates: Iterable[Candidate]) -> None:
    """Fill a lesson with the best candidates, showing each case of the technique before repeating one."""
    left = sorted(candidates, key=lambda one: one.flaws)
    while len(chosen) < POSITIONS:
        left = [one for one in left if not any(_alike(one.grid, other.grid) for other in chosen)]
        if not left:
            return
        cases = {one.case for one in chosen}
        chosen.append(min(left, key=lambda one: (one.flaws[:4], one.case in cases)))


def _search(lessons: dict[str, list[Candidate]], width: int, height: int, seeds: int, unique: bool) -> None:
    found: dict[str, list[Candidate]] = {code: [] for code, some in lessons.items() if len(some) < POSITIONS}
    for seed in range(seeds):
        if not (wanted := [code for code, some in found.items() if len(some) < _PLENTY]):
            break
        here = sorted(from_seed(width, height, seed, wanted, unique), key=lambda one: one.flaws, reverse=True)
        for code, best in {one.technique: one for one in here}.items():
            found[code].append(best)
    for code, candidates in found.items():
        _add_best(chosen := lessons[code], candidates)
        for number, source in enumerate(list(chosen)):
            if len(chosen) < POSITIONS:
                rng = Rng(f"vary {code} {width}x{height} {number}")
                _add_best(chosen, variations(source, rng, _VARIATION_TRIES // len(chosen)))


def _turned_apart(code: str, grids: Iterable[Grid]) -> Iterator[Grid]:
    """Turn each position so that its answer is not where an earlier one's was, as far as that is possible."""
    answered = Counter[Edge]()
    for grid in grids:
        hints = (hint(side.rotated(turns)) for side in (grid, grid.reflected()) for turns in range(4))
        own = (one for one in hints if isinstance(one, Hint) and one.steps[0].technique == code)
        best = min(own, key=lambda one: sum(answered[edge] for edge in one.lines + one.crosses))
        answered.update(best.lines + best.crosses)
        yield best.grid


def build(old: Iterable[Grid], codes: Iterable[str] = STANDARD.codes) -> dict[str, list[Grid]]:
    """The positions of each technique's lesson, clearest first. A lesson may be left short."""
    lessons: dict[str, list[Candidate]] = {code: [] for code in codes}
    still_good = [one for one in map(candidate, old) if one]
    for code, chosen in lessons.items():
        _add_best(chosen, (one for one in still_good if one.technique == code))
    for width, height, seeds, unique in _SEARCHES:
        if short := [code for code, chosen in lessons.items() if len(chosen) < POSITIONS]:
            click.echo(f"Searching {width}x{height} for {' '.join(short)}", err=True)
            _search(lessons, width, height, seeds, unique)
    return {
        code: [*_turned_apart(code, (one.grid for one in sorted(chosen, key=lambda one: one.flaws)))]
        for code, chosen in lessons.items()
    }


def _lines(lessons: dict[str, list[Grid]]) -> Iterator[str]:
    for code, grids in lessons.items():
        for grid in grids:
            yield json.dumps({"technique": code, **grid.to_dict()}, separators=(",", ":")) + "\n"


@click.command()
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--afresh", is_flag=True, help="Keep none of the positions that are in the file.")
def main(target: Path, afresh: bool) -> None:
    """Write a worked example and five exercises for each technique to TARGET."""
    old = target.read_text(encoding="utf-8").splitlines() if target.exists() and not afresh else []
    lessons = build(Grid.from_dict(json.loads(line)) for line in old)
    write_file(target, "".join(_lines(lessons)).encode())
    if short := [f"{code} has {len(grids)}" for code, grids in lessons.items() if len(grids) < POSITIONS]:
        raise click.ClickException(f"a lesson needs {POSITIONS} positions, but {', '.join(short)}")


if __name__ == "__main__":
    main()
