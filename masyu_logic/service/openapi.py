"""The OpenAPI description of the routes. The library's results are taken from its JSON Schema."""

import json
from importlib import resources
from pathlib import Path
from typing import Any

import masyu_logic as ml

from .answering import Service
from .fields import CELL
from .json_schema import NULL, TEXT, Schema, either, record, required, result
from .routes import ROUTES, Route

_PREFIX = "#/components/schemas/"
# Conditions that generators of clients cannot express, and on which some of them fail.
_LEFT_OUT = {"if", "then", "else", "dependentRequired", "propertyNames"}
_PROBLEM = record(
    "Problem",
    {
        "error": required(TEXT, "A stable code, such as bad_input."),
        "text": required(TEXT, "The cause, for people."),
        "cell": required(either(CELL, NULL), "Where a refused move went wrong."),
        "message": result("message"),
    },
    required=["error", "text"],
    description="Why a request failed.",
)
_WARNINGS = {
    "Masyu-Warnings": {
        "description": "A JSON list of doubts about the request, which was answered all the same.",
        "schema": TEXT,
    }
}


def describe(service: Service) -> dict[str, Any]:
    types = _Types()
    paths = {f"/api/{route.path}": _operations(route, service, types) for route in ROUTES.values()}
    info = {
        "title": "Masyu hint service",
        "description": "Stateless JSON routes over the masyu-logic library. A cell is [row, column], from 0.",
        "version": ml.__version__,
    }
    schemas = dict(sorted(types.named.items()))
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": schemas}}


def _operations(route: Route, service: Service, types: "_Types") -> dict[str, Any]:
    def content(schema: Schema) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": types.convert(schema)}}}

    name, question = route.job.__name__, service.question(route)
    failure = {"description": "The request failed; the body says why.", **content(_PROBLEM)}
    common = {
        "summary": route.summary,
        "tags": [route.path.split("/")[0] if "/" in route.path else "puzzles"],
        "responses": {
            "200": {"description": route.summary, "headers": _WARNINGS, **content(route.gives)},
            "4XX": failure,
            "503": failure,
        },
    }
    post = {"operationId": name, "requestBody": {"required": True, **content(question)}, **common}
    if not route.get:
        return {"post": post}
    parameters = [
        {"name": key, "in": "query", "required": key in question["required"], "schema": types.convert(field)}
        for key, field in question["properties"].items()
    ]
    get = {"operationId": f"get_{name}", "parameters": parameters, **common}
    # These two were released as GET alone, under the plain name.
    if name in ("techniques", "wording"):
        get["operationId"], post["operationId"] = name, f"post_{name}"
    return {"get": get, "post": post}


class _Types:
    """Converts schemas, and collects the named ones that they use."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}
        # A wheel carries the file beside this module; a checkout keeps it with the manual.
        shipped = resources.files(__package__) / "schema.json"
        file = shipped if shipped.is_file() else Path(__file__).parents[2] / "docs/reference/schema.json"
        self._results = {
            _type_name(name): schema for name, schema in json.loads(file.read_text("utf-8"))["$defs"].items()
        }

    def convert(self, schema: Schema) -> Schema:
        if "title" in schema:
            return self._reference(schema["title"], schema)
        converted: Schema = {}
        for keyword, value in schema.items():
            if keyword == "$ref":
                converted |= self._follow(value)
            elif keyword == "allOf" and len(value) == 1:
                converted |= self.convert(value[0])
            elif keyword in ("anyOf", "oneOf", "allOf", "prefixItems"):
                converted[keyword] = [self.convert(choice) for choice in value]
            elif keyword in ("items", "additionalProperties") and isinstance(value, dict):
                converted[keyword] = self.convert(value) or True
            elif keyword == "properties":
                converted[keyword] = {name: self.convert(field) for name, field in value.items()}
            elif keyword not in _LEFT_OUT:
                converted[keyword] = value
        return self._for_generators(converted)

    def _for_generators(self, schema: Schema) -> Schema:
        # Generators take a field with a default to be always present, and so make the caller give it.
        if "default" in schema:
            schema["x-default"] = default = schema.pop("default")
            if default not in (None, [], {}):
                schema["description"] = (
                    f"{schema.get('description', '')} Default: {json.dumps(default)}.".strip()
                )
        # They make a tuple only of prefixItems, and an object that can have no keys of a bare "object".
        if schema.get("minItems") == schema.get("maxItems") == 2 and "items" in schema:
            schema["prefixItems"] = [schema.pop("items")] * 2
        if schema.get("type") == "object" and "properties" not in schema:
            schema.setdefault("additionalProperties", True)
        # Most cannot tell the members of a union apart unless they are told the key.
        choices = [choice.get("$ref", "") for choice in schema.get("oneOf", [])]
        kinds = [self._kind(choice.removeprefix(_PREFIX)) for choice in choices]
        if kinds and all(kinds):
            schema["discriminator"] = {
                "propertyName": "kind",
                "mapping": dict(zip(kinds, choices, strict=True)),
            }
        return schema

    def _kind(self, name: str) -> str | None:
        kind: str | None = self._results.get(name, {}).get("properties", {}).get("kind", {}).get("const")
        return kind

    def _follow(self, pointer: str) -> Schema:
        name, *inside = pointer.removeprefix("#/$defs/").split("/")
        schema = self._results[_type_name(name)]
        for key in inside:
            schema = schema[key]
        return self.convert(schema) if inside else self._reference(_type_name(name), schema)

    def _reference(self, name: str, schema: Schema) -> Schema:
        if name not in self.named:
            # Reserved first, since a deduction holds deductions.
            self.named[name] = {}
            # A request's grid is checked loosely and left to the library; the type is the library's too.
            schema = self._results.get(name, schema)
            self.named[name] = self.convert({key: value for key, value in schema.items() if key != "title"})
            if name == "Rating":
                self.named[name]["properties"]["parts"] = self._parts()
        return {"$ref": _PREFIX + name}

    def _parts(self) -> Schema:
        """The schema gives these under a condition, since only a rated puzzle has them."""
        return self.convert(
            {key: value for key, value in self._results["Parts"].items() if key != "required"}
        )


def _type_name(name: str) -> str:
    return "Technique" if name == "rule" else name.title().replace("_", "")
