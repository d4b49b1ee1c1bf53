"""A clear position for each technique. Finding one is slow, so the choices are kept in examples.jsonl."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import masyu_logic as ml

FILE = Path(__file__).with_name("examples.jsonl")

# The rules that keep a technique company, most first. With fewer, a rare technique gets its turn, and a
# what-if is needed in positions simple enough to learn from.
COMPANY = {
    "standard": ml.STANDARD,
    "classic": ml.CLASSIC.with_rules("WI"),
    "what-if": ml.STANDARD.only("WI"),
    "none": ml.RuleSet(),
}

_SMALLEST, _FOR_EACH_RULE, _MOST_CELLS = 160, 8, 150
_CLEAR_CHAIN, _CLEAR_ROUTE, _CLEAR_ENOUGH = 3, 6, 200
# A further form of a technique is shown only if it is nearly as clear as the first.
_MOST_FORMS, _CLUTTER_ALLOWED = 3, 70


class Example(NamedTuple):
    grid: ml.Grid
    step: ml.Deduction
    company: str


def stored() -> dict[str, list[Example]]:
    """The stored examples of each technique, unless one of them no longer shows it."""
    records = [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]
    found = {}
    for code in ml.STANDARD.codes:
        examples = [
            _offered(
                ml.Grid.from_dict(each["grid"]), code, each["key"], tuple(each["focus"]), each["company"]
            )
            for each in records
            if each["technique"] == code
        ]
        if examples and all(examples):
            found[code] = examples
    return found


def as_text(examples: dict[str, list[Example]]) -> str:
    records = (
        {"technique": code, "key": step.message.key, "focus": step.focus, "company": company}
        | {"grid": grid.to_dict()}
        for code in sorted(examples)
        for grid, step, company in examples[code]
    )
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


def search(code: str) -> list[Example]:
    """The clearest example of each of a technique's sentences, from the first source with a clear one."""
    choices = []
    for source in (_in_standard_solves, _in_classic_solves, in_test_cases):
        if found := clearest(source(code)):
            if _least_clutter(found) <= _CLEAR_ENOUGH:
                return found
            choices.append(found)
    if not choices:
        raise LookupError(f"no position shows {code}: add one to FIRES in tests/techniques/cases.py")
    return min(choices, key=_least_clutter)


def _offered(grid: ml.Grid, code: str, key: str, focus: ml.Cell, company: str) -> Example | None:
    for step in _steps(grid, code, company):
        if (step.message.key, step.focus) == (key, focus):
            return Example(grid, step, company)
    return None


def _steps(grid: ml.Grid, code: str, company: str) -> Iterator[ml.Deduction]:
    with suppress(ml.BudgetExceeded):
        offered = ml.deductions(grid, COMPANY[company].with_rules(code))
        yield from (step for step in offered if step.technique == code)


@cache
def _small_puzzles() -> list[ml.CatalogueEntry]:
    by_size = sorted(ml.catalogue(), key=lambda entry: _cells(entry.grid))
    return [entry for entry in by_size if _cells(entry.grid) <= _MOST_CELLS]


def _in_standard_solves(code: str) -> Iterator[Example]:
    users = [entry for entry in _small_puzzles() if code in entry.rating.parts.techniques]
    return _in_solves(_small_puzzles()[:_SMALLEST] + users[:_FOR_EACH_RULE], code, "standard")


def _in_classic_solves(code: str) -> Iterator[Example]:
    return _in_solves(_small_puzzles()[:_SMALLEST], code, "classic")


def _in_solves(entries: Iterable[ml.CatalogueEntry], code: str, company: str) -> Iterator[Example]:
    rules = COMPANY[company].with_rules(code)
    for entry in entries:
        grid = entry.grid
        for step in _solve(grid, rules).steps:
            if step.technique == code:
                yield Example(grid, step, company)
            grid = step.apply(grid)


_solve = cache(ml.solve)


def in_test_cases(code: str) -> Iterator[Example]:
    """Every built-in technique has such a case, even if no catalogue puzzle needs it."""
    from tests.notation import position
    from tests.techniques.cases import FIRES

    for grid in (position(case[1]) for case in FIRES if case[0] == code):
        for company in reversed(COMPANY):
            if step := next(_steps(grid, code, company), None):
                yield Example(grid, step, company)
                break


def clearest(candidates: Iterable[Example]) -> list[Example]:
    forms: dict[str, Example] = {}
    for grid, step, company in sorted(candidates, key=_clutter):
        key = step.message.key
        # Keep the step as `stored` will find it again.
        if key not in forms and (example := _offered(grid, step.technique, key, step.focus, company)):
            # What-ifs differ only in what they suppose, and each is long.
            if step.contradiction:
                return [example]
            forms[key] = example
    found = list(forms.values())
    clear = [example for example in found if _clutter(example) <= _least_clutter(found) + _CLUTTER_ALLOWED]
    # The plain form, whose key is the code alone, comes before its variants.
    return sorted(clear[:_MOST_FORMS], key=lambda example: "." in example.step.message.key)


def _least_clutter(examples: list[Example]) -> float:
    return min(map(_clutter, examples))


def _clutter(example: Example) -> float:
    grid, step, _ = example
    facts = len(step.because.pearls + step.because.lines + step.because.crosses)
    clutter = _cells(grid) + 2 * facts + len(grid.lines + grid.crosses) / 3
    if step.route:
        clutter += 4 * abs(len(step.route) - _CLEAR_ROUTE)
    if step.contradiction:
        clutter += 10 * abs(_links(step) - _CLEAR_CHAIN) + 2 * sum(link.cost for link in step.chain)
        clutter += 10 * len(step.contradiction.route + step.contradiction.region)
    return clutter


def _cells(grid: ml.Grid) -> int:
    return grid.width * grid.height


def _links(step: ml.Deduction) -> int:
    return sum(1 + _links(link) for link in step.chain)
