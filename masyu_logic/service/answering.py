"""From the text of a request to the text of its answer."""

import json
import re
import sys
import time
import warnings
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import attrs

import masyu_logic as ml
from masyu_logic.game import MoveRefused, SaveError

from . import fields
from .checking import checked
from .json_schema import Schema, record
from .replies import Reply
from .request import NotFound, Request
from .routes import ROUTES, Route


class Unfinished(NamedTuple):
    """A first try ran out of time. The request itself allows `seconds`."""

    seconds: float


@attrs.frozen
class Service:
    """The routes under one owner's choices. It is a plain value, so that it can be sent to a worker."""

    plugins: tuple[str, ...] = ()
    most_seconds: float = fields.MOST_SECONDS

    def question(self, route: Route) -> Schema:
        """The schema of the route's request."""
        limited = {"time_limit": fields.time_limit(self.most_seconds)}
        takes = {name: limited.get(name, field) for name, field in route.takes.items()}
        title = route.job.__name__.title().replace("_", "") + "Question"
        # A misspelt option would otherwise be ignored in silence.
        return record(title, takes, additionalProperties=False)

    def answer(self, path: str, body: str | bytes, first_try: float | None = None) -> Reply | Unfinished:
        """The reply to a JSON body. With `first_try`, a search is given at most that many seconds."""
        if path not in ROUTES:
            return Reply.error(404, "not_found", f"there is no route {path[:100]!r}")
        route = ROUTES[path]
        try:
            request = self._read(route, body)
        except ValueError as error:
            return Reply.error(422, "bad_input", str(error))
        seconds = request.fields.get("time_limit", 0)
        if first_try is None or seconds <= first_try:
            return _run(route, request)
        request.fields["time_limit"] = first_try
        start = time.monotonic()
        reply = _run(route, request)
        return reply if time.monotonic() - start < first_try else Unfinished(seconds)

    def _read(self, route: Route, body: str | bytes) -> Request:
        question, data = self.question(route), _decoded(body)
        if route.get and isinstance(data, dict):
            data = {name: _from_query(value, route.takes.get(name, {})) for name, value in data.items()}
        request = Request(checked(data, question), load_plugins(self.plugins))
        if not isinstance(request.language, str):
            ml.wording(request.language, codes=request.all_rules.codes)
            return request
        try:
            ml.wording(request.language)
        except ValueError:
            raise ValueError(f"language: choose {' or '.join(ml.LANGUAGES)}") from None
        return request


@cache
def load_plugins(names: tuple[str, ...]) -> Mapping[str, ml.Rule]:
    """Installed plug-ins by name. Raises ValueError if one is missing or broken, or if codes clash."""
    plugins = {name: next(iter(ml.RuleSet().with_rules(name))) for name in names}
    ml.STANDARD.with_rules(*plugins.values())
    return plugins


def _decoded(body: str | bytes) -> Any:
    try:
        return json.loads(body)
    except json.JSONDecodeError as error:
        raise ValueError(f"the body is not valid JSON: {error.msg} at character {error.pos}") from None
    except (ValueError, RecursionError):
        raise ValueError("the body is not valid JSON in UTF-8, or is nested too deeply") from None


def _from_query(value: object, field: Schema) -> object:
    """In a query, numbers and truth values arrive as text."""
    types = {choice.get("type") for choice in field.get("anyOf", [field])}
    if isinstance(value, str) and "string" not in types and re.fullmatch("-?[0-9]{1,30}|true|false", value):
        return value == "true" if value.isalpha() else int(value)
    return value


def _run(route: Route, request: Request) -> Reply:
    try:
        with warnings.catch_warnings(record=True, action="always", category=ml.VariantWarning) as caught:
            answer = route.job(request)
        variants = (one.message for one in caught or () if isinstance(one.message, ml.VariantWarning))
        return Reply.warned(answer, [*request.misspellings(), *map(str, variants)])
    except MoveRefused as error:
        text = error.message.render(request.language)
        return Reply.error(409, "refused", text, cell=error.cell, message=error.message.to_dict())
    except SaveError as error:
        return Reply.error(422, "newer_save" if error.newer else "damaged_save", str(error))
    except NotFound as error:
        return Reply.error(404, "not_found", str(error))
    except ml.BudgetExceeded as error:
        return Reply.error(422, "budget_exceeded", str(error))
    except ml.RuleError as error:
        return Reply.error(500, "plugin_failed", str(error))
    except ValueError as error:
        return Reply.error(422, "bad_input", str(error))
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        return Reply.error(500, "internal", f"the engine failed: {error!r:.200}")


@cache
def warm_up(plugins: tuple[str, ...] = ()) -> None:
    """The first search in a process imports the solver, which would make an easy request look hard."""
    load_plugins(plugins)
    ml.hint(ml.Grid(["B..", "...", "..B"]))
