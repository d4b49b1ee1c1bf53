"""How well pictures are read: ``python -m tests.pictures.survey FOLDER [--held-out]``."""

import json
import random
from collections import Counter, defaultdict
from pathlib import Path

import click

import masyu_logic as ml
from masyu_logic.pictures.reading import read_picture

from .painter import random_position, worn
from .programs import HELD_OUT, TUNED_ON

OUTCOMES = ("exact", "exact, warned", "wrong, warned", "refused", "wrong in silence")


def outcome(data, grid):
    first = next(read_picture([data], ml.verify))
    if isinstance(first, ml.ParseError):
        return "refused"
    if first.grid == grid:
        return "exact, warned" if first.warning else "exact"
    return "wrong, warned" if first.warning else "wrong in silence"


def drawn(program, folder, count, seed):
    """Each picture's file, its wear and its answer. A folder that is already drawn is used again."""
    answers = folder / f"{program.__name__}-{seed}-{count}.json"
    if not answers.exists():
        rng, listed = random.Random(answers.stem), []
        grids = [random_position(rng) for _ in range(count)]
        for number, (picture, cell, grid) in enumerate(program(grids, rng)):
            wear, data = worn(picture, cell, rng)
            name = f"{answers.stem}-{number}.{'png' if b'PNG' in data[:4] else 'jpg'}"
            (folder / name).write_bytes(data)
            listed.append((name, wear, grid.to_dict()))
        answers.write_text(json.dumps(listed))
    return [
        (folder / name, wear, ml.Grid.from_dict(grid)) for name, wear, grid in json.loads(answers.read_text())
    ]


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--held-out", is_flag=True, help="Use the programs that the reader is not tuned on.")
@click.option("--count", default=40, help="Pictures from each program.")
@click.option("--seed", default=0)
def main(folder, held_out, count, seed):
    """Draw pictures with known answers into FOLDER, and count how they are read, by program and by wear."""
    folder.mkdir(parents=True, exist_ok=True)
    by_program, by_wear = defaultdict(Counter), defaultdict(Counter)
    for program in HELD_OUT if held_out else TUNED_ON:
        for file, wear, grid in drawn(program, folder, count, seed):
            result = outcome(file.read_bytes(), grid)
            by_program[program.__name__][result] += 1
            by_wear[wear][result] += 1
            if result == "wrong in silence":
                print(f"{file}: {result}")
    print(f"{'':14}" + "".join(f"{name:>18}" for name in OUTCOMES))
    for name, counts in (by_program | by_wear | {"all": sum(by_wear.values(), Counter())}).items():
        print(f"{name:14}" + "".join(f"{counts[result]:18}" for result in OUTCOMES))


if __name__ == "__main__":
    main()
