"""Reading and writing the formats that people exchange."""

import json
import re

from ..model.errors import ParseError
from ..model.grid import Grid

__all__ = ["parse"]


def parse(text: str | bytes) -> Grid:
    """Read one puzzle: Grid JSON, a puzz.link link or a plain grid."""
    try:
        text = (text.decode("utf-8-sig") if isinstance(text, bytes) else text).strip()
        if text.startswith("{"):
            return Grid.from_dict(json.loads(text))
        if link := re.search(r"(?:^|\?)(?:mashu|masyu|pearl)/(\d{1,3})/(\d{1,3})/([0-9a-q]*)/?$", text):
            width, height, body = int(link[1]), int(link[2]), link[3]
            if len(body) != (width * height + 2) // 3:
                raise ValueError(f"the link's body does not fit a {width}x{height} board")
            cells = "".join(".WB"[int(digit, 27) // place % 3] for digit in body for place in (9, 3, 1))
            return Grid([cells[row * width : (row + 1) * width] for row in range(height)])
        return Grid(text.split())
    except ValueError as error:
        raise ParseError(str(error)) from None
