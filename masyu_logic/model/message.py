"""Wording as data: a key and arguments, put into words at the edge."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from types import MappingProxyType
from typing import Any, TypeAlias

import attrs

from .places import Cell, Edge, cell_name, straight_runs

LANGUAGES = ("en", "ja")
_PLAIN_CELL = "r{row}c{column}"

Language: TypeAlias = str | Mapping[str, str]
Argument: TypeAlias = "int | str | Cell | Message"


def wording(language: str = "en") -> Mapping[str, str]:
    """The shipped table of message keys and templates for ``"en"`` or ``"ja"``.

    Wherever a `language` is asked for, a table of your own works too. Keys it lacks are said in English.
    """
    if language not in LANGUAGES:
        raise ValueError(f"no wording for {language!r}: choose {' or '.join(LANGUAGES)}, or pass a table")
    return _shipped(language)


@cache
def _shipped(language: str) -> Mapping[str, str]:
    file = resources.files(__package__) / "locales" / f"{language}.json"
    return MappingProxyType(json.loads(file.read_text(encoding="utf-8")))


def table_for(language: Language) -> Mapping[str, str]:
    return language if isinstance(language, Mapping) else wording(language)


@attrs.frozen
class Message:
    """Something to say, in no language yet. A key found in no table is its own template.

    Attributes:
        key: Its name in a table of :func:`wording`.
        args: The template's fields, as pairs of name and value: a number, a string, a cell or a message.
    """

    key: str
    args: tuple[tuple[str, Argument], ...] = ()

    @classmethod
    def of(cls, key: str, /, **args: Argument) -> "Message":
        """A message with its fields given by keyword."""
        return cls(key, tuple(args.items()))

    def render(self, language: Language = "en") -> str:
        """The message in words."""
        table = table_for(language)
        template = table.get(self.key)
        if template is None:
            template = wording().get(self.key, self.key)
        if not self.args:
            return template
        fields = {name: _say(value, table) for name, value in self.args}
        try:
            return template.format_map(fields)
        except (LookupError, AttributeError, TypeError, ValueError) as error:
            cause = f"the wording of {self.key!r} cannot be filled in ({error!r})"
            raise ValueError(f"{cause}; its fields are {', '.join(fields)}") from None

    def to_dict(self) -> dict[str, Any]:
        """The key and arguments as JSON data."""
        return {"key": self.key, "args": {name: _to_json(value) for name, value in self.args}}


def _say(value: Argument, table: Mapping[str, str]) -> str:
    if isinstance(value, Message):
        return value.render(table)
    if not isinstance(value, tuple):
        return str(value)
    # Sentences are full of cells, so the shipped form takes a short cut.
    if table.get("cell", _PLAIN_CELL) == _PLAIN_CELL:
        return cell_name(value)
    return Message.of("cell", row=value[0] + 1, column=value[1] + 1).render(table)


def _to_json(value: Argument) -> Any:
    return value.to_dict() if isinstance(value, Message) else [*value] if isinstance(value, tuple) else value


def as_message(value: Message | str) -> Message:
    return value if isinstance(value, Message) else Message(value)


def joined(key: str, parts: Iterable[Message]) -> Message:
    """The parts linked by a two-field template, in a balanced tree so that long lists stay shallow."""
    items = list(parts)
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    return Message.of(key, first=joined(key, items[:half]), second=joined(key, items[half:]))


def listed(items: list[Message]) -> Message:
    if len(items) == 1:
        return items[0]
    return Message.of("list.last", first=joined("list.comma", items[:-1]), second=items[-1])


def name_edges(edges: Iterable[Edge]) -> Message:
    return listed([Message.of("edge", a=a, b=b) for a, b in edges])


def name_runs(edges: Iterable[Edge]) -> Message:
    return name_edges(straight_runs(edges))
