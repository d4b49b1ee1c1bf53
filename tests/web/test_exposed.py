"""The service inside another application, and open to other computers."""

import http.client
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import anyio
import httpx
import pytest
from click.testing import CliRunner
from fastapi import FastAPI

import masyu_logic as ml
from masyu_logic import worker
from masyu_logic.cli import main
from masyu_logic.web import Limits, create_app
from masyu_logic.web import app as application

from .server import Server
from .test_serving import GRID, HARD, PUZZLE

FRIEND = "https://app.example.org"
PLUGIN = """
import masyu_logic as ml

class Corner(ml.Rule):
    code, name, cost = "ZZ", "Corner", 1

    def deductions(self, grid):
        if grid.pearl((0, 0)) == "B":
            because = ml.Premises(pearls=[(0, 0)])
            yield self.deduce((0, 0), "Two ways.", lines=[((0, 0), (0, 1))], because=because)
"""


def send(app, method, url, **options):
    """One request, in this process and with no network. No lifespan runs, as when an app is mounted."""

    async def request():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://localhost"
        ) as client:
            return await client.request(method, url, **options)

    return anyio.run(request)


@pytest.fixture(scope="module")
def outer():
    app = FastAPI()
    app.mount("/v2/masyu", create_app(origins=[FRIEND + ":443/"], hosts=["api.example.org", "*.example.net"]))
    return app


def test_mounted_it_answers_and_describes_itself_under_its_path(outer):
    hint = send(outer, "POST", "http://api.example.org/v2/masyu/api/hint", json={"grid": GRID})
    assert hint.json() == ml.hint(PUZZLE).to_dict()
    assert send(outer, "GET", "/v2/masyu/openapi.json").json()["servers"] == [{"url": "/v2/masyu"}]
    assert send(outer, "GET", "/v2/masyu/api/hnt").json()["error"] == "not_found"
    for path in ("", "docs", "static/main.js", "health"):
        response = send(outer, "GET", f"/v2/masyu/{path}")
        assert response.status_code == 200
        assert '="/' not in response.text


@pytest.mark.parametrize(
    ("host", "route", "health"),
    [
        ("API.example.org:8000", 200, 200),
        ("eu.example.net", 200, 200),
        ("badexample.net", 400, 400),
        ("api.example.org.example.com", 400, 400),
        ("192.0.2.7:8642", 400, 200),
    ],
)
def test_only_the_named_hosts_are_answered(outer, host, route, health):
    found = [send(outer, "GET", f"/v2/masyu/{path}", headers={"Host": host}) for path in ("docs", "health")]
    assert [response.status_code for response in found] == [route, health]


def test_only_the_named_origins_may_read_answers_and_refusals(outer):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    cases = [(outer, "/v2/masyu", FRIEND, FRIEND), (outer, "/v2/masyu", FRIEND + ".example.com", None)]
    for app, prefix, origin, allowed in [*cases, (create_app(), "", FRIEND, None)]:
        for method, headers in (("OPTIONS", asking), ("POST", {})):
            response = send(app, method, f"{prefix}/api/hint", headers={"Origin": origin, **headers})
            assert response.headers.get("Access-Control-Allow-Origin") == allowed


def test_a_host_application_is_not_run_again_by_the_workers_and_can_end(tmp_path):
    script = tmp_path / "host.py"
    script.write_text(
        "from masyu_logic.web import create_app\n"
        "from tests.web.test_exposed import send\n"
        "print(send(create_app(), 'GET', '/health').status_code)\n"
    )
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, env=env, timeout=60)
    assert (done.stdout, done.stderr) == ("200\n", "")


def test_health_says_when_no_worker_can_start(monkeypatch):
    monkeypatch.setattr(worker, "_START", "raise SystemExit(1)")
    response = send(create_app(), "GET", "/health")
    assert (response.status_code, response.json()["error"]) == (503, "worker_lost")


def test_a_body_that_never_arrives_is_given_up(monkeypatch):
    async def trickle():
        yield b"{"
        await anyio.sleep(30)

    monkeypatch.setattr(application, "UPLOAD_SECONDS", 0.05)
    headers = {"Content-Type": "application/json"}
    assert send(create_app(), "POST", "/api/hint", content=trickle(), headers=headers).status_code == 408


def test_requests_can_name_the_plugins_that_the_owner_enabled_and_no_others(tmp_path, monkeypatch):
    (tmp_path / "corner_rule.py").write_text(PLUGIN)
    (tmp_path / "other_rule.py").write_text(f"open({str(tmp_path / 'loaded')!r}, 'w')")
    (tmp_path / "rules-1.dist-info").mkdir()
    (tmp_path / "rules-1.dist-info/METADATA").write_text("Name: rules\nVersion: 1\n")
    points = "[masyu_logic.rules]\ncorner = corner_rule:Corner\nother = other_rule:Other\n"
    (tmp_path / "rules-1.dist-info/entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(tmp_path)
    app = create_app(plugins=["corner"])

    def hint(**options):
        return send(
            app, "POST", "/api/hint", json={"grid": {"rows": ["B..", "...", "..B"]}, **options}
        ).json()

    assert hint(rules=["corner"])["technique"] == hint(rules=["ZZ"])["technique"] == "ZZ"
    assert hint()["technique"] == hint(rules=["standard", "corner"], without=["ZZ"])["technique"] != "ZZ"
    assert "unknown technique 'other'" in hint(rules=["other"])["text"]
    assert "ZZ" in {rule["code"] for rule in send(app, "GET", "/api/techniques").json()}
    assert not (tmp_path / "loaded").exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--allow-origin app.example.org", "an origin is a scheme and a host"),
        ("--allow-host https://api.example.org", "no scheme or port"),
        ("--plugin nowhere", "unknown technique 'nowhere'"),
        ("--workers 2", "from 3 to"),
        ("--max-time nan", "the time limit is a number of seconds"),
        ("--root-path masyu", "starts with a slash"),
    ],
)
def test_a_wrong_setting_is_explained(flags, cause):
    result = CliRunner().invoke(main, ["serve", "--port", "0", *flags.split()])
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.slow
def test_a_full_queue_is_refused_at_once_and_sigterm_lets_the_rest_finish():
    flags = ["--workers", "3", "--queue", "1", "--max-time", "9", "--drain", "9", "--root-path", "/masyu/"]
    with Server(command="serve", flags=flags) as server, ThreadPoolExecutor() as clients:
        assert server.client.get("/").status_code == 404
        assert server.client.get("/openapi.json").json()["servers"] == [{"url": "/masyu"}]
        assert (
            server.post("hint", grid=GRID, time_limit=10).json()["text"]
            == "time_limit: should be at most 9.0"
        )

        leaving = http.client.HTTPConnection("127.0.0.1", server.port)
        leaving.request("POST", "/api/generate", json.dumps(HARD), {"Content-Type": "application/json"})
        server.wait_until(hard=1)
        leaving.close()
        server.wait_until(hard=0)

        # Long enough for two more first tries, in workers that a busy computer is slow to start.
        running = clients.submit(server.post, "generate", **HARD, time_limit=8)
        server.wait_until(hard=1)
        waiting = clients.submit(server.post, "generate", **HARD)
        server.wait_until(hard=2)
        refused = server.post("generate", **HARD)
        assert (refused.status_code, refused.json()["error"]) == (503, "busy")
        assert int(refused.headers["Retry-After"]) > 0

        # To the whole group, as a service manager sends it.
        os.killpg(server.process.pid, signal.SIGTERM)
        assert running.result().json()["error"] == "budget_exceeded"
        assert waiting.result().json()["error"] in ("stopping", "budget_exceeded")
        with pytest.raises(httpx.TransportError):
            server.post("hint", grid=GRID)
        assert server.process.communicate(timeout=20)[1] == "Stopped.\n"
    assert server.process.returncode == 0


def test_limits_are_checked():
    with pytest.raises(ValueError, match="the queue limit is a whole number"):
        Limits(queue=1.5)
