"""Short ways to write the JSON Schema of a request or an answer.

A schema with a "title" becomes a named type in the OpenAPI description and in TypeScript.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]
Fields: TypeAlias = Mapping[str, Schema]

TEXT: Schema = {"type": "string"}
INTEGER: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
BOOLEAN: Schema = {"type": "boolean"}
NULL: Schema = {"type": "null"}


def result(name: str) -> Schema:
    """One of the library's results, by its name in docs/reference/schema.json. For answers only."""
    return {"$ref": f"#/$defs/{name}"}


def one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def list_of(item: Schema, **keywords: Any) -> Schema:
    return {"type": "array", "items": item, **keywords}


def table_of(value: Schema, **keywords: Any) -> Schema:
    """An object with any keys."""
    return {"type": "object", "additionalProperties": value, **keywords}


def record(title: str, fields: Fields, **keywords: Any) -> Schema:
    """An object with known keys. Those made by `optional` may be left out."""
    needed = [name for name, field in fields.items() if "default" not in field]
    return {"title": title, "type": "object", "properties": dict(fields), "required": needed, **keywords}


def required(schema: Schema, description: str, **keywords: Any) -> Schema:
    """A field that must be given. The keywords are JSON Schema's, such as `minimum` and `examples`."""
    # A named schema is wrapped, so that what is said here is said of the field and not of the type.
    return {**({"allOf": [schema]} if "title" in schema else schema), "description": description, **keywords}


def optional(schema: Schema, default: object, description: str, **keywords: Any) -> Schema:
    """A field that may be left out. If its default is None, it may be null too."""
    if default is None:
        return required(either({**schema, **keywords}, NULL), description, default=None)
    return required(schema, description, default=default, **keywords)
