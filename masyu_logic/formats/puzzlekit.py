"""puzzlekit's JSON data sets. Its text is a typed grid under a size line."""

from typing import Any

from ..model.entry import Entry
from ..model.errors import ParseError
from .json_values import cleaned
from .puzzlink import check_genre
from .reader import Context, shown


def is_dataset(value: Any) -> bool:
    return isinstance(value, dict) and "rows" not in value and isinstance(value.get("data"), dict)


def records(dataset: dict[str, Any]) -> list[Any]:
    check_genre(str(dataset.get("name", "masyu")), "data set")
    return [
        {"id": key, "problem": None, **(record if isinstance(record, dict) else {})}
        for key, record in dataset["data"].items()
    ]


def entry(record: dict[str, Any], context: Context) -> Entry:
    """The puzzle of a record. Its solution is an answer key, not a player's progress, and is left out."""
    name = f"puzzle {shown(str(record['id']))}: " if "id" in record else ""
    if not isinstance(record["problem"], str):
        raise ValueError(f'{name}"problem" must be the text of a grid')
    try:
        grid = context.read_embedded(record["problem"]).grid
    except ParseError as error:
        raise ValueError(name + error.reason) from None
    kept = {key: value for key, value in record.items() if key not in ("problem", "solution") and value != ""}
    return Entry(grid, cleaned(kept))
