"""What a ``{generated}`` block can call. Each function returns Markdown, or HTML on one line."""

from collections.abc import Sequence
from html import escape
from itertools import groupby, pairwise

import attrs
from examples import Example, examples

import masyu_logic as ml
from masyu_logic.drawing import svg
from masyu_logic.rating.levels import MEANINGS, level_of

__all__ = ["depths", "figure", "hints", "ml", "pearl_shapes", "row", "svg", "technique_guide"]

_PEARL_SHAPES = {
    "W": [
        ([(1, 0), (1, 1), (1, 2), (1, 3), (0, 3)], "straight through, then a turn"),
        ([(1, 0), (1, 1), (1, 2), (1, 3), (1, 4)], "no turn next to it"),
        ([(1, 0), (1, 1), (1, 2), (0, 2)], "it turns on the pearl"),
    ],
    "B": [
        ([(2, 0), (2, 1), (2, 2), (1, 2), (0, 2)], "a turn, and two straight arms"),
        ([(2, 0), (2, 1), (2, 2), (1, 2), (1, 3)], "one arm turns too soon"),
        ([(2, 0), (2, 1), (2, 2), (2, 3), (2, 4)], "it goes straight through"),
    ],
}


def figure(picture: str, caption: str = "", lead: str = "") -> str:
    """A picture over a caption, which opens with `lead` in bold."""
    words = (f"<b>{escape(lead)}</b> " if lead else "") + escape(caption)
    return f"<figure>{picture}<figcaption>{words}</figcaption></figure>".replace("\n", " ")


def row(*figures: str) -> str:
    return f'<div class="boards">{"".join(figures)}</div>'


def pearl_shapes(colour: str) -> str:
    """Right and wrong ways through a pearl, as judged by `check`."""
    rows = [".....", "..W..", "....."] if colour == "W" else [".....", ".....", "..B.."]
    parts = []
    for path, description in _PEARL_SHAPES[colour]:
        grid = ml.Grid(rows, list(pairwise(path)))
        allowed = all(violation.unfinished for violation in ml.check(grid))
        parts.append(
            figure(svg(grid, coordinates=False), f"{description}.", "Right:" if allowed else "Wrong:")
        )
    return row(*parts)


def depths(hint: ml.Hint) -> str:
    return row(*(figure(svg(hint.grid, hint=hint, depth=d), hint.tell(d), f"Depth {d}.") for d in (1, 2, 3)))


def hints(played: Sequence[ml.Hint], first: int = 1) -> str:
    """One numbered picture a hint."""
    parts = (
        figure(svg(hint.grid, hint=hint), hint.text, f"{number}. {hint.name}.")
        for number, hint in enumerate(played, first)
    )
    return row(*parts)


def technique_guide() -> str:
    parts = []
    for level, group in groupby(ml.STANDARD, key=lambda rule: level_of(rule.cost)):
        parts += [f"## {level.title()} techniques", f"A puzzle is {level} when {MEANINGS[level]}."]
        for rule in group:
            parts += [f"(technique-{rule.code.lower()})=\n### {rule.name} ({rule.code})", rule.idea]
            parts.append(f"**Why it holds.** {rule.proof}")
            parts += map(_before_and_after, examples()[rule.code])
    return "\n\n".join(parts)


def _before_and_after(example: Example) -> str:
    number, grid, step = example
    move = step.tell(3)
    conclusion = attrs.evolve(step, assume=None, chain=(), contradiction=None)
    pictures = row(
        figure(svg(grid, hint=step, depth=2), f"From catalogue puzzle {number}.", "Before."),
        figure(svg(grid, hint=conclusion), move, "After."),
    )
    return f'<div class="example">{pictures}<p>{escape(step.text)}</p>{_chain(step)}</div>'


def _chain(step: ml.Deduction) -> str:
    if not (step.chain and step.contradiction):
        return ""
    links = (
        f'<li><a href="#technique-{link.technique.lower()}">{escape(link.name)}</a>: '
        f"{escape(link.text)}{_chain(link)}</li>"
        for link in step.chain
    )
    return f"<ol>{''.join(links)}</ol><p>Then {escape(step.contradiction.text)}.</p>"
