"""Writing puzzles, for the commands whose result is a collection."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import click

import masyu_logic as ml

from .errors import BAD_INPUT, leave
from .options import Callback, at_most_one, csv_option, json_option, suffix_format
from .output import text_output
from .terminal import counted, inert, note

_WRITABLE = [*(name for name, info in ml.FORMATS.items() if info.writable), "csv"]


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
    return to or ("json" if as_json else "csv" if as_csv else suffix_format(output))


def write_puzzles(
    entries: Iterable[ml.Entry], format: str, output: Path | None, on_error: Callable[[Exception], object]
) -> None:
    """Write what the format can hold, and say what it cannot."""
    from masyu_logic.curation import write_sheet

    with text_output(output, rewrites=format in ("json", "csv")) as file, warnings.catch_warnings():
        warnings.simplefilter("ignore", ml.MarksLostWarning)
        if format == "csv":
            write_sheet(entries, file)
        else:
            ml.dump(entries if format == "json" else _writable(entries, format, on_error), file, format)


def _writable(
    entries: Iterable[ml.Entry], format: str, on_error: Callable[[Exception], object]
) -> Iterator[ml.Entry]:
    written = refused = marked = 0
    left_out: dict[str, None] = {}
    for entry in entries:
        try:
            ml.dumps(entry, format)
        except ValueError as error:
            refused += 1
            on_error(ml.ParseError(str(error), entry.source, entry.line, entry.place))
            continue
        written += 1
        marked += entry.grid != entry.grid.without_marks()
        # Only what a curator wrote is missed: the catalogue and the generator give no line.
        left_out |= dict.fromkeys(entry.metadata if entry.line else ())
        yield entry
    if refused and not written:
        leave(BAD_INPUT)
    if names := [name for name in left_out if name != "file"]:
        shown = inert(", ".join(names[:5])) + (" and more" if names[5:] else "")
        note(f"Warning: the {format} format leaves out the metadata ({shown}). json and csv keep it.")
    if marked and not ml.FORMATS[format].holds_marks:
        able = ", ".join(name for name, info in ml.FORMATS.items() if info.writable and info.holds_marks)
        note(
            f"Warning: the {format} format cannot hold lines and crosses, so those of "
            f"{counted(marked, 'puzzle')} are left out. These can: {able}."
        )
