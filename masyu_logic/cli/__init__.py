"""The ``masyu`` command. Its modules are not part of the Python interface."""

import click

import masyu_logic as ml

from . import (
    books,
    coaching,
    curating,
    diagnosing,
    making,
    packing,
    pictures,
    play,
    ranking,
    research,
    serving,
    site,
    solving,
)
from .errors import Commands

__all__ = ["main"]


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(ml.__version__, prog_name="masyu")
def main() -> None:
    """Explain, rate, make and convert Masyu puzzles.

    A puzzle is a file, - for standard input, a link or ID, or a catalogue number. Commands that take several
    also take a folder, or a range such as 1-8.

    \b
      masyu hint "https://puzz.link/p?masyu/6/5/k200090ai0"
      masyu solve 250
      masyu rank puzzles.csv --csv -o ranked.csv

    Exit status: 0 done, 1 a negative answer or some bad entries, 2 bad input or usage.
    """


for _module in (
    solving,
    coaching,
    ranking,
    curating,
    diagnosing,
    making,
    pictures,
    books,
    packing,
    play,
    serving,
    site,
    research,
):
    for _command in _module.COMMANDS:
        main.add_command(_command)
