"""A request that fits its route's schema, as a job sees it."""

from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

import attrs

import masyu_logic as ml
from masyu_logic.game import Game

from . import rule_names


class NotFound(LookupError):
    """The request names something that does not exist."""


def _with_codes_read(fields: dict[str, Any]) -> dict[str, Any]:
    readers: dict[str, Callable[[Any], object]] = {
        "needs": rule_names.code,
        "technique": rule_names.code,
        "known": rule_names.codes,
    }
    return fields | {name: read(fields[name]) for name, read in readers.items() if fields.get(name)}


@attrs.frozen
class Request:
    """``request["seed"]`` is a field, with its default filled in. Properties read the shared fields."""

    fields: dict[str, Any] = attrs.field(converter=_with_codes_read)
    plugins: Mapping[str, ml.Rule]

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def pick(self, *names: str) -> dict[str, Any]:
        """These fields, to pass on as keywords."""
        return {name: self.fields[name] for name in names}

    @property
    def language(self) -> str | Mapping[str, str]:
        language: str | Mapping[str, str] = self.fields.get("language", "en")
        return language

    @property
    def grid(self) -> ml.Grid:
        return self.grid_in("grid")

    def grid_in(self, name: str) -> ml.Grid:
        try:
            return ml.Grid.from_dict(self[name])
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    def misspellings(self) -> Iterator[str]:
        """A grid may carry any other keys, so one that looks like a key that it lacks is only pointed out."""
        for name in ("grid", "intended", "keep"):
            grid = self.fields.get(name) or {}
            others = {key.lower(): key for key in grid if key not in ("rows", "lines", "crosses")}
            for meant in (key for key in ("lines", "crosses") if not grid.get(key)):
                for near in get_close_matches(meant, others, 1, cutoff=0.75):
                    yield f"{name}: the key {others[near]!r} was ignored; did you mean {meant!r}?"

    @property
    def hinting(self) -> dict[str, Any]:
        """The keywords that every request for a hint has."""
        intended = None if self["intended"] is None else self.grid_in("intended")
        return {**self.pick("lines_only", "prefer"), "intended": intended, **self.bounds}

    @property
    def game(self) -> Game:
        return Game.from_dict(self["game"]).tick(self["seconds"])

    @property
    def bounds(self) -> dict[str, Any]:
        return {name: self[name] for name in ("budget", "time_limit") if self[name] is not None}

    @property
    def all_rules(self) -> ml.RuleSet:
        """The built-in rules, and the plug-ins that the service's owner has enabled."""
        return ml.STANDARD.with_rules(*self.plugins.values()) if self.plugins else ml.STANDARD

    @property
    def rules(self) -> ml.RuleSet:
        plug_ins = {name: [rule] for name, rule in self.plugins.items()}
        return rule_names.rule_set(rule_names.split(self["rules"]), self["without"], plug_ins)
