"""TypeScript declarations for the routes, from their OpenAPI description."""

import json
import re
from typing import Any

from ..service.json_schema import Schema

_SIMPLE = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations(description: dict[str, Any]) -> str:
    """A type for each named schema, and the interface `Routes` with a method for each route."""
    types = [
        f"{_comment(schema.get('description'), '')}export type {name} = {_type(schema, '')};\n"
        for name, schema in description["components"]["schemas"].items()
    ]
    tree: dict[str, Any] = {}
    for path, methods in description["paths"].items():
        branch = tree
        for part in path.removeprefix("/api/").split("/"):
            branch = branch.setdefault(part, {})
        branch[""] = methods["post"]
    return "\n".join([*types, f"export interface Routes {_methods(tree, description, '')}\n"])


def _methods(tree: dict[str, Any], description: dict[str, Any], indent: str) -> str:
    """Under the empty name, a branch has its own route, which makes it callable."""
    inner, lines = indent + "  ", []
    for name, branch in tree.items():
        if name and list(branch) != [""]:
            lines.append(f"{inner}{_key(name)}: {_methods(branch, description, inner)};\n")
            continue
        operation = branch[""] if name else branch
        question, answer = (
            part["content"]["application/json"]["schema"]
            for part in (operation["requestBody"], operation["responses"]["200"])
        )
        question_name = _type(question, inner)
        mark = "" if description["components"]["schemas"][question_name]["required"] else "?"
        signature = (
            f"(request{mark}: {question_name}, options?: CallOptions): Promise<{_type(answer, inner)}>"
        )
        lines.append(
            f"{_comment(operation['summary'] + '.', inner)}{inner}{name and _key(name)}{signature};\n"
        )
    return f"{{\n{''.join(lines)}{indent}}}"


def _type(schema: Schema | bool, indent: str) -> str:
    if isinstance(schema, bool):
        return "unknown"
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum", [schema.get("const")])))
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(dict.fromkeys(_type(choice, indent) for choice in choices))
    if "allOf" in schema:
        rest = {key: value for key, value in schema.items() if key != "allOf"}
        return " & ".join(f"({_type(part, indent)})" for part in (*schema["allOf"], rest))
    kind = schema.get("type", "object" if "properties" in schema else None)
    if isinstance(kind, list):
        return " | ".join(_type({**schema, "type": one}, indent) for one in kind)
    if kind == "object":
        return _object(schema, indent)
    if "prefixItems" in schema:
        return f"[{', '.join(_type(item, indent) for item in schema['prefixItems'])}]"
    if kind == "array":
        item = _type(schema.get("items", True), indent)
        return f"{item}[]" if item.isidentifier() else f"Array<{item}>"
    return _SIMPLE.get(kind or "", "unknown")


def _object(schema: Schema, indent: str) -> str:
    if "properties" not in schema:
        return f"{{ [key: string]: {_type(schema.get('additionalProperties', True), indent)} }}"
    if not schema["properties"]:
        return "Record<string, never>"
    inner, needed = indent + "  ", schema.get("required", [])
    lines = (
        f"{_comment(field.get('description'), inner)}"
        f"{inner}{_key(name)}{'' if name in needed else '?'}: {_type(field, inner)};\n"
        for name, field in schema["properties"].items()
    )
    return f"{{\n{''.join(lines)}{indent}}}"


def _key(name: str) -> str:
    # Unquoted, "new(...)" would declare a constructor.
    return name if re.fullmatch(r"[A-Za-z_]\w*", name) and name != "new" else json.dumps(name)


def _comment(text: str | None, indent: str) -> str:
    return f"{indent}/** {text.replace('*/', '* /')} */\n" if text else ""
