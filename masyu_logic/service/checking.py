"""Holding a request to its schema.

This covers the part of JSON Schema that `json_schema` writes. The usual validators need compiled code, which
the browser would have to download.
"""

import math
import operator
from typing import Any

from .json_schema import Schema

_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "string": ((str,), "a string"),
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "boolean": ((bool,), "true or false"),
    "array": ((list,), "a list"),
    "object": ((dict,), "an object"),
    "null": ((type(None),), "null"),
}
_RANGES = (
    ("minimum", operator.ge, "at least"),
    ("exclusiveMinimum", operator.gt, "more than"),
    ("maximum", operator.le, "at most"),
)
_SIZES = (
    ("minItems", operator.ge, "at least {} items"),
    ("maxItems", operator.le, "at most {} items"),
    ("maxProperties", operator.le, "at most {} keys"),
    ("maxLength", operator.le, "at most {} characters"),
)
# Arithmetic with floats overflows on whole numbers much larger than this.
_LARGEST_NUMBER = 1e300

Path = tuple[str | int, ...]


class Misfit(ValueError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{'.'.join(str(part)[:40] for part in path) or 'the body'}: {cause}")
        self.depth = len(path)


def checked(value: Any, schema: Schema, path: Path = ()) -> Any:
    """The value with its defaults filled in. Raises `Misfit` at the first fault."""
    if "allOf" in schema:
        return checked(value, schema["allOf"][0], path)
    if "anyOf" in schema:
        return _checked_choice(value, schema, path)
    if "type" not in schema:
        return value
    if not _has_type(value, schema) or ("enum" in schema and value not in schema["enum"]):
        raise Misfit(path, f"should be {_wanted(schema)}")
    if schema["type"] in ("integer", "number"):
        _check_range(value, schema, path)
    for keyword, holds, words in _SIZES:
        if keyword in schema and not holds(len(value), schema[keyword]):
            raise Misfit(path, f"should have {words.format(schema[keyword])}")
    if schema["type"] == "array":
        return [checked(item, schema["items"], (*path, place)) for place, item in enumerate(value)]
    return _checked_object(value, schema, path) if schema["type"] == "object" else value


def _has_type(value: object, schema: Schema) -> bool:
    if "anyOf" in schema:
        return any(_has_type(value, choice) for choice in schema["anyOf"])
    # Not isinstance, to which True is a whole number.
    return type(value) in _TYPES[schema["type"]][0]


def _wanted(schema: Schema) -> str:
    if "anyOf" in schema:
        return " or ".join(dict.fromkeys(map(_wanted, schema["anyOf"])))
    return " or ".join(map(repr, schema["enum"])) if "enum" in schema else _TYPES[schema["type"]][1]


def _check_range(value: float, schema: Schema, path: Path) -> None:
    if abs(value) > _LARGEST_NUMBER or math.isnan(value):
        raise Misfit(path, "should be a finite number")
    for keyword, holds, words in _RANGES:
        if keyword in schema and not holds(value, schema[keyword]):
            raise Misfit(path, f"should be {words} {schema[keyword]}")


def _checked_choice(value: object, schema: Schema, path: Path) -> Any:
    misfits = []
    for choice in schema["anyOf"]:
        if _has_type(value, choice):
            try:
                return checked(value, choice, path)
            except Misfit as misfit:
                misfits.append(misfit)
    # The choice that fitted furthest is the one that was meant.
    raise max(misfits, key=lambda misfit: misfit.depth, default=Misfit(path, f"should be {_wanted(schema)}"))


def _checked_object(value: dict[str, Any], schema: Schema, path: Path) -> dict[str, Any]:
    fields, others = schema.get("properties", {}), schema.get("additionalProperties", {})
    found = {}
    for name, item in value.items():
        if name not in fields and others is False:
            raise Misfit((*path, name), f"no such option; there are {', '.join(fields) or 'none'}")
        found[name] = checked(item, fields.get(name, others), (*path, name))
    for name, field in fields.items():
        if name not in found:
            if "default" not in field:
                raise Misfit((*path, name), "field required")
            found[name] = field["default"]
    return found
