"""The addresses behind cells that calamine does not give: HYPERLINK formulas, and every link of an .ods."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from .limits import MAX_WORKBOOK_CELLS

# By row and then by column, from 0.
Links: TypeAlias = dict[int, dict[int, str]]

_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)
_MOST_COLUMNS = 1000


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.attrib.items() if _local(key) == name), "")


def _elements(archive: ZipFile, part: str, *names: str) -> Iterator[Element]:
    """The elements of these names, each as it ends, after which it is forgotten."""
    with archive.open(part) as file:
        for _, element in iterparse(file):
            if _local(element.tag) in names:
                yield element
                element.clear()


def in_formulas(archive: ZipFile) -> dict[str, Links]:
    """The links of an .xlsx that are written as formulas, by the worksheet's name."""
    parts = {
        each.get("Id"): each.get("Target", "")
        for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    found: dict[str, Links] = defaultdict(dict)
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        part = posixpath.normpath(posixpath.join("/xl", parts[_attribute(sheet, "id")])).lstrip("/")
        for cell in _elements(archive, part, "c") if b"HYPERLINK(" in archive.read(part).upper() else ():
            link = _FORMULA.search(cell.findtext("{*}f", ""))
            if link and (place := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", ""))):
                column = sum((ord(ch) - 64) * 26**power for power, ch in enumerate(reversed(place[1]))) - 1
                found[sheet.get("name", "")].setdefault(int(place[2]) - 1, {})[column] = link[1]
    return found


def in_ods(archive: ZipFile) -> dict[str, Links]:
    """The links of an .ods, by the worksheet's name."""
    found: dict[str, Links] = {}
    links: Links = {}
    at = 0
    for element in _elements(archive, "content.xml", "table", "table-row"):
        if _local(element.tag) == "table":
            found[_attribute(element, "name")], links, at = links, {}, 0
            continue
        end = at + int(_attribute(element, "number-rows-repeated") or 1)
        if row := _in_row(element):
            links |= dict.fromkeys(range(at, min(end, MAX_WORKBOOK_CELLS)), row)
        at = end
    return found


def _in_row(row: Element) -> dict[int, str]:
    links: dict[int, str] = {}
    at = 0
    for cell in row:
        end = at + int(_attribute(cell, "number-columns-repeated") or 1)
        # Only the cell's own paragraphs, as a comment on it may have links too.
        anchors = [_attribute(anchor, "href") for anchor in cell.iterfind("{*}p//{*}a")]
        if targets := anchors or _FORMULA.findall(_attribute(cell, "formula")):
            links |= dict.fromkeys(range(at, min(end, _MOST_COLUMNS)), " ".join(dict.fromkeys(targets)))
        at = end
    return links
