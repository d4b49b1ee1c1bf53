"""The picture of a collection's statistics."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import LEVELS
from ..files import atomic_write
from ..model.errors import MissingExtra
from .tables import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# From light to dark, so that the order of the levels shows in greyscale and to colour-blind readers.
_LEVEL_COLOURS = ("#c7e9b4", "#5fbfc0", "#2c7fb8", "#253494")
# Without its date, the same figure gives the same file.
_METADATA: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def figure(puzzles: Table, techniques: Table) -> "Figure":
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise MissingExtra.of("plot", "Plotting") from None
    sheet = Figure(figsize=(10, 7), layout="constrained")
    _scores(sheet.add_subplot(2, 1, 1), puzzles)
    _techniques(sheet.add_subplot(2, 1, 2), techniques)
    for axes in sheet.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.locator_params(axis="y", integer=True)
        axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return sheet


def _scores(axes: "Axes", puzzles: Table) -> None:
    scores = [[row["score"] for row in puzzles if row["level"] == level] for level in LEVELS]
    axes.hist(scores, bins=40, stacked=True, color=_LEVEL_COLOURS, label=LEVELS, edgecolor="white")
    title = f"Scores: {sum(map(len, scores)):,} of {len(puzzles):,} puzzles rated"
    axes.set(title=title, xlabel="Score", ylabel="Puzzles")


def _techniques(axes: "Axes", techniques: Table) -> None:
    codes = techniques.column("technique")
    for column, colour, label in (("used_in", "#c8c8c8", "used"), ("hardest_in", "#253494", "hardest step")):
        axes.bar(codes, techniques.column(column), color=colour, label=label)
    axes.set(title="Technique use", xlabel="Technique, easiest first", ylabel="Puzzles")
    axes.tick_params(axis="x", labelsize=8)
    axes.margins(x=0.01)


def save(sheet: "Figure", path: str | os.PathLike[str]) -> None:
    from matplotlib import rc_context

    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _METADATA:
        raise ValueError(f"{os.fspath(path)}: a plot's file name ends in .png, .svg or .pdf")
    with atomic_write(path) as file, rc_context({"svg.hashsalt": "masyu"}):
        sheet.savefig(file, format=kind, dpi=120, metadata=_METADATA[kind])
