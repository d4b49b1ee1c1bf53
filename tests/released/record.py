"""Record a release: run ``python tests/released/record.py FOLDER`` with that release on the path."""

import gzip
import hashlib
import json
import pickle
import sys
from importlib.util import find_spec
from pathlib import Path

import attrs
import interface

import masyu_logic as ml
from masyu_logic import curation, drawing, research
from masyu_logic.game import Game

PATTERNS = """\
code: G1
name: Gap
cost: 6
idea: An arm through the gap would leave the first white pearl no turn.

    . + . + B ! .   W   W
"""
CATALOGUE = ml.catalogue()
SMALL = [entry.grid for entry in CATALOGUE if entry.grid.width * entry.grid.height <= 49]
PUZZLE, SUPPOSING = SMALL[20], ml.CLASSIC.with_rules("WI")
HARD = next(grid for grid in SMALL if ml.rate(grid, SUPPOSING).level == "hard")
LOOP = ml.solutions(PUZZLE)[0].lines
WRONG = next(edge for step in ml.solve(PUZZLE).steps for edge in step.crosses)
LOOSE, IMPOSSIBLE = ml.Grid(["B...", "....", "....", "...."]), ml.Grid(["W..", "...", "..."])
GRADED = [ml.Entry(grid, {"grade": 1 + place // 4}) for place, grid in enumerate(SMALL[::4][:12])]


def log(grid):
    return ml.Entry(grid, {"moves": [line for step in ml.solve(grid).steps for line in step.lines]})


def keys_in(data):
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    own = {data["key"]} if isinstance(data, dict) and "args" in data else set()
    return own.union(*map(keys_in, parts))


def varied_hints():
    """From solves across the catalogue, each step whose wording no earlier one has."""
    seen = set()
    for entry in CATALOGUE[::8]:
        grid = entry.grid
        for step in ml.solve(grid).steps:
            if not (keys := keys_in(step.to_dict())) <= seen:
                seen |= keys
                yield ml.Hint(grid, (step,), step.lines, step.crosses)
            grid = step.apply(grid)


def played():
    game = Game(PUZZLE).play([WRONG]).tick(30).repair().hint()[0].hint()[0].hint()[0]
    for edge in LOOP:
        game = game if edge in game.grid.lines else game.tick(2).play([edge])
    return game.undo()


def results():
    wrong = PUZZLE.with_marks([WRONG])
    found = {
        "hints": list(varied_hints()),
        "lines only": ml.hint(HARD, lines_only=True),
        "outcomes": [
            *map(ml.hint, (wrong, PUZZLE.with_marks(LOOP), IMPOSSIBLE)),
            ml.hint(ml.solve(LOOSE).final),
            ml.hint(PUZZLE, ml.RuleSet()),
        ],
        "walkthrough": ml.solve(HARD, SUPPOSING),
        "checks": [*ml.check(wrong), *map(ml.verify, (PUZZLE, LOOSE, IMPOSSIBLE))],
        "ratings": [ml.rate(HARD, SUPPOSING), ml.rate(PUZZLE, weights={"WC": 3}), ml.rate(LOOSE)],
        "catalogue": list(CATALOGUE[::333]),
        "ranking": curation.rank(GRADED[:3]),
        "audits": list(curation.audit([PUZZLE, LOOSE], removable=True)),
        "printable": drawing.Printable(PUZZLE, number=1, title="First"),
        "game": played(),
        "why": research.why(PUZZLE, LOOP[5]),
        "replay": research.replay(log(PUZZLE)),
        "ablation": research.ablate([PUZZLE], techniques=["WC"]),
        "stats": research.stats(GRADED[:3]),
        "fit": research.fit(GRADED, folds=2),
    }
    return found | (results_since_1_1(wrong) if find_spec("masyu_logic.coach") else {})


def results_since_1_1(wrong):
    from masyu_logic import coach

    lesson, review = coach.lesson("BB"), coach.review(played())
    exercise = lesson.exercises[0]
    return {
        "why wrong": coach.why_wrong(wrong),
        "findings": list(coach.ask(wrong, WRONG[0])),
        # Such a hint holds rule objects, and may hold any of them.
        "tailored": attrs.evolve(coach.hint(PUZZLE, known=[]), new=tuple(ml.STANDARD)),
        "lesson": [lesson, lesson.judge(exercise, ml.hint(exercise).lines[:1])],
        "review": [review, coach.suggest([review])],
        "marks": [*coach.paths(wrong), coach.progress(wrong)],
        "daily": coach.daily("2027-01-31", "easy"),
        "diagnoses": [curation.diagnose(grid, mends=1) for grid in (LOOSE, IMPOSSIBLE)],
        "discovery": research.discover(SMALL[-12:], ml.CLASSIC, limit=2, min_count=1),
        "choice fit": research.fit_choices(map(log, SMALL[:6]), ml.CLASSIC, folds=2),
    }


def stored(value):
    """The pickle, with the JSON that each value in it gave."""
    values = value if isinstance(value, list) else [value]
    return pickle.dumps(values), json.dumps([getattr(one, "to_dict", dict)() for one in values])


def record(folder):
    folder.mkdir(exist_ok=True)
    (folder / "interface.json").write_text(interface.as_json(), encoding="utf-8")
    (folder / "grid.pickle").write_bytes(pickle.dumps(interface.sample_grid()))
    found = results()
    packed = pickle.dumps({name: stored(value) for name, value in found.items()})
    (folder / "results.pickle.gz").write_bytes(gzip.compress(packed, mtime=0))
    found["fit"].save(folder / "weights.json")
    with open(folder / "ranking.csv", "w", encoding="utf-8", newline="") as file:
        curation.write_ranking(found["ranking"], file)
    if "choice fit" in found:
        found["choice fit"].save(folder / "choices.json")
        (folder / "patterns.txt").write_text(PATTERNS, encoding="utf-8")
        found["discovery"].save(folder / "discovered.txt")
    lines = "\n".join(json.dumps(entry.to_dict(), sort_keys=True) for entry in CATALOGUE)
    edition = {
        "edition": getattr(CATALOGUE[0], "edition", 1),
        "sha256": hashlib.sha256(lines.encode()).hexdigest(),
    }
    (folder / "catalogue.json").write_text(json.dumps(edition) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
