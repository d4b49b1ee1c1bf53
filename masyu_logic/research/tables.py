"""Flat results that a spreadsheet, pandas or R reads as they are."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, TypeAlias, overload

import attrs

from .. import RuleSet
from ..files import Target, text_target
from ..formats import write_csv
from ..model.entry import Entry
from ..model.geometry import Geometry
from ..model.places import Edge, as_edge, cell_name
from ..model.stored import Stored

Row: TypeAlias = dict[str, Any]

_EDGE_NAME = re.compile(r"r([0-9]{1,3})c([0-9]{1,3})[-–,: ]*r([0-9]{1,3})c([0-9]{1,3})", re.IGNORECASE)


@attrs.frozen(repr=False)
class Table(Stored, Sequence[Row]):
    """A sequence of rows, each a dictionary of numbers, strings, booleans and None.

    ``pandas.DataFrame(table)`` reads it.

    Attributes:
        columns: The keys of every row, in order.
    """

    columns: tuple[str, ...]
    _rows: tuple[Row, ...] = attrs.field(hash=False)

    @classmethod
    def concat(cls, tables: Iterable["Table"]) -> "Table":
        """The tables one below another. A column that only some have is None in the others."""
        parts = list(tables)
        columns = dict.fromkeys(name for table in parts for name in table.columns)
        return cls(tuple(columns), tuple(columns | row for table in parts for row in table))

    def column(self, name: str) -> list[Any]:
        """One column's values, top to bottom."""
        if name not in self.columns:
            raise KeyError(f"no column {name!r}: the table has {', '.join(self.columns)}")
        return [row[name] for row in self._rows]

    def to_csv(self, file: Target) -> None:
        """Write the table as CSV, to an open text file or a path, which is replaced only once complete."""
        with text_target(file) as out:
            write_csv(self._rows, out, self.columns)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> "Table": ...
    def __getitem__(self, index: int | slice) -> "Row | Table":
        return Table(self.columns, self._rows[index]) if isinstance(index, slice) else self._rows[index]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.columns)}>"


def provenance(rules: RuleSet) -> Row:
    return {"version": import_module("masyu_logic").__version__, "rules": " ".join(rules.codes)}


def tabulate(
    columns: Iterable[str], rows: Iterable[Mapping[str, Any]], rules: RuleSet, about: Entry | None = None
) -> Table:
    """The rows, between the puzzle they are about and what made them. Missing values are None."""
    own, last = dict.fromkeys(columns), provenance(rules)
    first: Row = {}
    if about is not None:
        first["id"] = about.grid.id
        for key, value in about.metadata.items():
            if isinstance(value, str | int | float | None) and (key, value) != ("id", first["id"]):
                while key in own or key in last or key in first:
                    key = f"entry_{key}"
                first[key] = value
    blank = first | own | last
    return Table(tuple(blank), tuple({**blank, **row} for row in rows))


def read_edge(value: Any, geometry: Geometry) -> Edge:
    """An edge of this board, given as two cells or as a table names it."""
    edge = _edge(value)
    if not all(map(geometry.holds, edge)):
        raise ValueError(f"the edge {edge_names([edge])} is off the {geometry.width}x{geometry.height} board")
    return edge


def _edge(value: Any) -> Edge:
    if not isinstance(value, str):
        return as_edge(value)
    if not (found := _EDGE_NAME.fullmatch(value.strip())):
        raise ValueError(f"{value[:40]!r} is not an edge such as r3c4-r3c5")
    row, column, other_row, other_column = (int(number) - 1 for number in found.groups())
    return as_edge(((row, column), (other_row, other_column)))


def edge_names(edges: Iterable[Edge]) -> str:
    return " ".join(f"{cell_name(a)}-{cell_name(b)}" for a, b in edges)


def share(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None
