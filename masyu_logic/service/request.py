"""A request that fits its route's shape, as a job sees it."""

from collections.abc import Mapping
from typing import Any

import attrs

import masyu_logic as ml
from masyu_logic.game import Game


class NotFound(LookupError):
    """The request names something that does not exist."""


@attrs.frozen
class Request:
    """``request["seed"]`` is a field, with its default filled in. Properties read the shared fields."""

    fields: dict[str, Any]
    plugins: Mapping[str, ml.Rule]

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def pick(self, *names: str) -> dict[str, Any]:
        """These fields, to pass on as keywords."""
        return {name: self.fields[name] for name in names}

    @property
    def language(self) -> str:
        return str(self.fields.get("language", "en"))

    @property
    def grid(self) -> ml.Grid:
        return self.grid_in("grid")

    def grid_in(self, name: str) -> ml.Grid:
        try:
            return ml.Grid.from_dict(self[name])
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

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
        # Names are looked up only among rules that are already loaded, so no request can load a plug-in.
        names = [self["rules"]] if isinstance(self["rules"], str) else self["rules"]
        groups = {name: (rule.code,) for name, rule in self.plugins.items()}
        known = groups | {name: rules.codes for name, rules in ml.RULE_SETS.items()}
        available = self.all_rules
        unwanted = available.only(*self["without"])
        codes = [code for name in names for code in known.get(name, [name])]
        return available.only(*(code for code in codes if code not in unwanted))
