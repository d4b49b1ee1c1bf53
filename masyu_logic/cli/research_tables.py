"""How the research commands print a table."""

from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from . import options, terminal
from .exports import target_format
from .output import text_output, write_json, write_lines
from .protection import protect_inputs

if TYPE_CHECKING:
    from masyu_logic.research import Table

_LABELS = ("number", "title", "entry_id", "id")


class Report(NamedTuple):
    as_json: bool
    as_csv: bool
    path: Path | None = None

    @property
    def is_for_people(self) -> bool:
        return not (self.as_json or self.as_csv)

    def write(self, table: "Table", shown: str) -> None:
        """The whole table as data; or, for people, just the `shown` columns, which fit a screen."""
        if self.as_json:
            write_json(table, self.path)
        elif self.as_csv:
            with text_output(self.path) as file:
                table.to_csv(file)
        else:
            label = [name for name in _LABELS if name in table.columns and all(table.column(name))][:1]
            columns = [*label, *shown.split()]
            rows = ([_for_people(row[name]) for name in columns] for row in table)
            write_lines(terminal.table(columns, rows), self.path)


def _for_people(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def report_options(command: options.Callback, chooses_by_suffix: bool = True) -> options.Callback:
    """`report`: what --json, --csv and --output ask for."""

    @wraps(command)
    def choose(as_json: bool, as_csv: bool, output: Path | None, **others: Any) -> Any:
        format = target_format(as_json, as_csv, output if chooses_by_suffix else None)
        if output:
            # Now, so that the work is not wasted.
            protect_inputs(output)
        return command(report=Report(format == "json", format == "csv", output), **others)

    return options.json_option(options.csv_option(options.output_option(choose)))


def table_option(*names: str, help: str) -> options.Callback:
    """`table`: one of the names; by default the first."""
    choices = click.Choice(names, case_sensitive=False)
    return click.option("--table", type=choices, default=names[0], show_default=True, help=help)
