"""Reading and writing the formats that people exchange."""

from .csv_cells import write_csv
from .reading import load, parse
from .registry import FORMATS
from .variants import VariantWarning
from .writing import MarksLostWarning, dump, dumps

__all__ = ["FORMATS", "MarksLostWarning", "VariantWarning", "dump", "dumps", "load", "parse", "write_csv"]
