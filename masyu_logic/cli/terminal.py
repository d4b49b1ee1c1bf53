"""Text for people: colour only in a terminal, whatever its encoding, with users' text kept inert."""

import codecs
import io
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO, TypeVar, cast

import click

T = TypeVar("T")

# Control characters, line separators, and the marks that reorder text on the screen.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAINER = str.maketrans({"–": "-", "—": "-", "…": "...", "’": "'", "×": "x"})
_ERASE_LINE = "\r\x1b[2K"
_SECONDS_BETWEEN_BARS = 0.1
_SECONDS_BETWEEN_LINES = 10.0


def inert(text: object, keep: str = "") -> str:
    """Users' text on one line, with control characters other than those to `keep` spelled out."""
    return _ACTIVE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], str(text))


def prepare_streams() -> None:
    """Make sure that both streams exist, and that text sent to a file or a pipe is UTF-8, as data is."""
    # Python leaves a stream as None if the caller closed it, or if there is no console.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        is_redirected = isinstance(stream, io.TextIOWrapper) and not stream.isatty()
        if is_redirected and codecs.lookup(stream.encoding).name != "utf-8":
            cast(io.TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="backslashreplace")


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def can_show(text: str, stream: TextIO) -> bool:
    try:
        text.encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def _encodable(text: str, stream: TextIO) -> str:
    if can_show(text, stream):
        return text
    return text.translate(_PLAINER).encode(stream.encoding, "backslashreplace").decode(stream.encoding)


def say(text: str = "") -> None:
    """Print a result. It may hold `click.style` colours; pass users' text through `inert` first."""
    make_way()
    coloured = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    click.echo(_encodable(text, sys.stdout), sys.stdout, color=coloured)


def note(text: str) -> None:
    """Print a warning or a summary on standard error."""
    make_way(sys.stderr)
    click.echo(_encodable(inert(text, keep="\n"), sys.stderr), sys.stderr)


def make_way(stream: TextIO | None = None) -> None:
    """Clear any progress bar from a screen that is about to be written to. Its next update redraws it."""
    if is_terminal(stream or sys.stdout) and is_terminal(sys.stderr):
        click.echo(_ERASE_LINE, sys.stderr, nl=False)


def wrapped(paragraph: str, indent: str = "") -> list[str]:
    """A paragraph in lines that fit the terminal, where a Japanese character takes two columns."""
    from rich.console import Console
    from rich.text import Text

    width = max(40, min(shutil.get_terminal_size().columns, 100)) - len(indent)
    return [indent + line.plain.rstrip() for line in Text(inert(paragraph)).wrap(Console(), width)]


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Aligned lines, numbers to the right. Rich's own tables take minutes over 100,000 rows."""
    from rich.cells import cell_len

    texts, widths, numeric = [], [cell_len(inert(name)) for name in header], [True] * len(header)
    for row in rows:
        cells = tuple("-" if value is None else inert(value) for value in row)
        texts.append(cells)
        widths = [max(width, cell_len(cell)) for width, cell in zip(widths, cells, strict=True)]
        numeric = [so_far and not isinstance(value, str) for so_far, value in zip(numeric, row, strict=True)]

    def line(cells: Iterable[str]) -> str:
        padded = (
            (" " * (width - cell_len(cell)), cell)[:: 1 if right else -1]
            for cell, width, right in zip(cells, widths, numeric, strict=True)
        )
        return "  ".join(map("".join, padded)).rstrip()

    yield click.style(line(map(inert, header)), bold=True)
    yield from map(line, texts)


@contextmanager
def progress_meter(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A function to call with the number done. It draws a bar in a terminal, else a line every ten seconds.

    It starts no thread, so worker processes can be forked safely while it runs.
    """
    live = is_terminal(sys.stderr)
    interval = _SECONDS_BETWEEN_BARS if live else _SECONDS_BETWEEN_LINES
    start = shown = time.monotonic()

    def update(done: int) -> None:
        nonlocal shown
        if (now := time.monotonic()) - shown >= interval:
            shown = now
            _show_progress(label, done, total, now - start, live)

    try:
        if live:
            _show_progress(label, 0, total, 0.0, live)
        yield update
    finally:
        make_way(sys.stderr)


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """The items, counted on standard error as they pass."""
    with progress_meter(label, total) as update:
        for done, item in enumerate(items, 1):
            yield item
            update(done)


def _show_progress(label: str, done: int, total: int | None, seconds: float, live: bool) -> None:
    text = f"{label}: {done:,}{f' of {total:,}' if total else ''} in {seconds:.0f} s"
    if total and done:
        text += f", about {seconds * max(total - done, 0) / done:.0f} s to go"
    if not live:
        note(text)
        return
    from rich.console import Console
    from rich.progress_bar import ProgressBar

    console = Console(stderr=True)
    with console.capture() as captured:
        if total and console.width > len(text) + 22:
            console.print(ProgressBar(total, done, width=20), end="")
            text = " " + text
    click.echo(_ERASE_LINE + captured.get() + text[: console.width - 1], sys.stderr, nl=False)
