"""``masyu play``: the browser game and the hint service."""

import threading

import click

from .serving import DEFAULT_PORT, need_web_extra
from .terminal import note, say


@click.command(short_help="Play in a browser, and serve hints as JSON.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port on 127.0.0.1, or 0 for any free one. A browser keeps its saved game by port.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def play(port: int, no_browser: bool) -> None:
    """Play in a browser, and serve hints as JSON to programs on this computer. Ctrl-C stops it.

    \b
      masyu play
      masyu play --port 9000 --no-browser
    """
    need_web_extra("masyu play")
    import webbrowser

    from ..web import create_app
    from ..web.server import serve

    def announce(address: str) -> None:
        say(address)
        note(f"Play at the address above; {address}docs describes the service. Ctrl-C stops it.")
        if not no_browser:
            # Opening a text-mode browser blocks until it is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(create_app(), port, announce)
    note("Stopped.")


COMMANDS = (play,)
