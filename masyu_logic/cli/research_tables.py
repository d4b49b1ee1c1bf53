"""How the research commands print a table."""

import json
import os
import tempfile
from collections.abc import Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from . import options, terminal
from .exports import target_format
from .output import text_output, write_json, write_lines
from .protection import also_read, protect_inputs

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

    def write(self, table: "Table", shown: str | list[str]) -> None:
        """The whole table as data; or, for people, just the `shown` columns, which fit a screen."""
        if self.as_json:
            write_json(table, self.path)
        elif self.as_csv:
            with text_output(self.path) as file:
                table.to_csv(file)
        else:
            columns = [*_labels(table), *(shown.split() if isinstance(shown, str) else shown)]
            rows = ([_for_people(row[name]) for name in columns] for row in table)
            write_lines(terminal.table(columns, rows), self.path)

    def write_all(self, tables: Iterable["Table"], shown: str, if_none: str) -> None:
        """Tables one below another. As data they are never all in memory, as they may be very long."""
        from masyu_logic.files import naming
        from masyu_logic.formats import write_csv
        from masyu_logic.research import Table

        columns: dict[str, None] = {}
        with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
            # The header must name every column, and the last entry may bring a new one.
            for table in tables:
                columns |= dict.fromkeys(table.columns)
                with naming(tempfile.gettempdir()):
                    waiting.writelines(json.dumps(row) + "\n" for row in table)
                    waiting.flush()
            if not columns:
                raise ValueError(if_none)
            waiting.seek(0)
            rows = (columns | json.loads(line) for line in waiting)
            if self.as_json:
                write_json(rows, self.path)
            elif self.as_csv:
                with text_output(self.path) as file:
                    write_csv(rows, file, tuple(columns))
            else:
                self.write(Table(tuple(columns), tuple(rows)), shown)


def _labels(table: "Table") -> list[str]:
    """The columns that say what a row is about: the puzzle, and for games, which one."""

    def varies(name: str) -> bool:
        return name in table.columns and len(set(table.column(name))) > 1

    puzzle = [name for name in _LABELS if name in table.columns and all(table.column(name))][:1]
    if "trial" in table.columns:
        return [*[name for name in ("participant", "file") if name in table.columns][:1], "trial", *puzzle]
    return [*(filter(varies, ("file", "line", "save")) if "checks" in table.columns else ()), *puzzle]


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


aided_option = click.option(
    "--aided",
    is_flag=True,
    help="Count what was done with a hint or the solution too, as if it were unaided.",
)


class _Policy(click.Choice[str]):
    """A built-in policy, which the shell can complete, or a file. `policy_named` checks it."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return value


POLICY = _Policy(["easiest", "nearest", "random", "likely"])


def policy_named(name: str) -> tuple[str, Any]:
    """A built-in policy, or a model's file, which is then known by its name without the suffix."""
    from masyu_logic import research

    if name.lower() in research.POLICIES:
        return name.lower(), research.POLICIES[name.lower()]
    if name.lower() == "likely":
        return "likely", research.ChoiceModel.shipped()
    if not os.path.exists(name):
        names = ", ".join([*research.POLICIES, "likely"])
        raise click.BadParameter(
            f"{name!r:.200} is neither a model's file nor one of {names}", param_hint="--policy"
        )
    also_read().append(name)
    return Path(name).stem, research.ChoiceModel.load(name)


def _policies(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> dict[str, Any]:
    from masyu_logic import research

    policies = dict(research.POLICIES)
    for name, policy in map(policy_named, names):
        if policies.setdefault(name, policy) != policy:
            raise click.BadParameter(f"two policies are called {name!r}; rename the file")
    return policies


policies_option = click.option(
    "--policy",
    "policies",
    type=POLICY,
    multiple=True,
    callback=_policies,
    metavar="POLICY",
    help="Score this policy too: likely, or a file from fit-choices. May be repeated.",
)
