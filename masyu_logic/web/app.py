"""The web application: the routes, the pages, and one shape for every error."""

import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import anyio
from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

import masyu_logic as ml

from ..page.words import page_words
from ..service.answering import Service, load_plugins
from ..service.openapi import describe
from ..service.replies import Reply
from ..service.routes import ROUTES, Route
from .guard import Guard, checked_host, checked_origin, respond
from .limits import Limits
from .workers import BUSY, Workers

UPLOAD_SECONDS = 30.0
# Bodies are held in memory while they arrive.
_MOST_UPLOADS = 256
_STATIC = Path(__file__).with_name("static")
_CODES = {404: "not_found", 405: "wrong_method", 408: "too_slow", 413: "too_large"}


def build_app(
    origins: tuple[str, ...], hosts: tuple[str, ...], plugins: tuple[str, ...], limits: Limits, game: bool
) -> Starlette:
    load_plugins(plugins)
    # Windows may have .js registered as text/plain, which browsers will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    endpoints = _Endpoints(Service(plugins, limits.time), limits)
    pages = {"/docs": "docs.html"} | ({"/": "index.html"} if game else {})
    routes = [
        *(
            routing.Route(
                f"/api/{path}", partial(endpoints.answer, route), methods=["POST"] + ["GET"] * route.get
            )
            for path, route in ROUTES.items()
        ),
        routing.Route("/health", endpoints.health),
        routing.Route("/openapi.json", endpoints.description),
        *(routing.Route(path, partial(_page, name)) for path, name in pages.items()),
        *([routing.Route("/words.json", _words)] if game else []),
        routing.Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    middleware = [Middleware(Guard, hosts=[checked_host(host) for host in hosts])]
    if origins:
        # Outermost, so that an allowed page can read the guard's refusals too.
        sharing = Middleware(
            CORSMiddleware,
            allow_origins=[checked_origin(origin) for origin in origins],
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "Masyu-Warnings"],
        )
        middleware.insert(0, sharing)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await endpoints.workers.start()
        yield
        endpoints.workers.stop()

    handlers = {HTTPException: _refusal, ClientDisconnect: _refusal, Exception: _fault}
    app = Starlette(routes=routes, middleware=middleware, exception_handlers=handlers, lifespan=lifespan)
    app.state.workers = endpoints.workers
    return app


class _Endpoints:
    def __init__(self, service: Service, limits: Limits) -> None:
        self.workers = Workers(service, limits)
        self._largest_body = limits.body
        self._describe = cache(partial(describe, service))
        self._uploads = 0

    async def answer(self, route: Route, request: Request) -> Response:
        if request.method != "POST":
            body = json.dumps(dict(request.query_params)).encode()
        elif self._uploads >= _MOST_UPLOADS:
            return respond(BUSY)
        else:
            body = await self._read(request)

        async def hung_up() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass

        return respond(await self.workers.answer(route, body, hung_up))

    async def _read(self, request: Request) -> bytes:
        too_large = HTTPException(413, f"the body is over the limit of {self._largest_body:,} bytes")
        if int(request.headers.get("content-length", 0)) > self._largest_body:
            raise too_large
        body = bytearray()
        self._uploads += 1
        try:
            with anyio.fail_after(UPLOAD_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self._largest_body:
                        raise too_large
        except TimeoutError:
            raise HTTPException(408, f"the body did not arrive within {UPLOAD_SECONDS:g} seconds") from None
        finally:
            self._uploads -= 1
        return bytes(body)

    async def health(self, _: Request) -> Response:
        trouble = await self.workers.trouble()
        return respond(trouble or Reply.of({"version": ml.__version__, "requests": self.workers.load}))

    async def description(self, request: Request) -> Response:
        prefix = request.scope.get("root_path")
        servers: dict[str, Any] = {"servers": [{"url": prefix}]} if prefix else {}
        return respond(Reply.of(self._describe() | servers))


async def _page(name: str, _: Request) -> Response:
    return FileResponse(_STATIC / name)


async def _words(_: Request) -> Response:
    return respond(Reply.of(page_words()))


async def _refusal(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = HTTPException(400, "the connection closed before the whole body had arrived")
    text = error.detail
    if error.status_code in (404, 405):
        text = f"there is no route {request.method} {request.scope['path'][:100]}: /docs lists them"
    response = respond(Reply.error(error.status_code, _CODES.get(error.status_code, "bad_input"), text))
    response.headers.update(error.headers or {})
    return response


async def _fault(_: Request, error: Exception) -> Response:
    return respond(Reply.error(500, "internal", f"the server failed: {error!r:.200}"))
