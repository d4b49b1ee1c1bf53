"""A whole solve as one self-contained web page."""

import base64
import json
import zlib
from html import escape
from importlib import resources
from string import Template
from typing import Any

from ..model.deduction import Deduction, technique_name
from ..model.frames import Frame
from ..model.grid import Grid
from ..model.message import Language, Message, match_language
from ..model.outcomes import hint_of
from ..model.reports import Walkthrough
from . import markup
from .markup import MARGIN, RIM
from .scene import Scene
from .shapes import CELL
from .words import printable, say

_BUTTONS = ("first", "back", "next", "last", "hard", "step")


def html(walkthrough: Walkthrough, *, title: str = "", language: Language = "en") -> str:
    """A web page that steps through a solve, frame by frame. It loads nothing else.

    Args:
        walkthrough: What :func:`masyu_logic.solve` returned.
        title: Plain text for the heading. By default, the puzzle's size.
        language: The language of the steps and the buttons.
    """
    if not isinstance(walkthrough, Walkthrough):
        raise TypeError(f"expected the Walkthrough that solve returns, not {type(walkthrough).__name__}")
    start = grid = walkthrough.grid
    frames, items, shown = [[_frame(Scene(grid))]], [_item(say("page.start", language))], set[str]()
    hard = _hard_cost(walkthrough)
    for step in walkthrough.steps:
        frames.append([_told(grid, one, language) for one in hint_of(grid, (step,)).frames])
        shown.update(*frames[-1])
        items.append(_step_item(step, language, hard=step.cost >= hard))
        grid = step.apply(grid)
    ending = Scene(grid)
    if walkthrough.status == "solved":
        ending.shading()
    frames.append([_frame(ending)])
    items.append(_item(_ending(walkthrough, language)))

    first = Scene(start)
    first.board()
    data = {"lines": first.paths.get("line", ""), "crosses": first.paths.get("cross", ""), "frames": frames}
    heading = title or say("page.title", language, width=grid.width, height=grid.height)
    return Template(_asset("page.html")).substitute(
        {name: _text(say(f"page.{name}", language)) for name in _BUTTONS},
        language=match_language(language) if isinstance(language, str) else "",
        title=_text(heading),
        style=_asset("page.css"),
        script=_asset("page.js"),
        board=_board(grid, heading),
        key=_key(shown, language),
        items="\n".join(items),
        end=len(frames) - 1,
        # The frames repeat themselves, and so shrink about tenfold.
        data=base64.b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)).decode(),
    )


def _asset(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return escape(printable(text))


def _hard_cost(walkthrough: Walkthrough) -> int:
    """The least cost that puts a step in the hardest tenth of this solve."""
    costs = sorted(step.cost for step in walkthrough.steps)
    return min(costs[len(costs) * 9 // 10] + 1, costs[-1]) if costs else 0


def _told(grid: Grid, frame: Frame, language: Language) -> dict[str, Any]:
    scene = Scene(grid)
    scene.frame(frame.marks)
    return {**_frame(scene), "text": printable(frame.message.render(language))}


def _frame(scene: Scene) -> dict[str, Any]:
    return {**scene.paths, "at": scene.focus}


def _board(final: Grid, title: str) -> str:
    """The last position, which is what shows if scripts are off, with every layer ready to be filled."""
    scene = Scene(final)
    scene.board()
    body = markup.layers(scene, keep_empty=True) + markup.rim(scene)
    size = final.width * CELL + RIM + MARGIN, final.height * CELL + RIM + MARGIN
    return markup.document(body, -RIM, -RIM, *size, title)


def _key(shown: set[str], language: Language) -> str:
    parts = []
    for entry in markup.key_entries(shown):
        picture = markup.document(markup.layers(markup.swatch(entry)), 10, -6, 60, 52, "", 0.5)
        name, layers = _text(say(f"key.{entry}", language)), " ".join(markup.KEY[entry])
        parts.append(f'<span data-layers="{layers}">{picture}{name}</span>')
    return "".join(parts)


def _ending(walkthrough: Walkthrough, language: Language) -> str:
    if walkthrough.status == "stuck":
        return say("page.stuck", language)
    key = "verify.ambiguous" if walkthrough.status == "ambiguous" else walkthrough.status
    return Message(key).render(language)


def _item(text: str) -> str:
    return f'<li class="edge"><p>{_text(text)}</p></li>'


def _step_item(step: Deduction, language: Language, *, hard: bool) -> str:
    """The reason with its coordinates is for screen readers and print. The script adds the frames."""
    name = f"<b>{_text(technique_name(step, language))} <code>{_text(step.technique)}</code></b>"
    _, *chain = step.tell(2, language).split("\n")
    reason = _text("\n".join([step.message.render(language), *chain]))
    move = _text(step.tell(3, language))
    return f"<li{' class=hard' * hard}>{name}<p class=full>{reason}</p><i>{move}</i></li>"
