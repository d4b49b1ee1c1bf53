"""Holding a request to its shape.

This covers the part of JSON Schema that `shapes` writes. The usual validators need compiled code, which the
browser would have to download.
"""

import math
import operator
from typing import Any

from .shapes import Shape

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


def checked(value: Any, shape: Shape, path: Path = ()) -> Any:
    """The value with its defaults filled in. Raises `Misfit` at the first fault."""
    if "allOf" in shape:
        return checked(value, shape["allOf"][0], path)
    if "anyOf" in shape:
        return _checked_choice(value, shape, path)
    if "type" not in shape:
        return value
    if not _has_type(value, shape) or ("enum" in shape and value not in shape["enum"]):
        raise Misfit(path, f"should be {_wanted(shape)}")
    if shape["type"] in ("integer", "number"):
        _check_range(value, shape, path)
    for keyword, holds, words in _SIZES:
        if keyword in shape and not holds(len(value), shape[keyword]):
            raise Misfit(path, f"should have {words.format(shape[keyword])}")
    if shape["type"] == "array":
        return [checked(item, shape["items"], (*path, place)) for place, item in enumerate(value)]
    return _checked_object(value, shape, path) if shape["type"] == "object" else value


def _has_type(value: object, shape: Shape) -> bool:
    if "anyOf" in shape:
        return any(_has_type(value, choice) for choice in shape["anyOf"])
    # Not isinstance, to which True is a whole number.
    return type(value) in _TYPES[shape["type"]][0]


def _wanted(shape: Shape) -> str:
    if "anyOf" in shape:
        return " or ".join(dict.fromkeys(map(_wanted, shape["anyOf"])))
    return " or ".join(map(repr, shape["enum"])) if "enum" in shape else _TYPES[shape["type"]][1]


def _check_range(value: float, shape: Shape, path: Path) -> None:
    if abs(value) > _LARGEST_NUMBER or math.isnan(value):
        raise Misfit(path, "should be a finite number")
    for keyword, holds, words in _RANGES:
        if keyword in shape and not holds(value, shape[keyword]):
            raise Misfit(path, f"should be {words} {shape[keyword]}")


def _checked_choice(value: object, shape: Shape, path: Path) -> Any:
    misfits = []
    for choice in shape["anyOf"]:
        if _has_type(value, choice):
            try:
                return checked(value, choice, path)
            except Misfit as misfit:
                misfits.append(misfit)
    # The choice that fitted furthest is the one that was meant.
    raise max(misfits, key=lambda misfit: misfit.depth, default=Misfit(path, f"should be {_wanted(shape)}"))


def _checked_object(value: dict[str, Any], shape: Shape, path: Path) -> dict[str, Any]:
    fields, others = shape.get("properties", {}), shape.get("additionalProperties", {})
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
