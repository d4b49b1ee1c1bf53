"""A board for the terminal: the plain picture, coloured, so that a copy of it still reads as the position."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import click

import masyu_logic as ml

from .terminal import inert

# Where str(grid) puts r1c1, and how far apart it puts cells.
_TOP, _LEFT, _DOWN, _ACROSS = 1, 4, 2, 4
_CORNERS = {"inside": "*", "b": "*", "outside": "o", "a": "o", "clash": "@"}
_SHADED = ((-1, "("), (1, ")"))

Style: TypeAlias = dict[str, Any]

_PEARLS: dict[str, Style] = {
    "W": {"fg": "black", "bg": "bright_white"},
    "B": {"fg": "bright_white", "bg": "bright_black", "bold": True},
}
_CITED: Style = {"fg": "cyan", "bold": True}
_DOUBT: Style = {"fg": "yellow", "bold": True}
_NEW: Style = {"fg": "green", "bold": True, "reverse": True}
_WRONG: Style = {"fg": "red", "bold": True, "reverse": True}
_FOCUS: Style = {"fg": "black", "bg": "yellow", "bold": True}
_FAULT: Style = {"fg": "bright_white", "bg": "red", "bold": True}


def board(
    grid: ml.Grid,
    *,
    focus: Iterable[ml.Cell] = (),
    cited: Iterable[ml.Edge] = (),
    new: Iterable[ml.Edge] = (),
    wrong: Iterable[ml.Edge] = (),
    faults: Iterable[ml.Cell] = (),
    bracketed: Iterable[ml.Cell] = (),
    undecided: Iterable[ml.Edge] = (),
    signs: Iterable[tuple[tuple[int, int], str]] = (),
) -> str:
    """The picture, with `new` and `wrong` marks in reverse video to stand out without colour too."""
    text = [list(line) for line in str(grid).split("\n")]
    for (y, x), letter in (*signs, *_extras(bracketed, undecided)):
        text += [[] for _ in range(y + 1 - len(text))]
        text[y] += " " * (x + 1 - len(text[y]))
        text[y][x] = letter
    styles: dict[tuple[int, int], Style] = {}
    for y, letters in enumerate(text):
        for x, letter in enumerate(letters):
            if letter in _PEARLS:
                styles[y, x] = _PEARLS[letter]
            elif letter in "[]?~:*o@":
                styles[y, x] = _DOUBT
            elif letter != " ":
                styles[y, x] = {"fg": "blue", "bold": True} if letter in "-|" else {"dim": True}
    for edges, style in ((cited, _CITED), (new, _NEW), (wrong, _WRONG)):
        styles.update({place: style for edge in edges for place in _places(edge) if place in styles})
    for cells, style in ((focus, _FOCUS), (faults, _FAULT)):
        styles.update({_place(cell): style for cell in cells})
    for (y, x), style in styles.items():
        text[y][x] = click.style(text[y][x], **style)
    return "\n".join(map("".join, text))


def _extras(
    bracketed: Iterable[ml.Cell], undecided: Iterable[ml.Edge]
) -> Iterator[tuple[tuple[int, int], str]]:
    for y, x in map(_place, bracketed):
        yield from (((y, x - 1), "["), ((y, x + 1), "]"))
    for places in map(_places, undecided):
        yield places[len(places) // 2], "?"


def _place(cell: ml.Cell) -> tuple[int, int]:
    return _TOP + _DOWN * cell[0], _LEFT + _ACROSS * cell[1]


def _places(edge: ml.Edge) -> list[tuple[int, int]]:
    (y, x), (other_y, _) = map(_place, edge)
    return [(y, x + step) for step in range(1, _ACROSS)] if y == other_y else [(y + 1, x)]


def two_solutions(solutions: Iterable[ml.Grid]) -> str:
    """Two solutions, one above the other, each with the lines that only it has picked out."""
    first, second = solutions
    pairs = ((first, second), (second, first))
    return "\n\n".join(board(one, new=set(one.lines) - set(other.lines)) for one, other in pairs)


def edges_of(frames: Iterable[ml.Frame], *roles: str) -> list[ml.Edge]:
    marks = (mark for frame in frames for mark in frame.marks if mark.role in roles)
    return [edge for mark in marks for edge in mark.lines + mark.crosses]


def _frames_text(outcome: ml.Hint | ml.Mistake, language: str) -> str:
    """A board and a sentence for each frame. Its marks are listed too, so that colour is never needed."""
    parts, frames = [], outcome.frames
    for number, frame in enumerate(frames, 1):
        said = click.style(f"{number}/{len(frames)}  {inert(frame.message.render(language))}", bold=True)
        listed = (f"  {_listed(mark, language)}" for mark in frame.marks)
        parts += [_frame_board(outcome.grid, frame), "\n".join([said, *listed])]
    return "\n\n".join(parts)


def _frame_board(grid: ml.Grid, frame: ml.Frame) -> str:
    signs: list[tuple[tuple[int, int], str]] = []
    cells: dict[str, list[ml.Cell]] = {"focus": [], "clash": []}
    for mark in frame.marks:
        cells.setdefault(mark.role, []).extend(mark.cells)
        if mark.role != "focus":
            grid = grid.with_marks(mark.lines, mark.crosses)
        if mark.role == "supposed":
            signs += [(at, "~" if a[0] == b[0] else ":") for a, b in mark.lines for at in _places((a, b))]
        elif mark.role == "region":
            signs += [((y, x + step), sign) for y, x in map(_place, mark.cells) for step, sign in _SHADED]
        elif sign := _CORNERS.get(mark.role):
            # A corner on the top or left rim would fall among the numbers, and is left out.
            signs += [((y - 1, x - 2), sign) for y, x in map(_place, filter(all, mark.corners))]
    return board(
        grid,
        focus=cells["focus"],
        faults=cells["clash"],
        bracketed=cells["focus"] + cells["clash"],
        cited=edges_of([frame], "fact"),
        new=edges_of([frame], "follows", "move"),
        wrong=edges_of([frame], "wrong"),
        signs=signs,
    )


def _listed(mark: ml.Highlight, language: str) -> str:
    edges = [("x" * (edge in mark.crosses), *map(ml.cell_name, edge)) for edge in mark.lines + mark.crosses]
    places = [*map(ml.cell_name, mark.cells), *(f"{cross}{a}–{b}" for cross, a, b in edges)]
    places += [f"+{ml.cell_name(corner)}" for corner in mark.corners]
    return f"{ml.Message(f'page.key.{mark.role}').render(language)}: {', '.join(places)}"


def outcome_text(
    grid: ml.Grid, outcome: ml.Outcome, depth: int = 3, language: str = "en", as_frames: bool = False
) -> str:
    """An answer to a request for a hint: the board, showing no more than the depth allows, then the words."""
    if as_frames and isinstance(outcome, ml.Hint | ml.Mistake):
        return _frames_text(outcome, language)
    words = outcome.message.render(language)
    match outcome:
        case ml.Hint():
            words = "\n".join(outcome.tell(level, language) for level in range(1, depth + 1))
            picture = board(
                outcome.apply(grid) if depth == 3 else grid,
                focus=[outcome.focus],
                cited=edges_of(outcome.frames, "fact") if depth > 1 else (),
                new=outcome.lines + outcome.crosses if depth == 3 else (),
            )
        case ml.Mistake():
            picture = board(grid, wrong=outcome.lines + outcome.crosses)
        case ml.Ambiguous() if depth == 3:
            picture = two_solutions(outcome.solutions)
        case ml.Stuck() if depth < 3:
            picture, words = board(grid), outcome.tell(1, language)
        case _:
            picture = board(grid)
    return "\n\n".join((picture, inert(words, keep="\n")))
