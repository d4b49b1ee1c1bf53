"""A real ``masyu play`` or ``masyu serve`` on loopback."""

import os
import signal
import subprocess
import sys
import time

import httpx

COMMAND = [sys.executable, "-m", "masyu_logic", "play"]


class Server:
    def __init__(self, port=0, flags=("--no-browser",), command="play", **options):
        self.process = subprocess.Popen(
            [*COMMAND[:-1], command, "--port", str(port), *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **options,
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.process.communicate()
        self.port = httpx.URL(self.url).port
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def post(self, route, **body):
        return self.client.post(f"/api/{route}", json=body)

    def wait_until(self, hard):
        """Until that many hard requests are running or waiting."""
        deadline = time.monotonic() + 60
        while self.client.get("/health").json().get("requests", {}).get("hard") != hard:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def interrupt(self):
        """Ctrl-C, which a terminal sends to the server and its workers alike. Returns standard error."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=20)[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.interrupt()
        self.client.close()
