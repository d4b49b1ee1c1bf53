"""``masyu serve``: the hint service, for other computers too."""

from importlib.util import find_spec

import click

import masyu_logic as ml

from ..web import Limits, create_app
from .terminal import note, say

# Browsers keep saved games by port, so the default must never change.
DEFAULT_PORT = 8642
_USUAL = Limits()


def need_web_extra(command: str) -> None:
    if not all(map(find_spec, ("anyio", "starlette", "uvicorn"))):
        raise ml.MissingExtra.of("web", command)


@click.command(short_help="Serve hints as JSON to other computers.", context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", help="0 is any free port."
)
@click.option(
    "--allow-host",
    "hosts",
    multiple=True,
    metavar="NAME",
    help="A name that clients reach it by, such as api.example.org or `*.example.org`. Repeat for several.",
)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="ORIGIN",
    help="A web site whose pages may call it, such as https://app.example.org. Repeat for several.",
)
@click.option(
    "--root-path", default="", metavar="PATH", help="The prefix that a proxy strips, such as /masyu."
)
@click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="NAME",
    help="An installed plug-in rule that requests may name. Repeat for several.",
)
@click.option("--game", is_flag=True, help="Serve the game's page too.")
@click.option("--workers", default=_USUAL.workers, metavar="N", help="The most worker processes; 3 or more.")
@click.option(
    "--queue",
    default=_USUAL.queue,
    metavar="N",
    help="The most requests that may wait for each kind of worker.",
)
@click.option("--max-wait", default=_USUAL.wait, metavar="SECONDS", help="The longest wait for a worker.")
@click.option(
    "--max-time",
    default=_USUAL.time,
    metavar="SECONDS",
    help="The largest time_limit that a request may ask.",
)
@click.option("--max-body", default=_USUAL.body, metavar="BYTES", help="The largest request.")
@click.option(
    "--drain",
    type=click.FloatRange(0, 3600),
    default=25.0,
    metavar="SECONDS",
    help="How long the requests in progress have to finish after SIGTERM.",
)
def serve(
    host: str,
    port: int,
    hosts: tuple[str, ...],
    origins: tuple[str, ...],
    root_path: str,
    plugins: tuple[str, ...],
    game: bool,
    workers: int,
    queue: int,
    max_wait: float,
    max_time: float,
    max_body: int,
    drain: float,
) -> None:
    """Serve hints as JSON. By default it answers only this computer, and no other web site's pages.

    It prints its address once it is ready. SIGTERM lets the requests in progress finish; Ctrl-C does not.

    \b
      masyu serve
      masyu serve --host 0.0.0.0 --allow-host api.example.org --allow-origin https://app.example.org
    """
    need_web_extra("masyu serve")
    from ..web import server

    if root_path and not root_path.startswith("/"):
        raise ValueError(f"--root-path starts with a slash, as in /masyu, not {root_path!r}")
    everywhere = host in ("", "0.0.0.0", "::")
    limits = Limits(workers=workers, queue=queue, wait=max_wait, time=max_time, body=max_body)
    names = hosts if everywhere else (*hosts, server.in_url(host))
    app = create_app(origins=origins, hosts=names, plugins=plugins, limits=limits, game=game)

    def announce(address: str) -> None:
        say(address)
        if everywhere and not hosts:
            note("Other computers will be refused until --allow-host gives the name that they use.")

    server.serve(app, port, announce, host=host, drain=drain, root_path=root_path.rstrip("/"))
    note("Stopped.")


COMMANDS = (serve,)
