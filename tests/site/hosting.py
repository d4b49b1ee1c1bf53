"""A static host on loopback, as plain as they come."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/my%20games/masyu/"


class Host:
    """Serves `folder` under a sub-path. Files in `held` wait for `release`, and those in `broken` fail."""

    # Many hosts do not know the right one.
    wasm_type = "application/octet-stream"

    def __init__(self, folder):
        self.folder, self.held, self.broken, self.asked = folder, set(), set(), []
        self.release = threading.Event()
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=host.folder)

            def do_GET(self):
                name = self.path.removeprefix(PREFIX)
                host.asked.append(name)
                if name in host.held:
                    host.release.wait(60)
                if name == self.path or name in host.broken:
                    return self.send_error(404)
                # Two builds can fall within the one second that dates tell apart.
                if name != "engine/pyodide.asm.wasm":
                    del self.headers["If-Modified-Since"]
                self.path = "/" + name
                return super().do_GET()

            def guess_type(self, path):
                return host.wasm_type if path.endswith(".wasm") else super().guess_type(path)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}{PREFIX}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.release.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
