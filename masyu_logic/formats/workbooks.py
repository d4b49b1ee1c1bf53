"""Excel and OpenDocument workbooks, which calamine reads. Each worksheet becomes the records of a table."""

import datetime
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import product
from typing import Any

from ..model.errors import MissingExtra, ParseError
from .columns import letter
from .csv_cells import Record
from .limits import MAX_DOCUMENT, MAX_WORKBOOK_CELLS, over
from .reader import Context, Found
from .spreadsheet import read_worksheet
from .workbook_xml import Survey, survey_ods, survey_xlsx


def read_workbook(chunks: Iterable[bytes], context: Context) -> Iterator[Found]:
    """The entries of every worksheet that holds puzzles."""
    choices, source = context.spreadsheets, context.source
    try:
        sheets, hidden = _worksheets(_whole(chunks), choices.worksheet)
    except (ValueError, MissingExtra) as error:
        # As with any other file that cannot be read, a batch goes on.
        yield ParseError(str(error), source)
        return
    several = len(sheets) + len(hidden) > 1
    tables = {name: read_worksheet(rows, name if several else None, context) for name, rows in sheets.items()}
    for found in filter(None, tables.values()):
        yield from found
    passed = [f"{name!r} (no puzzles)" for name, found in tables.items() if not found and sheets[name]]
    passed += [f"{name!r} (hidden)" for name in hidden]
    if not any(tables.values()):
        listed = f"; it has {', '.join(passed)}" if passed and several else ""
        yield ParseError(f"the workbook has no column of puzzle links or typed grids{listed}", source)
    elif passed:
        choices.note(f"sheets passed over: {', '.join(passed)}.", source)


def _whole(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_DOCUMENT:
            raise ValueError(over("the workbook", MAX_DOCUMENT))
    return bytes(data)


@contextmanager
def _undamaged() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Each layer has errors of its own for a damaged file: calamine, zipfile, zlib and the XML parser.
        raise ValueError(
            f"the workbook is damaged or has a password ({error!s:.120}); save it again, or as CSV"
        ) from None


def _worksheets(data: bytes, wanted: str | None) -> tuple[dict[str, dict[int, Record]], list[str]]:
    """The filled rows of the visible worksheets, or of the one wanted, and the names of the hidden ones."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise ValueError("this workbook or zip archive is cut off or damaged; save it again") from None
    if sum(part.file_size for part in archive.infolist()) > MAX_DOCUMENT:
        raise ValueError(f"{over('the unpacked workbook', MAX_DOCUMENT)}; save the sheet as CSV")
    with _undamaged():
        is_xlsx = "xl/workbook.xml" in archive.namelist()
        is_ods = "mimetype" in archive.namelist() and b"spreadsheet" in archive.read("mimetype")
    if not (is_xlsx or is_ods):
        raise ValueError(
            "this is a zip archive but not an .xlsx or .ods workbook; unpack it, or save it as one"
        )
    try:
        import python_calamine as calamine
    except ImportError as error:
        raise MissingExtra.of("spreadsheets", "reading an .xlsx or .ods workbook") from error
    with _undamaged():
        surveys = list(survey_xlsx(archive) if is_xlsx else survey_ods(archive))
    _check_size(surveys)
    with _undamaged():
        book = calamine.load_workbook(io.BytesIO(data))
        listed = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
        hidden = [each.name for each in listed if each.visible != calamine.SheetVisibleEnum.Visible]
        names = [each.name for each in listed]
        chosen = [n for n in names if (n.casefold() == wanted.casefold() if wanted else n not in hidden)]
        rows = {}
        for name in chosen:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False, load_hyperlinks=is_xlsx)
            survey, behind = dict(surveys)[name], defaultdict[int, dict[int, str]](dict)
            for link in sheet.hyperlinks if is_xlsx else ():
                (top, left), (bottom, _) = link.range
                # Excel keeps what follows a # apart, and that is the whole of a Penpa+ puzzle.
                target = "#".join(filter(None, (link.target, link.location)))
                if link.target:
                    survey.links.append(
                        (range(top, min(bottom + 1, survey.rows)), range(left, left + 1), target)
                    )
            for down, across, target in survey.links:
                for row, column in product(down, across):
                    behind[row][column] = target
            rows[name] = _records(sheet.to_python(skip_empty_area=False), behind)
    if wanted and not chosen:
        raise ValueError(f"there is no sheet {wanted!r:.60}; the sheets are {', '.join(map(repr, names))}")
    return rows, [] if wanted else hidden


def _check_size(surveys: list[tuple[str, Survey]]) -> None:
    """calamine holds every cell up to the last, repeats too, and ends the process if memory runs out."""
    if sum(survey.rows * survey.columns for _, survey in surveys) > MAX_WORKBOOK_CELLS:
        name, largest = max(surveys, key=lambda each: each[1].rows * each[1].columns)
        raise ValueError(
            f"the workbook is over the limit of {MAX_WORKBOOK_CELLS:,} cells, as the sheet {name!r:.60} "
            f"runs to row {largest.rows:,} and column {letter(largest.columns - 1)}; "
            "delete any stray cells, or save it as CSV"
        )
    if sum(survey.characters for _, survey in surveys) > MAX_DOCUMENT:
        raise ValueError(over("the text in the workbook's cells", MAX_DOCUMENT))


def _records(rows: Iterable[list[Any]], links: Mapping[int, dict[int, str]]) -> dict[int, Record]:
    filled = ((at, row) for at, row in enumerate(rows) if row.count("") < len(row) or at in links)
    return {at: Record([*map(_text, row)], 1, links=links.get(at, {})) for at, row in filled}


def _text(value: object) -> str:
    """A cell as text. A spreadsheet keeps 15 digits of a number, and a time as a fraction of a day."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n").strip()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime | datetime.time):
        return str(value.replace(microsecond=0))
    return str(value).upper() if isinstance(value, bool) else str(value)
