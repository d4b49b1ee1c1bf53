import json
from pathlib import Path

import masyu_logic as ml

from ..curation.puzzles import UNIQUE, solved

LINK = ml.dumps(UNIQUE, "puzzlink")
WRONG_EDGE = next(
    edge for column in range(5) if (edge := ((2, column), (2, column + 1))) not in solved(UNIQUE).lines
)
MISTAKEN = UNIQUE.with_line(*WRONG_EDGE)


def collection(*puzzles, name="book.jsonl"):
    """Writes one puzzle a line; a string is written as it is."""
    lines = [puzzle if isinstance(puzzle, str) else ml.dumps(puzzle) for puzzle in puzzles]
    Path(name).write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return name


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def grids(result):
    return [ml.Grid.from_dict(data) for data in objects(result)]
