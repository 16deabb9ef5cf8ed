"""A server on this computer, in the place of the site that has MicroPython's images."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace


@contextmanager
def download_site(monkeypatch, files):
    """Yields the site: its `files`, the names `asked` for, and the byte to `cut_at`, if any."""
    site = SimpleNamespace(files=dict(files), asked=[], cut_at=None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.removeprefix("/")
            site.asked.append(name)
            if name not in site.files:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(site.files[name])))
            self.end_headers()
            self.wfile.write(site.files[name][: site.cut_at])

        def log_message(self, *details):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("ROLLBOX_DOWNLOADS", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
