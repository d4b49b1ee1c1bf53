"""What calamine does not tell of a workbook: its size before it is loaded, and some of its links.

Those are HYPERLINK formulas, and every link of an .ods.
"""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)
_STRINGS = "xl/sharedStrings.xml"


class Survey:
    """A worksheet's last filled row and column, the length of all its text, and its links."""

    def __init__(self) -> None:
        self.rows = self.columns = self.characters = 0
        self.links: list[tuple[range, range, str]] = []

    def add(self, row: int, column: int, length: int, link: str, down: int = 1, across: int = 1) -> None:
        """A filled cell, which an .ods may repeat down and across."""
        self.rows, self.columns = max(self.rows, row + down), max(self.columns, column + across)
        self.characters += length * abs(down * across)
        if link:
            self.links.append((range(row, row + down), range(column, column + across), link))


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _elements(archive: ZipFile, part: str, *names: str) -> Iterator[Element]:
    """The elements of these names, each as it ends, after which it is forgotten."""
    with archive.open(part) as file:
        for _, element in iterparse(file):
            if element.tag.rpartition("}")[2] in names:
                yield element
                element.clear()


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def survey_xlsx(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    relations = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    parts = {each.get("Id"): each.get("Target", "") for each in relations}
    shared = [*map(_length, _elements(archive, _STRINGS, "si"))] if _STRINGS in archive.namelist() else []
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        part = posixpath.normpath(posixpath.join("/xl", parts.pop(_attribute(sheet, "id")))).lstrip("/")
        survey, row = Survey(), -1
        for cells in _elements(archive, part, "row"):
            # A row or a cell that does not give its place follows the one before.
            row, column = int(cells.get("r", row + 2)) - 1, -1
            for cell in cells:
                column += 1
                if place := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", "").upper()):
                    column = sum((ord(ch) - 64) * 26**power for power, ch in enumerate(place[1][::-1])) - 1
                    row = int(place[2]) - 1
                if len(cell):
                    texts = {child.tag.rpartition("}")[2]: child.text or "" for child in cell}
                    is_shared = cell.get("t") == "s" and texts.get("v", "").isdecimal()
                    length = (
                        sum(shared[int(texts["v"]) : int(texts["v"]) + 1]) if is_shared else _length(cell)
                    )
                    survey.add(row, column, length, "".join(_FORMULA.findall(texts.get("f", ""))[:1]))
        yield sheet.get("name", ""), survey


def survey_ods(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    survey, row = Survey(), 0
    for element in _elements(archive, "content.xml", "table", "table-row"):
        if element.tag.endswith("table"):
            yield _attribute(element, "name"), survey
            survey, row = Survey(), 0
            continue
        down, column = int(_attribute(element, "number-rows-repeated") or 1), 0
        for cell in element:
            across, formula = (
                int(_attribute(cell, "number-columns-repeated") or 1),
                _attribute(cell, "formula"),
            )
            if len(cell) or formula or any("value" in key for key in cell.attrib):
                # Only the cell's own paragraphs, as a comment on it may have links too.
                anchors = [_attribute(anchor, "href") for anchor in cell.iterfind("{*}p//{*}a")]
                link = " ".join(dict.fromkeys(anchors or _FORMULA.findall(formula)))
                spaces = sum(abs(int(_attribute(run, "c") or 1)) for run in cell.iterfind(".//{*}s"))
                length = _length(cell) + spaces + len(formula) + len(_attribute(cell, "string-value"))
                survey.add(row, column, length, link, down, across)
            column += across
        row += down
