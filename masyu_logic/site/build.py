"""The site's files: the game's page, the JavaScript library, the engine, and what makes them work offline."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import masyu_logic as ml

from ..page.script import board_files
from ..page.words import page_words
from ..service.answering import Service
from ..service.openapi import describe
from ..service.replies import Reply
from ..service.routes import ROUTES
from .engine import PACKAGE, engine_files, unzipped
from .folder import Files, earlier_files, read_tree, write_folder
from .runtime import ATTRS, PYSAT, Runtime, fetch_runtime, read_runtime
from .typescript import declarations

_MODULES = {".": "masyu", "./board": "masyu-board", "./pack": "pack"}
# What an app needs of the folder. The rest is the game.
_LIBRARY = [
    "*.d.ts",
    *(f"{name}.js" for name in _MODULES.values()),
    "lib",
    "engine",
    "licences",
    "example.html",
]
_NOT_NEEDED_OFFLINE = ("licences/", "README.md", "package.json", "masyu.d.ts", "masyu-board.", "pack.")
_HEAD = """\
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
  <link rel="modulepreload" href="masyu.js">
  <script type="application/json" id="first-game">{first_game}</script>
"""
# A static host sends no such header. Browsers do not apply a page's policy to its workers.
_POLICY = """<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src 'self' blob:">"""


def build_site(folder: Path, runtime_folder: Path | None, tell: Callable[[str], object]) -> Files:
    """Write the site, and return what was written. `tell` is given each slow step before it starts."""
    earlier_files(folder)
    runtime = read_runtime(runtime_folder) if runtime_folder else fetch_runtime(tell)
    files = site_files(engine_files(runtime, tell) | _licences(runtime))
    write_folder(folder, files)
    return files


def site_files(engine: Files) -> Files:
    files = read_tree(PACKAGE / "site/files") | _page() | board_files() | engine
    # The library is packed without the game, so it has its own copy.
    files["lib/frames.js"] = files["static/frames.js"]
    sizes = {name.removeprefix("engine/"): len(engine[name]) for name in sorted(engine) if "engine/" in name}
    files["lib/built.js"] = _constants(
        "export ",
        VERSION=ml.__version__,
        ROUTES={path: route.work for path, route in ROUTES.items()},
        SIZES=sizes,
    )
    files["masyu.d.ts"] += b"\n" + declarations(describe(Service())).encode()
    files["package.json"] = json.dumps(_package(), indent=2).encode() + b"\n"
    # Last, so that a browser that sees the new service worker finds the rest in place.
    worker = files.pop("offline.js")
    hashes = {
        name: hashlib.sha256(data).hexdigest()
        for name, data in sorted(files.items())
        if not name.startswith(_NOT_NEEDED_OFFLINE)
    }
    edition = hashlib.sha256(json.dumps(hashes).encode() + worker).hexdigest()[:16]
    return files | {"offline.js": _constants("", EDITION=edition, FILES=hashes) + b"\n" + worker}


def _page() -> Files:
    """Whatever the server has in its static folder, but for the page that describes the server."""
    static = read_tree(PACKAGE / "web/static")
    page = static.pop("index.html").decode()
    [entry] = _ask("catalogue", limit=1)["entries"]
    first_game = json.dumps({"entry": entry, "view": _ask("game/new", grid=entry)}).replace("<", "\\u003c")
    page = page.replace("</head>", _HEAD.format(first_game=first_game) + "</head>", 1)
    page = page.replace("<title", f"{_POLICY}\n  <title", 1)
    files = {f"static/{name}": data for name, data in static.items() if not name.startswith("docs.")}
    words = json.dumps(page_words(), ensure_ascii=False)
    return files | {"index.html": page.encode(), "words.json": words.encode()}


def _ask(path: str, **request: object) -> Any:
    reply = Service().answer(path, json.dumps(request))
    assert isinstance(reply, Reply)
    return json.loads(reply.body)


def _constants(prefix: str, **values: object) -> bytes:
    lines = (f"{prefix}const {name} = {json.dumps(value, indent=2)};\n" for name, value in values.items())
    return ("// Written by masyu site.\n\n" + "".join(lines)).encode()


def _licences(runtime: Runtime) -> Files:
    """Those that come with the wheels. Pyodide's package has none, so they are kept in files/licences."""
    return {
        f"licences/{name}.txt": data
        for name, archive in (("python-sat", PYSAT), ("attrs", ATTRS))
        for path, data in unzipped(runtime[archive]).items()
        if "/licenses/" in path
    }


def _package() -> dict[str, object]:
    return {
        "name": "masyu-logic",
        "version": ml.__version__,
        "description": "Masyu hints, ratings and puzzles, from the masyu-logic engine in a worker.",
        "license": "SEE LICENSE IN licences/README.md",
        "type": "module",
        "main": "./masyu.js",
        "types": "./masyu.d.ts",
        "exports": {
            **{
                path: {"types": f"./{name}.d.ts", "default": f"./{name}.js"}
                for path, name in _MODULES.items()
            },
            "./*": "./*",
        },
        # Pyodide names this package but never loads it here. Vite's server would look for it all the same.
        "browser": {"ws": False},
        "files": _LIBRARY,
        "engines": {"node": ">=20.16"},
    }
