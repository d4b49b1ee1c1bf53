"""Which column of a spreadsheet holds the puzzle, its title and its author."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

ROLES = ("puzzle", "title", "author", "level")

_MAKER = "author|setter|creator|constructor|designer|composer|contributor|submitter"
# The headings that forms and editors use, surest first.
_HEADINGS = {
    "title": (
        "title$",
        r"(puzzle |masyu )?title\b",
        r".*\b(title|titel|titre|título|titolo)\b|.*(タイトル|題名|作品名|問題名|パズル名)",
        r".*\b(puzzle|masyu)( s)? (name|called)\b|.*\bname (of|for) (\w+ )?(puzzle|masyu)\b",
    ),
    "author": (
        "author$",
        r".*\b(pen ?name|byline|pseudonym|credit(ed)? as|be credited|name to (print|credit))\b|.*ペンネーム",
        rf"(puzzle )?({_MAKER})s?( s)?( name)?$|((set|made|created|submitted|sent) )?by$|.*(作者|作成者)",
        rf".*\byour (full )?name\b|.*\bname of (the )?({_MAKER})|(autor|auteur|autore)$",
        ".*(お名前|氏名|投稿者)",
        r"(full name|nickname|handle)$|.*(ニックネーム|ハンドルネーム)",
    ),
}
# A question that is answered with yes or no, or that asks for something about the title or the author.
_ASIDE = re.compile(
    r"(may|can|do|does|did|is|are|shall|should|would)\b"
    r"|.*(\b(e ?mail|notes?|comments?|(book|series|chapter|job) title)\b|メール|ふりがな|フリガナ)"
)
_BARE_NAME = "name$|名前$"
_LINKED_TITLE = "(puzzle )?(title|name)$|タイトル$|題名$"
_PLAIN = re.compile(r"[a-z0-9_]*|(?i:link|url|title|name|author)")
_MOST_LISTED, _LONGEST_HEADING = 12, 200


class Choices(NamedTuple):
    """What the caller says about spreadsheets."""

    columns: Mapping[str, str] = {}
    worksheet: str | None = None
    on_note: Callable[[str], object] | None = None

    def note(self, text: str, *places: str | None) -> None:
        if self.on_note:
            self.on_note(": ".join(filter(None, (", ".join(filter(None, places)), text))))


def checked_columns(columns: Mapping[str, str] | None) -> dict[str, str]:
    for role, heading in (columns or {}).items():
        if role not in ROLES:
            raise ValueError(f"a column can be named for {', '.join(ROLES)}, but not for {role!r:.40}")
        if not isinstance(heading, str) or (role == "puzzle" and not heading.strip()):
            raise ValueError(f"the {role} column is named by its heading or its letter, not {heading!r:.40}")
    return dict(columns or {})


def folded(heading: str) -> str:
    """A heading without the case, punctuation and spacing that nobody types alike twice."""
    text = unicodedata.normalize("NFKC", heading).casefold()
    return " ".join(re.findall(r"[^\W_]+", text)) or text.strip()


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def label(column: int, header: Sequence[str]) -> str:
    heading = " ".join("".join(header[column : column + 1]).split())
    return f"column {letter(column)}" + (f" {heading[:60]!r}" if heading else "")


def column_named(name: str, header: Sequence[str], width: int) -> int | None:
    """The column with this heading, or else with this letter."""
    tests: tuple[tuple[Sequence[str], str], ...] = (
        (header, name),
        ([*map(folded, header)], folded(name)),
        ([*map(letter, range(width))], name.strip().upper()),
    )
    return next((names.index(wanted) for names, wanted in tests if wanted in names), None)


def roles_of(header: Sequence[str], width: int, puzzle: int, named: Mapping[str, str]) -> dict[str, int]:
    """The column for each role: the one that the caller named, or else the likeliest by its heading."""
    roles = {"puzzle": puzzle}
    for role, name in named.items():
        if not name.strip():
            continue
        if (column := column_named(name, header, width)) is None:
            raise ValueError(f"there is no column {name!r:.60} for the {role}; {_listed(header, width)}")
        roles[role] = column
    texts = (folded(heading[:_LONGEST_HEADING]) for heading in header)
    headings = {at: text for at, text in enumerate(texts) if not _ASIDE.match(text)}

    def guess(role: str, patterns: Sequence[str]) -> None:
        free = {at: text for at, text in headings.items() if at not in roles.values()}
        found = (at for pattern in patterns for at, text in free.items() if re.match(pattern, text))
        if role not in named and role not in roles and (at := next(found, None)) is not None:
            roles[role] = at

    guess("title", _HEADINGS["title"])
    # The titles may be in the column of puzzles, with the links behind them.
    if "title" not in {*named, *roles} and re.match(_LINKED_TITLE, headings.get(roles["puzzle"], "")):
        roles["title"] = roles["puzzle"]
    guess("author", _HEADINGS["author"])
    # "Name" is the puzzle's, unless that has a title.
    guess("author" if "title" in roles else "title", [_BARE_NAME])
    return roles


def speaks_for(key: str, role: str) -> bool:
    """Whether the commands take this key for the role as it stands."""
    return key.lower() == role or (key.lower(), role) == ("name", "title")


def is_plain(header: Sequence[str], roles: Mapping[str, int]) -> bool:
    """Whether the headings leave no doubt, as in the files that this library writes."""
    is_literal = all(
        speaks_for("".join(header[at : at + 1]), role) for role, at in roles.items() if role != "puzzle"
    )
    return is_literal and all(map(_PLAIN.fullmatch, header))


def account(header: Sequence[str], roles: Mapping[str, int]) -> str:
    used = ", ".join(f"{role}s from {label(roles[role], header)}" for role in ROLES if role in roles)
    missing = [role for role in ("title", "author") if role not in roles]
    if not missing:
        return f"{used}."
    advice = f"name one with --column {missing[0]}=HEADING"
    return f"{used}. No column gives the {' or the '.join(missing)}; {advice}."


def _listed(header: Sequence[str], width: int) -> str:
    if not (headings := [f"{heading[:60]!r}" for heading in header if heading]):
        return f"the sheet has no headings, so give a letter from A to {letter(width - 1)}"
    return f"the headings are {', '.join(headings[:_MOST_LISTED])}" + " and more" * (
        len(headings) > _MOST_LISTED
    )
