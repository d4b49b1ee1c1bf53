"""The pictures of one page. Each public method returns Markdown, and keeps the files that it refers to."""

import re
import textwrap
from collections.abc import Sequence
from html import escape
from itertools import groupby, pairwise

import attrs
from examples import Example

import masyu_logic as ml
from masyu_logic.drawing import svg
from masyu_logic.drawing.style import FONTS, INK, PAPER
from masyu_logic.rating.levels import MEANINGS, level_of

_GAP, _LABEL_HEIGHT, _IN_A_ROW, _WIDTH = 12, 28, 3, 116
_LETTERING = f'fill="{INK}" font-family="{FONTS}" font-size="14" text-anchor="middle"'
_PEARL_SHAPES = {
    "W": [
        ([(1, 0), (1, 1), (1, 2), (1, 3), (0, 3)], "straight, then a turn"),
        ([(1, 0), (1, 1), (1, 2), (1, 3), (1, 4)], "no turn next to it"),
        ([(1, 0), (1, 1), (1, 2), (0, 2)], "it turns on the pearl"),
    ],
    "B": [
        ([(2, 0), (2, 1), (2, 2), (1, 2), (0, 2)], "two straight arms"),
        ([(2, 0), (2, 1), (2, 2), (1, 2), (1, 3)], "an arm turns too soon"),
        ([(2, 0), (2, 1), (2, 2), (2, 3), (2, 4)], "it does not turn"),
    ],
}


class Figures:
    def __init__(self, folder: str, guide: str, examples: dict[str, list[Example]]) -> None:
        """`folder` and `guide` are the page's links to the pictures and to the technique guide."""
        self.files: dict[str, str] = {}
        self._folder, self._guide, self._examples = folder, guide, examples

    def row(self, name: str, description: str, panels: dict[str, str]) -> str:
        """One file with pictures side by side, each over its label."""
        self.files[f"{name}.svg"] = _side_by_side(panels)
        return f"![{description}]({self._folder}/{name}.svg)"

    def puzzle_and_solution(self, rows: str) -> str:
        grid = ml.Grid(rows.split())
        (solution,) = ml.solutions(grid)
        panels = {"A puzzle": svg(grid), "Its solution": svg(ml.Grid(grid.rows, solution.lines))}
        return self.row("rules", "A puzzle and its solution", panels)

    def pearl_shapes(self, colour: str) -> str:
        """Right and wrong ways through a pearl, as judged by `check`."""
        rows = [".....", "..W..", "....."] if colour == "W" else [".....", ".....", "..B.."]
        panels = {}
        for path, description in _PEARL_SHAPES[colour]:
            grid = ml.Grid(rows, list(pairwise(path)))
            allowed = all(violation.unfinished for violation in ml.check(grid))
            panels[f"{'Right' if allowed else 'Wrong'}: {description}"] = svg(grid, coordinates=False)
        return self.row(f"rules-{colour.lower()}", ". ".join(panels), panels)

    def depths(self, hint: ml.Hint) -> str:
        panels = {f"Depth {depth}": svg(hint.grid, hint=hint, depth=depth) for depth in (1, 2, 3)}
        told = (_wrapped(hint.tell(depth), f"{depth}. ") for depth in (1, 2, 3))
        return self.row("depths", "One hint at each of its three depths", panels) + "\n\n" + "\n".join(told)

    def hints(self, played: Sequence[ml.Hint], first: int = 1) -> str:
        """A numbered picture of each hint, in rows, with the reasons under each row."""
        numbered, parts = list(enumerate(played, first)), []
        for start in range(0, len(numbered), _IN_A_ROW):
            group = numbered[start : start + _IN_A_ROW]
            panels = {f"{number}. {hint.name}": svg(hint.grid, hint=hint) for number, hint in group}
            description = "The board at hint " + ", ".join(str(number) for number, _ in group)
            parts.append(self.row(f"hints-{group[0][0]:02}", description, panels))
            parts.append("\n".join(self._item(hint.steps[-1], f"{number}. ") for number, hint in group))
        return "\n\n".join(parts)

    def technique_guide(self) -> str:
        table = ["| Technique | Code | Cost | Level |", "|---|---|---|---|"]
        table += [f"| {self._link(r.code)} | {r.code} | {r.cost} | {level_of(r.cost)} |" for r in ml.STANDARD]
        parts = ["\n".join(table)]
        for level, group in groupby(ml.STANDARD, key=lambda rule: level_of(rule.cost)):
            parts += [
                f"## {level.title()} techniques",
                _wrapped(f"A puzzle is {level} when {MEANINGS[level]}."),
            ]
            for rule in group:
                parts += [f"### {_heading(rule)}", _wrapped(rule.idea)]
                parts.append(_wrapped(f"**Why it holds.** {rule.proof}"))
                parts += [self._example(*numbered) for numbered in enumerate(self._examples[rule.code], 1)]
        return "\n\n".join(parts)

    def _example(self, number: int, example: Example) -> str:
        grid, step, company = example
        conclusion = attrs.evolve(step, assume=None, chain=(), contradiction=None)
        panels = {"The reason": svg(grid, hint=step, depth=2), "The move": svg(grid, hint=conclusion)}
        name = f"technique-{step.technique.lower()}-{number}"
        parts = [self.row(name, f"{step.name} at {ml.cell_name(step.focus)}", panels)]
        parts += [_wrapped(f"{step.text} **{step.tell(3)}**"), self._chain(step, "")]
        if step.contradiction and company != "standard":
            parts.append("To keep this example small, it does without some techniques that could shorten it.")
        return "\n\n".join(filter(None, parts))

    def _item(self, step: ml.Deduction, marker: str) -> str:
        item = _wrapped(f"{self._link(step.technique)}: {step.text}", marker)
        chain = self._chain(step, " " * len(marker))
        return f"{item}\n\n{chain}\n" if chain else item

    def _chain(self, step: ml.Deduction, indent: str) -> str:
        if not (step.chain and step.contradiction):
            return ""
        links = "\n".join(
            self._item(link, f"{indent}{number}. ") for number, link in enumerate(step.chain, 1)
        )
        return links.rstrip() + "\n\n" + _wrapped(f"Then {step.contradiction.text}.", indent)

    def _link(self, code: str) -> str:
        rule = ml.STANDARD[code]
        anchor = re.sub(r"[^\w -]", "", _heading(rule).lower()).replace(" ", "-")
        return f"[{rule.name}]({self._guide}#{anchor})"


def _heading(rule: ml.Rule) -> str:
    return f"{rule.name} ({rule.code})"


def _wrapped(text: str, marker: str = "") -> str:
    indents = {"initial_indent": marker, "subsequent_indent": " " * len(marker)}
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False, **indents)


def _side_by_side(panels: dict[str, str]) -> str:
    sizes = [re.search(r' width="(\d+)" height="(\d+)"', picture).groups() for picture in panels.values()]
    height = max(int(tall) for _, tall in sizes) + _LABEL_HEIGHT
    parts, left = [], _GAP // 2
    for (label, picture), (wide, _) in zip(panels.items(), sizes, strict=True):
        parts.append(f'<g transform="translate({left} 0)">{picture}</g>')
        parts.append(
            f'<text x="{left + int(wide) // 2}" y="{height - 12}" {_LETTERING}>{escape(label)}</text>'
        )
        left += int(wide) + _GAP
    width = left - _GAP // 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}"><rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
