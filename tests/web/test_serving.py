import os
import random
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest

import masyu_logic as ml
from masyu_logic.service.fields import DEFAULT_SECONDS, LARGEST_BUDGET
from masyu_logic.service.replies import Reply
from masyu_logic.service.routes import ROUTES
from masyu_logic.web import Limits, workers
from masyu_logic.web.server import serve
from tests.game.puzzles import PUZZLE

from .odd_jobs import OddService
from .server import COMMAND, Server

GRID = PUZZLE.to_dict()
SLOW_WORKERS = Limits().workers // 4
# No machine finishes this search within the seconds that the tests allow it.
HARD = {"width": 30, "height": 30, "level": "expert", "needs": "NW", "budget": LARGEST_BUDGET}


def test_twenty_clients_at_once_get_right_answers(server):
    grids = [entry.grid for entry in ml.catalogue()[:5]]
    asks = [
        (route, grid.to_dict(), answer(grid).to_dict())
        for route, answer in (
            ("hint", ml.hint),
            ("solve", ml.solve),
            ("verify", ml.verify),
            ("rate", ml.rate),
        )
        for grid in grids
    ]

    together = threading.Barrier(20)

    def play(seed):
        together.wait(timeout=30)
        chosen = random.Random(seed).sample(asks, 8)
        return [server.post(route, grid=grid).json() == expected for route, grid, expected in chosen]

    with ThreadPoolExecutor(20) as clients:
        assert list(clients.map(play, range(20))) == [[True] * 8] * 20


def test_it_opens_a_browser_and_hard_requests_hold_up_neither_easy_ones_nor_ctrl_c():
    env = {**os.environ, "BROWSER": "echo opened %s"}
    with Server(flags=(), env=env) as server, ThreadPoolExecutor(SLOW_WORKERS + 1) as clients:
        hard = [
            clients.submit(server.post, "generate", **HARD, time_limit=30) for _ in range(SLOW_WORKERS + 1)
        ]
        server.wait_until(hard=len(hard))
        assert [server.post("hint", grid=GRID).json()["kind"] for _ in range(10)] == ["hint"] * 10
        assert not any(request.done() for request in hard)
        assert server.process.stdout.readline() == f"opened {server.url}\n"
        messages = server.interrupt()
        assert [request.result().status_code for request in hard] == [503] * len(hard)
    assert server.process.returncode == 0
    assert messages.splitlines()[1:] == ["Stopped."]


def test_a_search_ends_at_its_time_limit(server):
    response = server.post("generate", **HARD, time_limit=0.4)
    assert (response.status_code, response.json()["error"]) == (422, "budget_exceeded")
    assert 0.4 < response.elapsed.total_seconds() < DEFAULT_SECONDS


def test_a_busy_port_is_explained(server):
    command = [*COMMAND, "--no-browser", "--port", str(server.port)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert result.stderr.startswith(f"Error: port {server.port} is already in use")


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['starlette'] = None; from masyu_logic.cli import main; main(['play'])"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "masyu-logic[web]" in result.stderr


def test_workers_outlast_hangs_crashes_and_clients_that_leave(monkeypatch):
    async def run():
        pool = workers.Workers(OddService(), Limits(workers=3))

        def ask(body, hung_up=anyio.sleep_forever):
            return pool.answer(ROUTES["hint"], body, hung_up)

        with anyio.fail_after(60):
            assert b"worker_lost" in (await ask(b"crash")).body
            assert b"worker_lost" in (await ask(b"exit")).body
            await ask(b"hang later", lambda: anyio.sleep(0.2))
            assert await ask(b"later") == Reply(200, b"later")
            assert await ask(b"print") == Reply(200, b"print")
            first, second, _, third = [(await ask(job)).body for job in (b"pid", b"pid", b"swell", b"pid")]
            assert first == second != third or sys.platform != "linux"
            monkeypatch.setattr(workers, "GRACE_SECONDS", 0.1)
            assert b"time limit" in (await ask(b"hang")).body
        pool.stop()

    anyio.run(run)


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_pages_may_load_only_from_the_server(server, path):
    assert "default-src 'self'" in server.client.get(path).headers["Content-Security-Policy"]


def test_a_connection_that_never_finishes_its_headers_is_closed(monkeypatch):
    script = "from masyu_logic import cli; from masyu_logic.web import server; server.HEADER_SECONDS = 1"
    script += "; cli.main()"
    monkeypatch.setattr("tests.web.server.COMMAND", [sys.executable, "-c", script, "play"])
    start = b"GET /health HTTP/1.1\r\nHost: localhost\r\n"
    with Server() as server:
        for earlier in (0, 1):
            with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
                client.sendall((start + b"\r\n") * earlier)
                assert not earlier or client.recv(12) == b"HTTP/1.1 200"
                client.sendall(start)
                assert b"HTTP/1.1" not in client.makefile("rb").read()


def test_a_host_that_cannot_be_resolved_is_blamed_whatever_the_error_number(monkeypatch):
    def unknown(*_):
        raise socket.gaierror(8, "nodename nor servname provided, or not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(OSError, match="localhots is not an address of this computer"):
        serve(None, 0, print, host="localhots")
