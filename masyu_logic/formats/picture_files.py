"""Pictures and PDFs as entries. The package that reads them is loaded only when there is one."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from ..exact.solutions import verify
from ..model.entry import Entry
from ..model.errors import ParseError, PictureWarning
from .reader import Found

if TYPE_CHECKING:
    from ..pictures import PictureReading

OnPicture: TypeAlias = "Callable[[PictureReading], object]"

# GIF, TIFF and HEIF are known here only so that they are refused by name.
_SIGNATURE = rb"(?s)\x89PNG|\xff\xd8\xff|RIFF....WEBP|%PDF|GIF8[79]a|II\*\0|MM\0\*|\0...ftyp"


def is_picture(start: bytes) -> bool:
    return re.match(_SIGNATURE, start) is not None


def scan_picture(
    chunks: Iterable[bytes], source: str | None, on_picture: "OnPicture | None", max_pixels: int | None
) -> Iterator[Found]:
    from ..pictures.reading import read_picture

    for reading in read_picture(chunks, verify, source, max_pixels):
        if isinstance(reading, PictureWarning):
            warnings.warn(reading, stacklevel=3)
            continue
        if isinstance(reading, ParseError):
            yield reading
            continue
        if on_picture:
            on_picture(reading)
        elif reading.warning:
            warnings.warn(PictureWarning(reading.describe(), source), stacklevel=3)
        about = {
            "page": reading.page,
            "board": reading.board,
            "warning": reading.warning and reading.warning.render(),
        }
        yield Entry(reading.grid, {key: value for key, value in about.items() if value}, source)
