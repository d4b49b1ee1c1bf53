"""Excel and OpenDocument workbooks, which calamine reads. Each worksheet becomes the records of a table."""

import datetime
import io
import zipfile
from collections.abc import Iterable, Iterator

from ..model.errors import MissingExtra, ParseError
from .csv_cells import Record
from .hyperlinks import Links, in_formulas, in_ods
from .limits import MAX_DOCUMENT, MAX_WORKBOOK_CELLS, MAX_WORKBOOK_XML, over
from .reader import Context, Found
from .spreadsheet import read_worksheet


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


def _worksheets(data: bytes, wanted: str | None) -> tuple[dict[str, list[Record]], list[str]]:
    """The rows of the visible worksheets, or of the one wanted, and the names of the hidden ones."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError):
        raise ValueError("this workbook or zip archive is cut off or damaged; save it again") from None
    is_xlsx = "xl/workbook.xml" in archive.namelist()
    if not is_xlsx and "content.xml" not in archive.namelist():
        raise ValueError(
            "this is a zip archive but not an .xlsx or .ods workbook; unpack it, or save it as one"
        )
    if (
        sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
        > MAX_WORKBOOK_XML
    ):
        raise ValueError(over("the unpacked workbook", MAX_WORKBOOK_XML))
    try:
        import python_calamine as calamine
    except ImportError as error:
        raise MissingExtra.of("spreadsheets", "reading an .xlsx or .ods workbook") from error
    try:
        book = calamine.load_workbook(io.BytesIO(data))
        listed = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
        hidden = [each.name for each in listed if each.visible != calamine.SheetVisibleEnum.Visible]
        names = [each.name for each in listed]
        chosen = [n for n in names if (n.casefold() == wanted.casefold() if wanted else n not in hidden)]
        sheets = {
            n: book.get_sheet_by_name(n, load_merged_cells=False, load_hyperlinks=is_xlsx) for n in chosen
        }
        links = in_formulas(archive) if is_xlsx else in_ods(archive)
    except Exception as error:
        # Each layer has errors of its own for a damaged file: calamine, zipfile, zlib and the XML parser.
        raise ValueError(f"the workbook cannot be read ({error}); save it again, or as CSV") from None
    if wanted and not chosen:
        raise ValueError(f"there is no sheet {wanted!r:.60}; the sheets are {', '.join(map(repr, names))}")
    rows = {}
    for name, sheet in sheets.items():
        bottom, right = sheet.end or (0, 0)
        if (bottom + 1) * (right + 1) > MAX_WORKBOOK_CELLS:
            extent = f"{bottom + 1:,} rows and {right + 1:,} columns"
            raise ValueError(
                f"the sheet {name!r} has {extent}, over the limit of {MAX_WORKBOOK_CELLS:,} cells"
            )
        behind = links.get(name, {})
        for link in sheet.hyperlinks if is_xlsx else ():
            (top, left), (last, _) = link.range
            # Excel keeps what follows a # apart, and that is the whole of a Penpa+ puzzle.
            target = "#".join(filter(None, (link.target, link.location)))
            for row in range(top, min(last, bottom) + 1) if link.target else ():
                behind.setdefault(row, {})[left] = target
        rows[name] = _records(sheet.to_python(skip_empty_area=False), behind)
    return rows, [] if wanted else hidden


def _records(rows: Iterable[Iterable[object]], links: Links) -> list[Record]:
    return [Record([*map(_text, row)], 1, links=links.get(at, {})) for at, row in enumerate(rows)]


def _text(value: object) -> str:
    """A cell as text. A spreadsheet keeps 15 digits of a number, and a time as a fraction of a day."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n").strip()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime | datetime.time):
        return str(value.replace(microsecond=0))
    return str(value).upper() if isinstance(value, bool) else str(value)
