"""The web application: the routes, the page, and one shape for every error."""

import mimetypes
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import masyu_logic as ml

from .guard import Guard
from .replies import Reply
from .routes import respond, router
from .workers import Workers

_STATIC = Path(__file__).with_name("static")
_CODES = {404: "not_found", 405: "wrong_method", 413: "too_large"}
_FAULTS_TOLD = 3


def create_app() -> FastAPI:
    # Windows may have .js registered as text/plain, which browsers will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(
        title="Masyu hint service",
        description="Stateless JSON routes over the masyu-logic library. A cell is [row, column], from 0.",
        version=ml.__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
    )
    app.add_middleware(Guard)
    app.include_router(router)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    async def game_page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def routes_page() -> Response:
        return FileResponse(_STATIC / "docs.html")

    @app.exception_handler(RequestValidationError)
    async def bad_shape(_: Request, error: RequestValidationError) -> Response:
        faults = dict.fromkeys(map(_fault, error.errors()[:_FAULTS_TOLD]))
        return respond(Reply.error(422, "bad_input", "; ".join(faults)))

    @app.exception_handler(HTTPException)
    async def bad_request(request: Request, error: HTTPException) -> Response:
        text = error.detail
        if error.status_code in (404, 405):
            text = f"there is no route {request.method} {request.url.path[:100]}: /docs lists them"
        response = respond(Reply.error(error.status_code, _CODES.get(error.status_code, "bad_input"), text))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def fault(_: Request, error: Exception) -> Response:
        return respond(Reply.error(500, "internal", f"the server failed: {error!r:.200}"))

    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.workers = Workers()
    await app.state.workers.start()
    yield


def _fault(error: Mapping[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"the body is not valid JSON: {error['ctx']['error']} at character {error['loc'][-1]}"
    # Pydantic names the member of a union that it tried, as in "list[str]", among the keys.
    path = [str(part)[:40] for part in error["loc"][1:] if "[" not in str(part)]
    cause = "no such option" if error["type"] == "extra_forbidden" else error["msg"]
    return f"{'.'.join(path) or 'the body'}: {cause[0].lower()}{cause[1:]}"
