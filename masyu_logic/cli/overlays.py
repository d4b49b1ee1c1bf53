"""What a command shows of the pictures that it reads: their doubts and, with --overlay, the reading."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .inputs import ON_PICTURE
from .output import binary_output
from .terminal import inert, note

if TYPE_CHECKING:
    from masyu_logic.pictures import PictureReading


def _watch_pictures(context: click.Context, parameter: click.Parameter, path: Path | None) -> None:
    if path and path.suffix.lower() != ".png":
        raise click.BadParameter("an overlay is a PNG, so name a .png file")
    numbers = count(1)

    def show(reading: "PictureReading") -> None:
        if reading.warning:
            name = "standard input" if reading.source in (None, "<stdin>") else reading.source
            note(f"Warning: {inert(name)}: {reading.describe(context.params.get('language', 'en'))}")
        if path:
            number = next(numbers)
            with binary_output(path if number == 1 else path.with_stem(f"{path.stem}-{number}")) as file:
                file.write(reading.overlay())

    def say_if_unused() -> None:
        if path and next(numbers) == 1:
            note(f"No board was read from a picture, so {inert(path)} was not written.")

    context.meta[ON_PICTURE] = show
    context.call_on_close(say_if_unused)


overlay_option = click.option(
    "--overlay",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.png",
    expose_value=False,
    callback=_watch_pictures,
    help="Draw what was read from a picture over it. Later boards go to FILE-2.png and so on.",
)
