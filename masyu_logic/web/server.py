"""Serving an application until told to stop."""

import asyncio
import errno
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from starlette.applications import Starlette

_SECONDS_TO_SEND = 2
_TICK_SECONDS = 0.05


def serve(
    app: Starlette,
    port: int,
    on_ready: Callable[[str], object],
    *,
    host: str = "127.0.0.1",
    drain: float = 0,
    root_path: str = "",
) -> None:
    """Serve until Ctrl-C or SIGTERM. Port 0 is any free one; `on_ready` is given the address.

    After SIGTERM no connection is accepted, and requests in progress have `drain` seconds to finish.
    """

    class Server(uvicorn.Server):
        seconds_left = 0.0

        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started and not self.should_exit:
                on_ready(address)

        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            if sig == signal.SIGTERM and drain and not self.should_exit:
                self.should_exit, self.seconds_left = True, drain
            else:
                self.seconds_left = 0
                super().handle_exit(sig, frame)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            self.config.timeout_graceful_shutdown = int(self.seconds_left) + 1 + _SECONDS_TO_SEND
            countdown = asyncio.create_task(self._stop_workers())
            await super().shutdown(sockets)
            countdown.cancel()

        async def _stop_workers(self) -> None:
            while self.seconds_left > 0:
                await asyncio.sleep(_TICK_SECONDS)
                self.seconds_left -= _TICK_SECONDS
            app.state.workers.stop()

    config = uvicorn.Config(app, log_level="error", ws="none", root_path=root_path)
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        bound, port = listener.getsockname()[:2]
        address = f"http://{in_url(bound)}:{port}/"
        Server(config).run([listener])


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL or (error.errno or 0) < 0:
            raise OSError(f"{host} is not an address of this computer: choose another with --host") from None
        cause = f"cannot be used ({os.strerror(error.errno or 0).lower()})"
        if error.errno == errno.EADDRINUSE:
            cause = "is already in use, perhaps by another masyu play"
        raise OSError(f"port {port} {cause}: choose another with --port") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
