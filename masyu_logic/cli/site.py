"""``masyu site``: the game and the JavaScript library, as static files."""

from pathlib import Path

import click

from .terminal import inert, note


@click.command(short_help="Write the game and a JavaScript library as static files.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--runtime",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A folder that holds the runtime's three archives, such as a copy of the cache. Nothing is fetched.",
)
def site(folder: Path, runtime: Path | None) -> None:
    """Write the game, with the engine running in the browser, as a folder for any static host.

    The folder is also a JavaScript library and an npm package. The first run fetches the Python runtime
    through npm and pip, and caches it. An earlier site in DIR is replaced, and other files there are kept.

    \b
      masyu site public/masyu
      python -m http.server --bind 127.0.0.1 --directory public
    """
    from ..site.build import build_site

    files = build_site(folder, runtime, lambda text: note(inert(text)))
    megabytes = sum(map(len, files.values())) / 1e6
    note(inert(f"Wrote {len(files)} files ({megabytes:.1f} MB) to {folder}. Serve it from any static host."))
    note(
        "Warning: the engine's runtime includes Lingeling, which is never run, but whose licence forbids "
        "commercial use: see licences/README.md there. For a commercial app, use masyu pack."
    )


COMMANDS = (site,)
