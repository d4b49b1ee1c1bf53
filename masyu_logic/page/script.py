"""masyu-board.js: the element's modules in one file. No bundler is used, so that packing needs no npm."""

import json
import re
from importlib import resources

from .words import page_words

_PACKAGE = resources.files("masyu_logic")
_STATIC = _PACKAGE / "web" / "static"
_COPIED = ("page/masyu-board.d.ts", "packs/files/pack.js", "packs/files/pack.d.ts")
_SHEETS = ("colours.css", "board.css", "parts.css")
# The starts of the keys that the board uses. The rest of the wording is the game's.
_WORDS = (
    "board", "moves", "button.", "tip.", "card.", "key.", "spoken.", "win.time", "menu.resume",
    "trouble.other", "third_line", "no_hints_left", "plural.", "language.",
)  # fmt: skip
# The only two forms that these modules use.
_IMPORT = re.compile(r'^import (\{[\w$, ]+\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.MULTILINE)


def board_files() -> dict[str, bytes]:
    """The script, the pack reader that it loads, and their types, by file name."""
    modules = {"assets.js": _scoped("assets.js", _assets())}
    _gather("element.js", modules)
    script = (
        "// <masyu-board>, from masyu-logic. It reads packs with pack.js, which must be beside it.\n\n"
        f"const modules = {{}};\n\n{''.join(modules.values())}"
        'export const { MasyuBoard } = modules["element.js"];\n'
    )
    copies = {file.name: file.read_bytes() for file in map(_PACKAGE.joinpath, _COPIED)}
    return {"masyu-board.js": script.encode(), **copies}


def _gather(name: str, modules: dict[str, str]) -> None:
    """Add a module after those that it imports."""
    if name not in modules:
        source = _read(name)
        for _, other in _IMPORT.findall(source):
            _gather(other, modules)
        modules[name] = _scoped(name, source)


def _scoped(name: str, source: str) -> str:
    exported = ", ".join(found for _, found in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
    return f'{{\n{body}\nmodules["{name}"] = {{ {exported} }};\n}}\n\n'


def _assets() -> str:
    words = {
        tag: {key: text for key, text in table.items() if key.startswith(_WORDS)}
        for tag, table in page_words().items()
    }
    constants = {"WORDS": words, "STYLES": "".join(map(_read, _SHEETS))}
    return "".join(
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, value in constants.items()
    )


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
