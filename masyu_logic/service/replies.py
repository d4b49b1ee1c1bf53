"""An answer, encoded where it is made so that the server has only to pass it on."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple


class Reply(NamedTuple):
    status: int
    body: bytes
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, data: object, status: int = 200) -> "Reply":
        return cls(status, json.dumps(data, separators=(",", ":")).encode())

    @classmethod
    def warned(cls, data: object, warnings: Sequence[str]) -> "Reply":
        """An object holds its warnings. A list or a null has no room for them, and keeps its shape."""
        held = data | {"warnings": warnings} if warnings and isinstance(data, dict) else data
        return cls.of(held)._replace(warnings=tuple(warnings))

    @classmethod
    def error(cls, status: int, code: str, text: str, **details: Any) -> "Reply":
        return cls.of({"error": code, "text": text, **details}, status)
