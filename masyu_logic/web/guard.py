"""What every request must pass before it reaches a route."""

import json
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..service.replies import Reply

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_NAME = r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\]"
_HOST_HEADER = re.compile(rf"({_NAME})(?::[0-9]{{1,5}})?")
_ADDRESS = re.compile(r"[0-9.]+|\[.*\]")
_RETRY_SECONDS = 2
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Otherwise a browser may mix the old release's scripts with the new one's.
    "Cache-Control": "no-cache",
}


def respond(reply: Reply) -> Response:
    headers = {"Retry-After": str(_RETRY_SECONDS)} if reply.status == 503 else {}
    if reply.warnings:
        headers["Masyu-Warnings"] = json.dumps([warning[:300] for warning in reply.warnings[:3]])
    return Response(reply.body, reply.status, headers, "application/json")


def checked_host(host: str) -> str:
    if not re.fullmatch(rf"\*|(?:\*\.)?(?:{_NAME})", host.lower()):
        raise ValueError(f"a host is a name with no scheme or port, such as api.example.org, not {host!r}")
    return host.lower()


def checked_origin(origin: str) -> str:
    """The origin as a browser would send it."""
    plain = re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", origin.lower().removesuffix("/"))
    if not re.fullmatch(rf"\*|[a-z][a-z0-9+.-]*://{_HOST_HEADER.pattern}", plain):
        raise ValueError(f"an origin is a scheme and a host, such as https://app.example.org, not {origin!r}")
    return plain


class Guard:
    def __init__(self, app: ASGIApp, hosts: list[str]) -> None:
        self._app = app
        self._hosts = (*_LOOPBACK, *hosts)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (respond(refusal) if refusal else self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Reply | None:
        headers = Headers(scope=scope)
        # A web site can point a name of its own at this address, and would then count as this page's origin.
        if not self._is_own(headers.get("host", "").lower(), scope["path"]):
            cause = "the Host header must be 127.0.0.1, localhost, or a name that the service's owner allows"
            return Reply.error(400, "foreign_host", cause)
        # Another site's page cannot send this type without asking first, and only named origins are told yes.
        content_type = headers.get("content-type", "").split(";")[0].strip().lower()
        if scope["method"] == "POST" and content_type != "application/json":
            return Reply.error(415, "not_json", "send JSON, with the header Content-Type: application/json")
        return None

    def _is_own(self, header: str, path: str) -> bool:
        found = _HOST_HEADER.fullmatch(header)
        name = found[1] if found else ""
        # A load balancer checks each copy by its address, which is no web site's name.
        if path.endswith("/health") and _ADDRESS.fullmatch(name):
            return True
        return any(name.endswith(host[1:]) if host[0] == "*" else name == host for host in self._hosts)
