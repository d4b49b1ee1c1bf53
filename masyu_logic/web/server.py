"""Serving an application until told to stop."""

import asyncio
import errno
import os
import signal
import socket
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import Any

import uvicorn
from starlette.applications import Starlette

_SECONDS_TO_SEND = 2
_TICK_SECONDS = 0.05
HEADER_SECONDS = 30.0


class _IdleConnections:
    """Uvicorn waits for ever for a request's headers, so a client that never finishes them is timed here."""

    def __init__(self) -> None:
        self._since: dict[tuple[Any, Any], float] = {}

    def close_overdue(self, connections: Iterable[Any]) -> None:
        now = time.monotonic()
        waits = ((one, one.cycle) for one in connections if not one.cycle or one.cycle.response_complete)
        self._since = {wait: self._since.get(wait, now) for wait in waits}
        for (connection, _), since in self._since.items():
            if now - since > HEADER_SECONDS:
                connection.transport.close()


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
        idle = _IdleConnections()

        async def on_tick(self, counter: int) -> bool:
            self.idle.close_overdue(self.server_state.connections)
            return await super().on_tick(counter)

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
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Asked first, because create_server turns a resolver's error into an ordinary one.
        socket.getaddrinfo(host or None, port, family)
        listener = socket.create_server((host, port), family=family)
    except (socket.gaierror, UnicodeError):
        raise _not_ours(host) from None
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise _not_ours(host) from None
        cause = f"cannot be used ({os.strerror(error.errno or 0).lower()})"
        if error.errno == errno.EADDRINUSE:
            cause = "is already in use, perhaps by another masyu play"
        raise OSError(f"port {port} {cause}: choose another with --port") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _not_ours(host: str) -> OSError:
    return OSError(f"{host} is not an address of this computer: choose another with --host")
