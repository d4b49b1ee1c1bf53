"""The plug-in rules that are installed."""

from .. import RuleSet
from ..techniques.ruleset import ENTRY_POINT_GROUP
from .tables import Row, Table

_COLUMNS = ("plugin", "technique", "name", "cost", "package", "package_version", "error")


def plugins() -> Table:
    """One row for each installed plug-in, by the name that ``with_rules`` and ``--rules`` take.

    Each is imported. One that cannot be used is listed with the `error`.
    """
    from importlib.metadata import entry_points

    rows = []
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        row: Row = dict.fromkeys(_COLUMNS) | {"plugin": point.name}
        if point.dist:
            row |= {"package": point.dist.name, "package_version": point.dist.version}
        try:
            (rule,) = RuleSet().with_rules(point.name)
            row |= {"technique": rule.code, "name": rule.name, "cost": rule.cost}
        except (TypeError, ValueError) as error:
            row["error"] = str(error)
        rows.append(row)
    return Table(_COLUMNS, tuple(rows))
