"""What every request must pass before it reaches a route."""

import re

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from . import limits
from .replies import Reply
from .routes import respond

_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::[0-9]{1,5})?", re.I)
_TOO_LARGE = f"the body is over the limit of {limits.LARGEST_BODY >> 20} MB"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Otherwise a browser may mix the old release's scripts with the new one's.
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limits.LARGEST_BODY:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope))
        await (respond(refusal) if refusal else self._app)(scope, receive_within_limit, send_with_headers)


def _refusal(method: str, headers: Headers) -> Reply | None:
    # A web site can point a name of its own at 127.0.0.1, and would then count as this page's origin.
    if not _OWN_HOST.fullmatch(headers.get("host", "")):
        return Reply.error(400, "foreign_host", "the Host header must be 127.0.0.1 or localhost")
    # Another site's page cannot send this type without asking first, and it is never told yes.
    if (
        method == "POST"
        and headers.get("content-type", "").split(";")[0].strip().lower() != "application/json"
    ):
        return Reply.error(415, "not_json", "send JSON, with the header Content-Type: application/json")
    if int(headers.get("content-length", 0)) > limits.LARGEST_BODY:
        return Reply.error(413, "too_large", _TOO_LARGE)
    return None
