"""Serving on loopback until interrupted."""

import errno
import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from .app import create_app

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_FINISH = 2


def serve(port: int, on_ready: Callable[[str], object]) -> None:
    """Serve until Ctrl-C. Port 0 is any free one; `on_ready` is given the address."""
    # Workers would otherwise run the main script again, and import any random.py in the current folder.
    sys.modules["__main__"].__file__ = None
    os.environ["PYTHONSAFEPATH"] = "1"
    # Ctrl-C can end a worker that is just starting, which asyncio would warn about.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    app = create_app()

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started and not self.should_exit:
                on_ready(address)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.workers.stop()
            await super().shutdown(sockets)

    config = uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=_SECONDS_TO_FINISH)
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = f"cannot be used ({os.strerror(error.errno or 0).lower()})"
        if error.errno == errno.EADDRINUSE:
            cause = "is already in use, perhaps by another masyu play"
        raise OSError(f"port {port} {cause}: choose another with --port") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
