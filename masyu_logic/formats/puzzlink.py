"""puzz.link, pzv.jp and pzprxs links, and those of the applets before them. The host is ignored."""

import re
from functools import lru_cache
from urllib.parse import unquote

from ..model.entry import Entry
from ..model.places import cell_name
from .reader import Context, check_size, grid_of, line_reader, shown
from .variants import OTHER_GENRE

ADDRESS = "https://puzz.link/p?"
FULL_MASYU = "this is the Full Masyu variant (flag f: the loop must visit every cell)"

_GENRES = ("mashu", "masyu", "pearl")
_DIGITS = "0123456789abcdefghijklmnopq"
_TRIPLES = dict(zip(_DIGITS, (a + b + c for a in ".WB" for b in ".WB" for c in ".WB"), strict=True))
_DIGIT_OF = {triple: digit for digit, triple in _TRIPLES.items()}
_PARAMETERS = r"(?:\w{1,40}=[^&\s?]{0,500}&(?:amp;)?){0,20}"
# The editor shares a puzzle as a link to its own page.
_OWN_PAGE = r"(?:(?:play|edit)=(?=masyu(?:/|%2F)))?"
_QUERY = re.compile(
    rf"""(?: (?<=\S)(?:\?|%3F) {_PARAMETERS} {_OWN_PAGE}
             (?= [a-z][\w.:+-]{{0,40}}(?:/|%2F) | (?:mashu|masyu|pearl)\w*$ )
           | ^\?? {_PARAMETERS} (?= (?:mashu|masyu|pearl)(?:_edit|_play)?/(?![a-z]{{5}})
                                  | [a-z][\w-]{{0,40}}/(?:[a-z:]+/){{0,2}}\d+/\d+/ ) )""",
    re.VERBOSE | re.IGNORECASE,
)
# Kanpen and the first applets have the genre in the path, and the usual fields after it.
_APPLET = re.compile(r"(?<![\w-])(\w{1,40})(?:\.html\?pzpr=|/s[ac]/\w{0,20}(?:\.html)?\?)/?")
_PUZZLE_SITE = re.compile(r"puzz\.link|pzv\.jp|pzprxs|pzplus", re.IGNORECASE)
_BOARD = re.compile(r"[\w.:+-]+/(?:[a-z:]+/){0,2}[0-9]{1,3}/[0-9]{1,3}/[\w.+-]{6}")


def write(entry: Entry) -> str:
    grid = entry.grid
    cells = "".join(grid.rows)
    body = "".join(_DIGIT_OF[cells[at : at + 3].ljust(3, ".")] for at in range(0, len(cells), 3))
    return f"{ADDRESS}masyu/{grid.width}/{grid.height}/{body}"


def _without_mode(genre: str) -> str:
    return genre.lower().removesuffix("_edit").removesuffix("_play")


def check_genre(genre: str, holder: str) -> None:
    if (name := _without_mode(genre)) not in _GENRES:
        plain = re.fullmatch(r"[\w -]{1,40}", name)
        raise ValueError(f"not Masyu: the {holder} is for {name if plain else shown(name)}")


@lru_cache(maxsize=2)
def _query(link: str) -> str | None:
    """The link from its genre on. Other sites have addresses like ``?page/2/`` too, and those give None."""
    if applet := _APPLET.search(link) if ".html?" in link or "/s" in link else None:
        return f"{applet[1]}/{link[applet.end() :]}"
    start = _QUERY.search(link)
    if not start:
        return None
    address, query = link[: start.end()], link[start.end() :]
    genre = re.split("[/%_]", query[:50], maxsplit=1)[0].lower()
    is_known = genre.endswith(_GENRES) or OTHER_GENRE.fullmatch(genre) or _PUZZLE_SITE.search(address)
    has_board = _BOARD.match(query) and re.search(r"(?:^|/p|/p\.html)(?:\?|$)", address)
    return query if is_known or has_board else None


def check_rules(link: str, context: Context) -> None:
    """Refuse a link to another genre or to a variant, whatever its board."""
    if "pzprv3" not in link and (query := _query(link)):
        genre, fields = _fields(query)
        if _without_mode(genre) not in _GENRES:
            context.variants.refuse(f"not Masyu: its source is a link for {shown(genre)}")
        _without_flags(fields, context)


def _fields(query: str) -> tuple[str, list[str]]:
    query = re.split(r"""[&#?\s"'<>)\]]""", query, maxsplit=1)[0]
    # A link at the end of a sentence picks up its punctuation.
    genre, *fields = unquote(query).rstrip(".,;!?。").removesuffix("/").split("/")
    return genre, fields


def _without_flags(fields: list[str], context: Context) -> list[str]:
    """The fields from the width on."""
    while fields and fields[0] and not fields[0][0].isdigit():
        flags = fields.pop(0)
        if flags.lower().startswith("v:"):
            context.variants.refuse("the link is marked as a rule variant (v:)")
        elif "f" in flags.lower():
            context.variants.refuse(FULL_MASYU)
    return fields


def decode(link: str, context: Context) -> Entry:
    query = _query(link)
    if query is None:
        raise ValueError("not a puzz.link link, which ends like ?masyu/WIDTH/HEIGHT/BODY")
    genre, fields = _fields(query)
    check_genre(genre, "link")
    fields = _without_flags(fields, context)
    if fields and not fields[0]:
        raise ValueError("the link has a doubled slash before its size")
    if len(fields) < 2:
        raise ValueError("the link has no size and no board (link cut off?)")
    if not re.fullmatch("[0-9]{1,9}/[0-9]{1,9}", "/".join(fields[:2])):
        raise ValueError(f"the link's size {shown('/'.join(fields[:2]))} is not WIDTH/HEIGHT")
    width, height, body = int(fields[0]), int(fields[1]), "/".join(fields[2:])
    check_size(width, height)
    needed = (width * height + 2) // 3
    # What chat apps and spreadsheets add starts with punctuation. More digits mean that the size is wrong.
    if not re.match("[0-9A-Za-z]", body[needed:]):
        body = body[:needed]
    if stray := re.search("[^0-9a-qA-Q]", body):
        place = divmod(3 * stray.start(), width)
        near = f" (at {cell_name(place)})" if place[0] < height else ""
        raise ValueError(
            f"character {stray[0]!r} in the link's body{near} is not a base-27 digit, 0-9 or a-q"
        )
    count = f"{len(body)} characters, {needed} needed for {width}x{height}"
    if len(body) < needed:
        raise ValueError(f"the link's body is too short: {count} (link cut off?)")
    if len(body) > needed:
        raise ValueError(f"the link's body is too long: {count}")
    cells = "".join(map(_TRIPLES.__getitem__, body.lower()))
    if cells[width * height :].strip("."):
        raise ValueError(f"the link has a pearl past the last cell of a {width}x{height} board (wrong size?)")
    return Entry(grid_of(cells[: width * height], width))


READER = line_reader(_query, decode)
