"""The arguments and options that mean the same in every command.

Each decorator's docstring, or its second name, gives the parameter that the command receives.
"""

import json
import math
import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

import masyu_logic as ml

from ..service import rule_names
from .inputs import Puzzles, edition_option, encoding_option, one_puzzle, spreadsheet_options
from .overlays import overlay_option
from .protection import also_read

Callback: TypeAlias = Callable[..., Any]

_LARGEST_WEIGHTS_FILE = 1 << 20
_MOST_JOBS = 1024
_BY_SUFFIX = {".csv": "csv", ".json": "json", ".jsonl": "json", ".ndjson": "json", ".txt": "text"}
FOREIGN_SUFFIXES = (".xlsx", ".xls", ".ods", ".tsv", ".docx", ".pdf", ".png", ".svg", ".html")


class Size(click.ParamType):  # type: ignore[type-arg]
    """``WxH``, or one number for a square, as `(width, height)`."""

    name = "WxH"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        if isinstance(value, tuple):
            return value
        found = re.fullmatch(r"([0-9]{1,4})(?:\s*[xX×]\s*([0-9]{1,4}))?", str(value).strip())
        if not found:
            self.fail(f"{value!r} is not a size such as 10, or 12x8 for 12 wide and 8 high", param, ctx)
        return int(found[1]), int(found[2] or found[1])


def _seconds(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and value > 0):
        raise click.BadParameter(f"{value} is not a number of seconds above 0")
    return value


class _Language(click.Choice[str]):
    """A shipped language, which the shell can complete, or any tag that matches one."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return ml.match_language(value)
        except ValueError:
            self.fail(f"{value!r:.60} is not one of {', '.join(ml.LANGUAGES)}", param, ctx)


def _weights(ctx: click.Context, param: click.Parameter, path: Path | None) -> dict[str, float]:
    """Only the file's own entries: a default would override the cost of a plug-in with the same code."""
    if path is None:
        return {}
    with path.open("rb") as file:
        data = file.read(_LARGEST_WEIGHTS_FILE + 1)
    if len(data) > _LARGEST_WEIGHTS_FILE:
        raise ValueError(f"{path}: a weights file is limited to 1 MB")
    try:
        table = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(table, dict):
        raise ValueError(f'{path}: weights are one JSON object, such as {{"WC": 2}}')
    try:
        # Any rating checks the table. Better once, now, than for every puzzle of a batch.
        ml.rate(ml.Grid(["..", ".."]), weights=table, budget=0)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return table


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
frames_option = click.option(
    "--frames", "as_frames", is_flag=True, help="Tell the reason one sentence at a time, each with a board."
)
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV that is safe in a spreadsheet.")
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write to this file, which is replaced only once the work is done.",
)
language_option = click.option(
    "--language",
    "language",
    metavar="TAG",
    type=_Language(ml.LANGUAGES),
    default="en",
    show_default=True,
    help=f"The language of explanations: {', '.join(ml.LANGUAGES)}, or a tag such as en-US.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(0, _MOST_JOBS),
    default=0,
    metavar="N",
    help="Processes to use. The output is the same for any number.  [default: 0, one a core]",
)
time_limit_option = click.option(
    "--time-limit",
    type=float,
    callback=_seconds,
    metavar="SECONDS",
    help="The most time to spend on a puzzle. Results may then differ between runs.",
)
weights_option = click.option(
    "--weights",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_weights,
    help="A JSON object of weights that override the scale's.",
)


def budget_option(default: str | None = None) -> Callback:
    """`budget`. Given a `default` in words, it is None unless set, and the function's own default applies."""
    help = "The most work to do on a puzzle, spent alike on every machine."
    return click.option(
        "--budget",
        type=click.IntRange(min=0),
        default=None if default else ml.DEFAULT_BUDGET,
        show_default=True,
        metavar="UNITS",
        help=f"{help}  [default: {default}]" if default else help,
    )


def size_option(
    default: str | None = None, help: str = "Width x height, or one number for a square."
) -> Callback:
    """`size`: `(width, height)`, or None."""
    return click.option("--size", type=Size(), default=default, show_default=True, help=help)


def level_option(default: str | None = None, help: str = "The level of reasoning needed.") -> Callback:
    """`level`: one of the levels, or None."""
    levels = click.Choice(ml.LEVELS, case_sensitive=False)
    return click.option("--level", type=levels, default=default, show_default=True, help=help)


def seed_option(default: int | None = 0, help: str = "The same seed gives the same result.") -> Callback:
    """`seed`: a whole number, or None."""
    return click.option("--seed", type=click.IntRange(min=0), default=default, show_default=True, help=help)


def count_option(default: int | None = 1, help: str = "How many puzzles to make.") -> Callback:
    """`count`: a number from 1, or None."""
    return click.option("--count", type=click.IntRange(min=1), default=default, show_default=True, help=help)


def suffix_format(output: Path | None) -> str | None:
    """The format that a file's name asks for. One that no collection or table is written as is refused."""
    suffix = output.suffix.lower() if output else ""
    if suffix in FOREIGN_SUFFIXES:
        raise click.UsageError(f"This command cannot write {suffix}. Name the file .csv, .jsonl or .txt.")
    return _BY_SUFFIX.get(suffix)


def answer_options(command: Callback) -> Callback:
    """`as_json` and `output`, for a command that answers in words or in JSON."""

    @wraps(command)
    def choose(as_json: bool, output: Path | None, **others: Any) -> Any:
        suffix = output.suffix.lower() if output and not as_json else ""
        if suffix in (".csv", *FOREIGN_SUFFIXES):
            raise click.UsageError(f"This command writes text or JSON, not {suffix}. For a table, use rank.")
        return command(as_json=as_json or _BY_SUFFIX.get(suffix) == "json", output=output, **others)

    return json_option(output_option(choose))


def filter_options(command: Callback) -> Callback:
    """`levels` and `sizes`: those to keep, or empty for all."""
    command = click.option(
        "--size", "sizes", type=Size(), multiple=True, help="Keep puzzles of this size. May be repeated."
    )(command)
    return click.option(
        "--level",
        "levels",
        type=click.Choice(ml.LEVELS, case_sensitive=False),
        multiple=True,
        help="Keep puzzles at this level. May be repeated.",
    )(command)


def at_most_one(**flags: object) -> None:
    """Refuse options that exclude each other, as in ``at_most_one(json=as_json, csv=as_csv)``."""
    if len(given := [f"--{name.replace('_', '-')}" for name, value in flags.items() if value]) > 1:
        raise click.UsageError(f"{' and '.join(given)} cannot be used together.")


def format_options(command: Callback) -> Callback:
    """`format`, `legend` and `as_masyu`. The puzzle arguments below include these three."""
    readable = click.Choice(
        [name for name, info in ml.FORMATS.items() if info.readable], case_sensitive=False
    )
    names = ", ".join(readable.choices)
    command = click.option(
        "--as-masyu", is_flag=True, help="Read a puzzle as plain Masyu even if it is labelled as a variant."
    )(command)
    command = click.option(
        "--legend", metavar="TEXT", help="What a typed grid's symbols mean, such as 0=W,1=B,x=."
    )(command)
    return click.option(
        "--from", "format", type=readable, metavar="FORMAT", help=f"Read as this format: {names}."
    )(command)


def _reading_options(command: Callback) -> Callback:
    return format_options(spreadsheet_options(encoding_option(overlay_option(edition_option(command)))))


def puzzle_argument(command: Callback) -> Callback:
    """`entry`: the Entry that the PUZZLE argument names."""

    @wraps(command)
    def read(puzzle: str, format: str | None, legend: str | None, as_masyu: bool, **others: Any) -> Any:
        return command(entry=one_puzzle(puzzle, format, legend, as_masyu), **others)

    return click.argument("puzzle")(_reading_options(read))


def puzzles_argument(command: Callback, required: bool = True) -> Callback:
    """`puzzles`: the Puzzles that the arguments name. Bad entries make the exit status 1."""

    @wraps(command)
    def read(
        puzzles: tuple[str, ...], format: str | None, legend: str | None, as_masyu: bool, **others: Any
    ) -> None:
        entries = Puzzles(puzzles, format, legend, as_masyu)
        command(puzzles=entries, **others)
        entries.finish()

    return click.argument("puzzles", nargs=-1, required=required)(_reading_options(read))


def optional_puzzles_argument(command: Callback) -> Callback:
    """`puzzles`, whose `arguments` may be empty."""
    return puzzles_argument(command, required=False)


def rules_options(command: Callback) -> Callback:
    """`rules`: the RuleSet that --rules and --without describe."""

    @wraps(command)
    def choose(rules: tuple[str, ...], without: tuple[str, ...], **others: Any) -> Any:
        return command(rules=rule_set(rules, without), **others)

    with_without = click.option(
        "--without", multiple=True, metavar="CODES", help="Techniques to leave out, such as WI,NW."
    )(choose)
    return click.option(
        "--rules",
        multiple=True,
        metavar="NAMES",
        help="The techniques to use: standard, classic, codes, installed plug-ins, files of patterns or "
        "Python files, which are run, joined by commas.  [default: standard]",
    )(with_without)


def rule_set(values: Iterable[str], without: Iterable[str]) -> ml.RuleSet:
    if not (names := [name for value in values for name in _names_and_files(value)]):
        return rule_names.rule_set(["standard"], without, {})
    from importlib.metadata import entry_points

    installed = entry_points(group="masyu_logic.rules").names
    plug_ins: dict[str, Sequence[ml.Rule]] = {}
    for name in dict.fromkeys(names):
        if name not in installed and rule_names.is_built_in(name):
            continue
        if name not in installed and (os.path.exists(name) or re.search(r"[./\\]", name)):
            plug_ins[name] = _in_file(name, [rule for rules in plug_ins.values() for rule in rules])
        else:
            plug_ins[name] = list(ml.RuleSet().with_rules(name))
    return rule_names.rule_set(names, without, plug_ins)


def _names_and_files(value: str) -> list[str]:
    """A file's name may hold the spaces or the commas that otherwise part names."""
    parts = [value] if os.path.isfile(value) else [part.strip() for part in value.split(",")]
    return [name for part in parts for name in ([part] if os.path.isfile(part) else rule_names.split(part))]


def _in_file(path: str, loaded: list[ml.Rule]) -> Sequence[ml.Rule]:
    from .rule_files import rules_in

    rules = rules_in(path) if path.lower().endswith(".py") else ml.load_patterns(path)
    taken = {rule.code: rule for rule in loaded}
    for rule in rules:
        if taken.get(rule.code, rule) != rule:
            raise ValueError(f"{path}: the code {rule.code} is already that of {taken[rule.code].name}")
    also_read().append(path)
    return rules
