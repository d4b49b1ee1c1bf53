"""An answer, encoded where it is made so that the server has only to pass it on."""

import json
from typing import Any, NamedTuple


class Reply(NamedTuple):
    status: int
    body: bytes

    @classmethod
    def of(cls, data: object, status: int = 200) -> "Reply":
        return cls(status, json.dumps(data, separators=(",", ":")).encode())

    @classmethod
    def error(cls, status: int, code: str, text: str, **details: Any) -> "Reply":
        return cls.of({"error": code, "text": text, **details}, status)
