"""Writing puzzles, for the commands whose result is a collection."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import click

import masyu_logic as ml

from .errors import BAD_INPUT, leave
from .options import Callback, at_most_one, csv_option, json_option
from .output import text_output
from .terminal import counted, note

_WRITABLE = [*(name for name, info in ml.FORMATS.items() if info.writable), "csv"]
_BY_SUFFIX = {".csv": "csv", ".json": "json", ".jsonl": "json", ".ndjson": "json", ".txt": "text"}


def target_options(command: Callback) -> Callback:
    """`to`, `as_json` and `as_csv`, for `target_format`."""
    return click.option(
        "--to",
        type=click.Choice(_WRITABLE, case_sensitive=False),
        metavar="FORMAT",
        help=f"Write as this format: {', '.join(_WRITABLE)}.",
    )(json_option(csv_option(command)))


def target_format(as_json: bool, as_csv: bool, output: Path | None, to: str | None = None) -> str | None:
    """The format that the options name, or else the one that the output's suffix suggests."""
    at_most_one(to=to, json=as_json, csv=as_csv)
    suggested = _BY_SUFFIX.get(output.suffix.lower()) if output else None
    return to or ("json" if as_json else "csv" if as_csv else suggested)


def write_puzzles(
    entries: Iterable[ml.Entry], format: str, output: Path | None, on_error: Callable[[Exception], object]
) -> None:
    """Write what the format can hold, and say what it cannot."""
    from masyu_logic.curation import write_sheet

    with text_output(output) as file, warnings.catch_warnings():
        warnings.simplefilter("ignore", ml.MarksLostWarning)
        if format == "csv":
            write_sheet(entries, file)
        else:
            ml.dump(entries if format == "json" else _writable(entries, format, on_error), file, format)


def _writable(
    entries: Iterable[ml.Entry], format: str, on_error: Callable[[Exception], object]
) -> Iterator[ml.Entry]:
    written = refused = marked = 0
    for entry in entries:
        try:
            ml.dumps(entry, format)
        except ValueError as error:
            refused += 1
            on_error(ml.ParseError(str(error), entry.source, entry.line))
            continue
        written += 1
        marked += entry.grid != entry.grid.without_marks()
        yield entry
    if refused and not written:
        leave(BAD_INPUT)
    if marked and not ml.FORMATS[format].holds_marks:
        able = ", ".join(name for name, info in ml.FORMATS.items() if info.writable and info.holds_marks)
        note(
            f"Warning: the {format} format cannot hold lines and crosses, so those of "
            f"{counted(marked, 'puzzle')} are left out. These can: {able}."
        )
