"""puzz.link, pzv.jp and pzprxs links. The host is ignored, as those sites ignore it."""

import re
from urllib.parse import unquote

from ..model.entry import Entry
from ..model.places import cell_name
from .reader import check_size, grid_of, line_reader, shown

ADDRESS = "https://puzz.link/p?"
FULL_MASYU = "this is the Full Masyu variant (flag f: the loop must visit every cell)"

_GENRES = ("mashu", "masyu", "pearl")
_DIGITS = "0123456789abcdefghijklmnopq"
_TRIPLES = dict(zip(_DIGITS, (a + b + c for a in ".WB" for b in ".WB" for c in ".WB"), strict=True))
_DIGIT_OF = {triple: digit for digit, triple in _TRIPLES.items()}
_PARAMETERS = r"(?:\w{1,40}=[^&\s?]{0,500}&(?:amp;)?){0,20}"
_QUERY = re.compile(
    rf"""(?: (?<=\S)(?:\?|%3F) {_PARAMETERS} (?= [a-z][\w.:+-]{{0,40}}(?:/|%2F) | (?:mashu|masyu|pearl)\w*$ )
           | ^\?? {_PARAMETERS} (?= (?:mashu|masyu|pearl)(?:_edit|_play)?/
                                  | [a-z][\w-]{{0,40}}/(?:[a-z:]+/){{0,2}}\d+/\d+/ ) )""",
    re.VERBOSE | re.IGNORECASE,
)


def write(entry: Entry) -> str:
    grid = entry.grid
    cells = "".join(grid.rows)
    body = "".join(_DIGIT_OF[cells[at : at + 3].ljust(3, ".")] for at in range(0, len(cells), 3))
    return f"{ADDRESS}masyu/{grid.width}/{grid.height}/{body}"


def check_genre(genre: str, holder: str) -> None:
    name = re.sub(r"_(edit|play)$", "", genre.lower())
    if name not in _GENRES:
        plain = re.fullmatch(r"[\w -]{1,40}", name)
        raise ValueError(f"not Masyu: the {holder} is for {name if plain else shown(name)}")


def check_rules(link: str) -> None:
    """Refuse a link to another genre or to a variant, whatever its board."""
    if _QUERY.search(link) and "pzprv3" not in link:
        _board_fields(link)


def _board_fields(link: str) -> list[str]:
    """The fields from the width on."""
    start = _QUERY.search(link)
    if not start:
        raise ValueError("not a puzz.link link, which ends like ?masyu/WIDTH/HEIGHT/BODY")
    query = re.split(r"""[&#\s"'<>)\]]""", link[start.end() :], maxsplit=1)[0]
    # A link at the end of a sentence picks up its punctuation.
    genre, *fields = unquote(query).rstrip(".,;!?。").removesuffix("/").split("/")
    check_genre(genre, "link")
    while fields and fields[0] and not fields[0][0].isdigit():
        flags = fields.pop(0)
        if flags.lower().startswith("v:"):
            raise ValueError("the link is marked as a rule variant (v:)")
        if "f" in flags.lower():
            raise ValueError(FULL_MASYU)
    return fields


def decode(link: str) -> Entry:
    fields = _board_fields(link)
    if fields and not fields[0]:
        raise ValueError("the link has a doubled slash before its size")
    if len(fields) < 2:
        raise ValueError("the link has no size and no board (link cut off?)")
    if not all(re.fullmatch("[0-9]{1,9}", side) for side in fields[:2]):
        raise ValueError(f"the link's size {shown('/'.join(fields[:2]))} is not WIDTH/HEIGHT")
    width, height, body = int(fields[0]), int(fields[1]), "/".join(fields[2:])
    check_size(width, height)
    if stray := re.search("[^0-9a-qA-Q]", body):
        place = divmod(3 * stray.start(), width)
        near = f" (at {cell_name(place)})" if place[0] < height else ""
        raise ValueError(
            f"character {stray[0]!r} in the link's body{near} is not a base-27 digit, 0-9 or a-q"
        )
    needed = (width * height + 2) // 3
    count = f"{len(body)} characters, {needed} needed for {width}x{height}"
    if len(body) < needed:
        raise ValueError(f"the link's body is too short: {count} (link cut off?)")
    if len(body) > needed:
        raise ValueError(f"the link's body is too long: {count}")
    cells = "".join(_TRIPLES[digit] for digit in body.lower())
    if cells[width * height :].strip("."):
        raise ValueError(f"the link has a pearl past the last cell of a {width}x{height} board (wrong size?)")
    return Entry(grid_of(cells[: width * height], width))


READER = line_reader(_QUERY.search, decode)
