"""How much input is read before it is refused. Each limit is far above real use."""

MEGABYTE = 1 << 20

# A JSON document is read whole, and may be a collection on a single line.
MAX_DOCUMENT = 64 * MEGABYTE
MAX_DOCUMENT_LINES = 2_000_000
MAX_ENTRY = 2 * MEGABYTE
MAX_INFLATED = 16 * MEGABYTE
MAX_WORKBOOK_CELLS = 2_000_000
MAX_NESTING = 50
MAX_HEADING_LINES = 100
MAX_CELL_LINES = 1000
# How far to look for the next puzzle through text that holds none.
MAX_SKIPPED_LINES = 5000


def over(what: str, limit: int) -> str:
    return f"{what} is over the limit of {limit // MEGABYTE} MB"
