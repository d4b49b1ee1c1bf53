"""The page that plays a folder of packs."""

import zlib
from collections.abc import Sequence
from html import escape
from importlib import resources
from pathlib import Path
from string import Template

from ..model.entry import Entry, text_of, title_of
from ..model.grid import Grid
from ..page.words import page_words

_OWN = b'<meta name="generator" content="masyu pack">'


def index_page(entries: Sequence[Entry], language: str) -> bytes:
    words = page_words()[language]
    options = (
        f'    <option value="{entry.grid.id}" data-key="{_storage_key(entry.grid)}">'
        f"{escape(_label(entry, number, words))}</option>"
        for number, entry in enumerate(entries, 1)
    )
    keys = {"name": "name", "choose": "pack.choose", "restart": "menu.restart"}
    said = {field: escape(words[key]) for field, key in keys.items()}
    template = (resources.files(__package__) / "files" / "index.html").read_text(encoding="utf-8")
    page = Template(template).substitute(said, language=language, options="\n".join(options))
    return page.encode(errors="replace")


def may_replace(path: Path) -> bool:
    """The folder may be somebody's site, with a front page of its own."""
    return not path.exists() or _OWN in path.read_bytes()


def _storage_key(grid: Grid) -> str:
    """A rotation in another folder of the site has the same ID. Stored games rely on this form."""
    return f"masyu-board.{grid.id}.{zlib.crc32('/'.join(grid.rows).encode()):08x}"


def _label(entry: Entry, number: int, words: dict[str, str]) -> str:
    title = title_of(entry) or words["title.number"].format(number=number)
    parts = (
        title,
        text_of(entry, "author"),
        f"{entry.grid.width}\N{MULTIPLICATION SIGN}{entry.grid.height}",
    )
    return " · ".join(str(part) for part in parts if part)
