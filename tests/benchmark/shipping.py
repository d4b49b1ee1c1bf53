"""The engine in a browser, and the service under load: ``python -m tests.benchmark.shipping --help``."""

import gzip
import http.client
import io
import json
import random
import shutil
import tarfile
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median

import click

import masyu_logic as ml
from masyu_logic.site.build import build_site
from masyu_logic.site.runtime import PYODIDE, fetch_runtime
from tests.site.hosting import Host
from tests.web.conftest import BROWSERS, FLAGS
from tests.web.server import Server

BARE_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
STARTS = {
    "bare Pyodide": 'await new Promise((done) => new Worker("worker.js", {type: "module"}).onmessage = done)',
    "first hint": 'await (await (await import("../site/masyu.js")).load()).hint({grid, lines_only: true})',
}
TIMED = "async (grid) => { const start = performance.now(); %s; return performance.now() - start; }"
# These never finish: each runs until its time limit.
ENDLESS = {"width": 30, "height": 30, "level": "expert", "needs": "NW", "budget": 10**8, "time_limit": 3}


@click.group()
def main():
    """Measure the static site and the service. Both talk only to servers of their own on loopback."""


@main.command()
@click.option("--rounds", default=7, help="Starts of each kind, taken in turn.")
def browser(rounds):
    """The site's size, and the time to a first hint as a multiple of a bare Pyodide start in Chromium."""
    from playwright.sync_api import sync_playwright

    grid = max((entry.grid for entry in ml.catalogue()), key=lambda grid: grid.width * grid.height)
    seconds = defaultdict(list)
    with tempfile.TemporaryDirectory() as name, Host(Path(name)) as host, sync_playwright() as playwright:
        host.wasm_type = "application/wasm"
        files = build_site(host.folder / "site", None, print)
        print(f"{sum(len(gzip.compress(data)) for data in files.values()) / 1e6:.1f} MB compressed")
        with tarfile.open(fileobj=io.BytesIO(fetch_runtime(print)[PYODIDE])) as package:
            package.extractall(host.folder / "bare", filter="data")
        (host.folder / "bare/worker.js").write_text(BARE_WORKER)
        path = next(filter(None, map(shutil.which, BROWSERS)))
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        for _ in range(rounds):
            for kind, start in STARTS.items():
                # Each page has a fresh profile, so nothing is cached.
                page = chromium.new_page()
                page.goto(host.url + "bare/")
                script = TIMED % start
                seconds[kind].append(page.evaluate(script, grid.to_dict()) / 1000)
                page.close()
    for kind, times in seconds.items():
        print(f"{kind}: median {median(times):.2f} s, from {min(times):.2f} to {max(times):.2f}")
    ratio = median(ours / bare for bare, ours in zip(*seconds.values(), strict=True))
    print(f"ratio, on {grid.width}x{grid.height}: {ratio:.2f}")


def megabytes(pid):
    """The resident memory of a process and of each of its children, on Linux."""
    with suppress(OSError, StopIteration):
        status = Path(f"/proc/{pid}/status").read_text().splitlines()
        own = next(int(line.split()[1]) / 1024 for line in status if line.startswith("VmRSS"))
        children = " ".join(file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children"))
        return [own, *(size for child in children.split() for size in megabytes(child))]
    return []


def questions(entries, routes):
    """Requests about each puzzle in four rotations, with the library's own answers."""
    grids = [entry.grid.rotated(turns) for entry in entries for turns in range(4)]
    return [
        (route, {"grid": grid.to_dict()}, getattr(ml, route)(grid).to_dict())
        for grid in grids
        for route in routes
    ]


def verdict_on(response, answer, expected):
    if response.status == 503 and response.getheader("Retry-After"):
        return "busy"
    if answer == expected:
        return "right"
    gave_up = answer.get("error") == "budget_exceeded" or answer.get("out_of_budget")
    return "out of time" if gave_up or answer.get("status") in ("stuck", "unknown") else "WRONG"


@main.command()
@click.option(
    "--clients", type=click.IntRange(1, 200), default=100, help="Clients, each on its own connection."
)
@click.option("--hard", default=20, help="How many of them send the hardest requests.")
@click.option("--seconds", type=click.IntRange(10, 600), default=120, help="How long they go on.")
@click.option("--max-wait", default=10, help="Passed to masyu serve.")
def load(clients, hard, seconds, max_wait):
    """Clients that never pause, against masyu serve. Every answer is compared with the library's."""
    catalogue = ml.catalogue()
    asks = {
        "easy": questions(catalogue[::10], ("hint", "verify")),
        "hard": questions(catalogue[-5:], ("solve", "rate")) + [("generate", ENDLESS, None)] * 20,
    }
    verdicts, waits, lock = defaultdict(Counter), defaultdict(list), threading.Lock()

    def client(number):
        kind, rng = "hard" if number < hard else "easy", random.Random(number)
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=180)
        while (start := time.monotonic()) < end:
            route, body, expected = rng.choice(asks[kind])
            connection.request(
                "POST", f"/api/{route}", json.dumps(body), {"Content-Type": "application/json"}
            )
            response = connection.getresponse()
            verdict = verdict_on(response, json.load(response), expected)
            with lock:
                verdicts[kind][verdict] += 1
                waits[kind].append(time.monotonic() - start)
            if verdict == "busy":
                time.sleep(int(response.getheader("Retry-After")))

    with (
        Server(command="serve", flags=["--max-wait", str(max_wait)]) as server,
        ThreadPoolExecutor(clients) as pool,
    ):
        end = time.monotonic() + seconds
        running = [pool.submit(client, number) for number in range(clients)]
        for tenth in range(1, 11):
            time.sleep(seconds / 10)
            own, *workers = megabytes(server.process.pid)
            print(
                f"{tenth * seconds / 10:4.0f} s: server {own:.1f} MB, workers {sum(workers):.1f} MB",
                flush=True,
            )
        for done in running:
            done.result()
        print("health afterwards:", server.client.get("/health").status_code)
        print("the server said:", server.interrupt().strip())
    for kind, times in sorted(waits.items()):
        slowest = sorted(times)[len(times) * 99 // 100]
        print(
            f"{kind}: {dict(verdicts[kind])}, median {median(times):.2f} s, 99th percentile {slowest:.2f} s"
        )
    if any(counts["WRONG"] for counts in verdicts.values()):
        raise click.ClickException("some answers were wrong")


if __name__ == "__main__":
    main()
