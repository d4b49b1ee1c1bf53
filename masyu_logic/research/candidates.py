"""What a search for missing techniques returns."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, overload

import attrs

from .. import Pattern
from ..files import write_file
from ..model.deduction import Deduction
from ..model.grid import Grid
from ..model.message import Language
from ..model.stored import Stored
from .tables import Table


@attrs.frozen
class Example(Stored):
    """One what-if of the collection.

    Attributes:
        grid: The position before it.
        step: The what-if.
        number: Its place among the steps of :func:`~masyu_logic.solve`, from 1.
        source: The puzzle's file, if known.
        line: The line that the puzzle starts on, if known.
    """

    grid: Grid = attrs.field(repr=False)
    step: Deduction = attrs.field(repr=False)
    number: int
    source: str | None = None
    line: int | None = None

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The example as JSON data."""
        place = {"number": self.number, "source": self.source, "line": self.line}
        return {"grid": self.grid.to_dict(), "step": self.step.to_dict(language), **place}


@attrs.frozen
class Recurrence(Stored):
    """What-ifs that have the same minimal premises, wherever they stand and however they are turned.

    Attributes:
        picture: The premises and the marks that follow. The two ends of one path share a small letter.
        count: How many such what-ifs there were.
        puzzles: How many puzzles they were in.
        examples: Up to three of them, from different puzzles.
    """

    picture: str = attrs.field(repr=False)
    count: int
    puzzles: int
    examples: tuple[Example, ...] = attrs.field(repr=False)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The recurrence as JSON data."""
        examples = [example.to_dict(language) for example in self.examples]
        return {"picture": self.picture, "count": self.count, "puzzles": self.puzzles, "examples": examples}


@attrs.frozen
class Candidate(Recurrence):
    """A :class:`Recurrence` that is local, and so can be a technique.

    Attributes:
        rule: The technique, already proved.
        spared: How many fewer what-ifs the collection takes when this rule alone is added.
        known_as: The code of a built-in technique that makes the same move from the same premises, if any.
    """

    rule: Pattern
    spared: int
    known_as: str | None

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The candidate as JSON data."""
        own = {"rule": self.rule.to_dict(language), "spared": self.spared, "known_as": self.known_as}
        return super().to_dict(language) | own

    def _repr_svg_(self) -> str:
        return self.rule._repr_svg_()


@attrs.frozen(repr=False)
class Discovery(Stored, Sequence[Candidate]):
    """A sequence of :class:`Candidate`, most useful first.

    Attributes:
        paths: The recurring what-ifs that depend on a whole path, most frequent first.
        table: One row for each candidate and each of `paths`.
        summary: One row for the whole collection.
    """

    _candidates: tuple[Candidate, ...]
    paths: tuple[Recurrence, ...]
    table: Table
    summary: Table

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the candidates as a file for :func:`~masyu_logic.load_patterns` and ``--rules``."""
        write_file(path, str(self).encode())

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The discovery as JSON data."""
        return {
            "candidates": [candidate.to_dict(language) for candidate in self],
            "paths": [path.to_dict(language) for path in self.paths],
            "summary": self.summary[0],
        }

    @overload
    def __getitem__(self, index: int) -> Candidate: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Candidate, ...]: ...
    def __getitem__(self, index: int | slice) -> Candidate | tuple[Candidate, ...]:
        return self._candidates[index]

    def __len__(self) -> int:
        return len(self._candidates)

    def __str__(self) -> str:
        """The text of a file of patterns, with the counts and the paths as comments."""
        return "\n\n".join(self._paragraphs()) + "\n"

    def _paragraphs(self) -> Iterator[str]:
        total = self.summary[0]
        yield (
            f"; {_counted(total['what_ifs'], 'what-if')} in {_counted(total['puzzles'], 'puzzle')}: "
            f"{total['local']:,} local, {total['path']:,} by a whole path, {total['wide']:,} wider.\n"
            "; In a picture, - and | are lines and x is a blocked edge. Then + is a line and ! is a cross."
        )
        for candidate in self:
            known = f" The built-in {candidate.known_as} makes this move." if candidate.known_as else ""
            spares = f"; Spares {_counted(candidate.spared, 'what-if')}.{known}"
            yield f"{spares}\n{_seen(candidate)}\n{candidate.rule}"
        if self.paths:
            yield (
                "; The rest depend on a whole path, or on the loop having somewhere else to go, so they\n"
                "; cannot be patterns. The two ends of one path share a small letter."
            )
        for path in self.paths:
            yield "\n".join(
                [_seen(path), *(f";   {row}".rstrip() for row in ["", *path.picture.split("\n")])]
            )

    def __repr__(self) -> str:
        return f"<Discovery of {len(self)} patterns and {len(self.paths)} shapes that depend on a path>"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _seen(found: Recurrence) -> str:
    first = found.examples[0]
    place = (
        ", ".join(filter(None, (first.source, f"line {first.line}" if first.line else None))) or first.grid.id
    )
    # A file's name must not be able to end the comment.
    place = place if place.isprintable() else ascii(place)
    counts = f"{_counted(found.count, 'time')} in {_counted(found.puzzles, 'puzzle')}"
    return f"; Seen {counts}, first at step {first.number} of {place}."
