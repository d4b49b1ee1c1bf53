"""Short ways to write the JSON Schema of a request or an answer.

A shape with a "title" becomes a named type in the OpenAPI description and in TypeScript.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Shape: TypeAlias = dict[str, Any]
Fields: TypeAlias = Mapping[str, Shape]

TEXT: Shape = {"type": "string"}
INTEGER: Shape = {"type": "integer"}
NUMBER: Shape = {"type": "number"}
BOOLEAN: Shape = {"type": "boolean"}
NULL: Shape = {"type": "null"}


def result(name: str) -> Shape:
    """One of the library's results, by its name in docs/reference/schema.json. For answers only."""
    return {"$ref": f"#/$defs/{name}"}


def one_of(values: Iterable[str]) -> Shape:
    return {"type": "string", "enum": list(values)}


def either(*shapes: Shape) -> Shape:
    return {"anyOf": list(shapes)}


def list_of(item: Shape, **keywords: Any) -> Shape:
    return {"type": "array", "items": item, **keywords}


def table_of(value: Shape, **keywords: Any) -> Shape:
    """An object with any keys."""
    return {"type": "object", "additionalProperties": value, **keywords}


def record(title: str, fields: Fields, **keywords: Any) -> Shape:
    """An object with known keys. Those made by `optional` may be left out."""
    needed = [name for name, field in fields.items() if "default" not in field]
    return {"title": title, "type": "object", "properties": dict(fields), "required": needed, **keywords}


def required(shape: Shape, description: str, **keywords: Any) -> Shape:
    """A field that must be given. The keywords are JSON Schema's, such as `minimum` and `examples`."""
    # A named shape is wrapped, so that what is said here is said of the field and not of the type.
    return {**({"allOf": [shape]} if "title" in shape else shape), "description": description, **keywords}


def optional(shape: Shape, default: object, description: str, **keywords: Any) -> Shape:
    """A field that may be left out. If its default is None, it may be null too."""
    if default is None:
        return required(either({**shape, **keywords}, NULL), description, default=None)
    return required(shape, description, default=default, **keywords)
