"""Game IDs and web links of Simon Tatham's Pearl."""

import re
from urllib.parse import unquote

from ..model.entry import Entry
from ..model.grid import Grid
from .reader import Context, check_size, grid_of, line_reader, shown

MIN_SIDE = 5

_PARAMETERS = r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:d[a-z])?n?"
_LABEL = r"(?:(?i:game id|random seed): *)?"
_ID = re.compile(rf"{_LABEL}{_PARAMETERS}(?:(?::|%3[Aa])[A-Za-z][^:\s]*|(?:#|%23)\S+)$")
_WEB_LINK = re.compile(r"(?:/puzzles/(?:js|java)/(\w{1,40})|\b(pearl))\.html(?:#(\S*)|$)")
_RUNS = {ord("a") + run: "." * (run + 1) for run in range(26)}


def write(entry: Entry) -> str:
    grid = entry.grid
    _check_sides(grid.width, grid.height)
    description = re.sub(r"\.{1,26}", lambda run: chr(ord("a") + len(run[0]) - 1), "".join(grid.rows))
    return f"{grid.width}x{grid.height}:{description}"


def cells_of(description: str) -> str:
    """The cells in reading order. Lower-case b and w are runs of empty cells, like the other letters."""
    if stray := re.search("[^a-zBW]", description):
        raise ValueError(f"character {stray[0]!r} in the description is not B, W or a-z")
    return description.translate(_RUNS)


def board(parameters: str, description: str) -> Grid:
    size = re.fullmatch(_PARAMETERS, parameters)
    if not size:
        raise ValueError(f"{shown(parameters)} is not a Pearl size such as 8x6 or 8x6dt")
    width, height = int(size[1]), int(size[2] or size[1])
    check_size(width, height)
    _check_sides(width, height)
    cells = cells_of(description)
    if len(cells) != width * height:
        count = f"the description covers {len(cells)} cells, {width * height} needed for {width}x{height}"
        raise ValueError(count + (" (cut off?)" if len(cells) < width * height else ""))
    return grid_of(cells, width)


def _check_sides(width: int, height: int) -> None:
    if min(width, height) < MIN_SIDE:
        raise ValueError(f"Pearl needs both sides to be at least {MIN_SIDE}, not {width}x{height}")


def _decode(text: str, context: Context) -> Entry:
    if link := _WEB_LINK.search(text):
        if (game := link[1] or link[2]) != "pearl":
            raise ValueError(f"not Masyu: the link is for {game}")
        text = (link[3] or "").rstrip(".,;)>\"'")
    text = re.sub(f"^{_LABEL}", "", unquote(text))
    parameters, colon, description = text.partition(":")
    if "#" in parameters:
        raise ValueError("a random-seed ID holds no puzzle; use the game ID, with a colon (Game > Specific)")
    if not colon:
        raise ValueError("there is no Pearl game ID here, such as 8x6:aWkB...")
    return Entry(board(parameters, description))


READER = line_reader(lambda text: _ID.match(text) or (".html" in text and _WEB_LINK.search(text)), _decode)
