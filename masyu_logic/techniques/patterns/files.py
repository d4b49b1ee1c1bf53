"""A text file of patterns: for each, a few ``key: value`` lines and then its picture."""

import os
import re
from typing import Any

from ...model.errors import ParseError
from .custom import Pattern, UnsoundPattern, check_field

MOST_PATTERNS = 200
_LARGEST_FILE = 1 << 20
_KEYS = ("code", "name", "cost", "idea")
_FIELD = re.compile(r"\s*([A-Za-z_]+)\s*:(.*)")


def load_patterns(path: str | os.PathLike[str]) -> list[Pattern]:
    """The patterns of a file, each proved. Add them to a rule set with ``rules.with_rules(*patterns)``.

    Raises:
        UnsoundPattern: A loop defies one of them. The error has that loop.
        ParseError: The file cannot be read. The error has the line and the cause.
    """
    source = os.fspath(path)
    with open(path, "rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    try:
        if len(data) > _LARGEST_FILE:
            raise ParseError("a file of patterns is limited to 1 MB")
        drafts = _drafts(_text(data))
        if not drafts:
            raise ParseError("it holds no pattern")
        return [draft.pattern() for draft in drafts]
    except UnsoundPattern as error:
        raise UnsoundPattern(error.reason, source, error.line, error.loop) from None
    except ParseError as error:
        raise ParseError(error.reason, source, error.line) from None


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ParseError("it is not UTF-8 text", line=data.count(b"\n", 0, error.start) + 1) from None


class _Draft:
    """One pattern's part of the file."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.fields: dict[str, Any] = {}
        self.rows: dict[int, str] = {}

    def add_field(self, key: str, text: str) -> None:
        if key not in _KEYS:
            raise ValueError(f"unknown key {key!r:.40}: a pattern has {', '.join(_KEYS)}")
        if key in self.fields or self.rows:
            raise ValueError(
                f"this {key} belongs to no pattern: each begins with its code, and ends with its picture"
            )
        self.fields[key] = int(text) if key == "cost" and re.fullmatch("[0-9]{1,9}", text) else text
        check_field(key, self.fields[key])

    def pattern(self) -> Pattern:
        if not self.rows:
            raise ParseError(f"the pattern {self.fields['code']} has no picture", line=self.line)
        try:
            return Pattern("\n".join(self.rows.values()), **self.fields)
        except UnsoundPattern as error:
            raise UnsoundPattern(error.reason, None, self.line, error.loop) from None
        except ParseError as error:
            raise ParseError(
                error.reason, line=[*self.rows][error.line - 1] if error.line else self.line
            ) from None


def _drafts(text: str) -> list[_Draft]:
    drafts: dict[str, _Draft] = {}
    draft = None
    for number, row in enumerate(re.split("\r\n?|\n", text), 1):
        if not row.strip() or row.lstrip().startswith(";"):
            continue
        field = _FIELD.match(row)
        key, value = (field[1].lower(), field[2].strip()) if field else (None, "")
        try:
            if key == "code":
                if value in drafts:
                    raise ValueError(f"the code {value} is already used on line {drafts[value].line}")
                if len(drafts) == MOST_PATTERNS:
                    raise ValueError(f"a file is limited to {MOST_PATTERNS} patterns")
                draft = drafts[value] = _Draft(number)
            if draft is None:
                raise ValueError("a pattern begins with a line such as 'code: P1', and a comment with ;")
            if key:
                draft.add_field(key, value)
            else:
                draft.rows[number] = row
        except ValueError as error:
            raise ParseError(str(error), line=number) from None
    return list(drafts.values())
