from .model.entry import Entry
from .model.errors import ParseError
from .model.grid import Grid

__all__ = ["Entry", "Grid", "ParseError"]
