"""The page that plays a folder of packs."""

from collections.abc import Sequence
from html import escape
from importlib import resources
from pathlib import Path
from string import Template

from ..model.entry import Entry
from ..page.words import page_words

_OWN = b'<meta name="generator" content="masyu pack">'


def index_page(entries: Sequence[Entry], language: str) -> bytes:
    words = page_words()[language]
    options = (
        f'    <option value="{entry.grid.id}">{escape(_label(entry, number, words))}</option>'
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


def _label(entry: Entry, number: int, words: dict[str, str]) -> str:
    title = entry.metadata.get("title") or words["title.number"].format(number=number)
    parts = (
        title,
        entry.metadata.get("author"),
        f"{entry.grid.width}\N{MULTIPLICATION SIGN}{entry.grid.height}",
    )
    return " · ".join(str(part) for part in parts if part)
