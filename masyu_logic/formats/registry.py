"""Every format, by name."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

import attrs

from ..model.entry import Entry
from ..model.grid import Grid
from . import (
    coordinates,
    grid_json,
    pearl_id,
    pearl_save,
    pencil_box,
    penpa,
    puzzlink,
    pzprv3,
    spaced,
    spreadsheet,
    task,
    text_art,
    typed,
)
from .reader import Reader, unwrapped


class Format(NamedTuple):
    description: str
    readers: tuple[Reader, ...]
    """The last one is given any line that none of them recognises, if it takes one line an entry."""
    write: Callable[[Entry], str] | None = None
    holds_marks: bool = True
    between: Callable[[Grid, Grid], str] | None = None
    """What is written between two entries, after the line break."""


_TYPED_READERS = (spaced.FRAMED_READER, spaced.SIZED_READER, coordinates.READER, typed.READER)

REGISTRY = {
    "json": Format("Grid JSON: one object, JSON Lines or an array", (grid_json.READER,), grid_json.write),
    "text": Format(
        "A typed grid, or a picture of a position",
        (text_art.READER, *_TYPED_READERS),
        typed.write,
        between=typed.between,
    ),
    "puzzlink": Format(
        "A puzz.link, pzv.jp or pzprxs link",
        (pzprv3.INLINE_READER, puzzlink.READER),
        puzzlink.write,
        holds_marks=False,
    ),
    "pzprv3": Format(
        "A pzprv3 file", (pzprv3.FILE_READER, pzprv3.INLINE_READER), pzprv3.write, between=lambda *_: "\n"
    ),
    "pzprlink": Format("A pzprv3 file inside a puzz.link link", (pzprv3.INLINE_READER,), pzprv3.write_link),
    "pearl": Format(
        "Simon Tatham's Pearl: a game ID, web link, save file or copied text",
        (pearl_save.READER, text_art.READER, typed.READER, pearl_id.READER),
        pearl_id.write,
        holds_marks=False,
    ),
    "penpa": Format("A Penpa+ edit or solve link", (penpa.READER,)),
    "pencilbox": Format(
        "A Pencil Box file, as text or XML, or a Kanpen link",
        (pencil_box.TEXT_READER, pencil_box.XML_READER, puzzlink.READER, pencil_box.LINK_READER),
    ),
    "task": Format("A puzzle-masyu.com task string", (task.READER,), holds_marks=False),
    "puzzlekit": Format(
        "puzzlekit text or JSON", (grid_json.READER, typed.PUZZLEKIT_READER), holds_marks=False
    ),
    "csv": Format("A spreadsheet with a column of links", (spreadsheet.READER,)),
}

# The order in which unnamed text is tried. A table takes the whole file, so it is tried once, at the top.
# A typed grid is the loosest layout, so it is what remains.
TABLE_READER = spreadsheet.READER
LINE_READERS = (
    penpa.READER,
    pzprv3.INLINE_READER,
    pearl_id.READER,
    pencil_box.LINK_READER,
    puzzlink.READER,
    task.READER,
)
BLOCK_READERS = (
    grid_json.READER,
    pencil_box.XML_READER,
    pzprv3.FILE_READER,
    pearl_save.READER,
    pencil_box.TEXT_READER,
    text_art.READER,
)
ALL_READERS = (*BLOCK_READERS, *_TYPED_READERS)


@lru_cache(maxsize=8)
def reader_of(line: str) -> Reader | None:
    """The reader of a link or an ID. A line is asked about once from the entry above, and once to be read."""
    text = unwrapped(line)
    return next((reader for reader in LINE_READERS if reader.recognise and reader.recognise(text)), None)


@attrs.frozen
class FormatInfo:
    """What can be done with a format.

    Attributes:
        description: One line, for a help text.
        readable: Whether :func:`parse` and :func:`load` take its name.
        writable: Whether :func:`dumps` and :func:`dump` take its name.
        holds_marks: Whether it holds lines and crosses; for a writable format, as it is written.
    """

    description: str
    readable: bool
    writable: bool
    holds_marks: bool


FORMATS: Mapping[str, FormatInfo] = MappingProxyType(
    {name: FormatInfo(f.description, True, bool(f.write), f.holds_marks) for name, f in REGISTRY.items()}
)
"""By name: each format's ``description``, and its ``readable``, ``writable`` and ``holds_marks`` flags."""


def named(name: str) -> Format:
    if name not in REGISTRY:
        raise ValueError(f"there is no format {name!r}; choose from {', '.join(REGISTRY)}")
    return REGISTRY[name]
