"""The job that reads a picture."""

import base64
import io
import sys
from typing import TYPE_CHECKING

import masyu_logic as ml

from .request import Request

if TYPE_CHECKING:
    from masyu_logic.pictures import PictureReading

# A 3x3 board with two black pearls.
EXAMPLE = (
    "iVBORw0KGgoAAAANSUhEUgAAADEAAAAxAQAAAABb53yxAAAAWUlEQVR42r3NsQ3AMAgEQGRTUDKCN2VVj0BJgeUUbxdR5ChVaE5I"
    "r3+idTZt2qSy3jIaTIcR0BPu3EllKAJZYe23HJ32f/J1fzSYDiOg57d+ZSgCWWHtj/0L040dw2IP6mMAAAAASUVORK5CYII="
)
# The starts of a PNG, a JPEG and a WebP. A PDF could hold a worker for minutes.
_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
# A small file can hold a huge image. This is room for a phone's photograph.
MAX_PIXELS = 13_000_000


def picture(request: Request) -> object:
    if sys.platform == "emscripten":
        raise ValueError("pictures cannot be read in a browser; masyu serve reads them")
    try:
        data = base64.b64decode(request["data"], validate=True)
    except ValueError:
        raise ValueError("data: this is not Base64") from None
    readings: list[PictureReading] = []
    errors: list[ml.ParseError] = []
    if data.startswith(_STARTS):
        list(
            ml.load(
                io.BytesIO(data), on_picture=readings.append, on_error=errors.append, max_pixels=MAX_PIXELS
            )
        )
    if not readings:
        raise errors[0] if errors else ValueError("data: this is not a PNG, a JPEG or a WebP")
    return [reading.to_dict(request.language) for reading in readings]
