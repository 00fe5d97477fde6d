"""A loopback stand-in for HathiTrust's site, which can be told to misbehave."""

import gzip
import json
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.files import text

LISTING = "hathi_file_list.json"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, name = self.server, self.path.rpartition("/")[2]
        site.requests.append((name, self.headers))
        body = json.dumps(site.entries).encode() if name == LISTING else site.files.get(name)
        if site.faults[name]:
            site.faults[name].pop(0)(self, body)
        elif body is None:
            self.answer(404)
        else:
            self.serve(body)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.path, body.decode()))
        self.answer(200)

    def serve(self, body, most=None):
        if start := int(self.headers.get("Range", "bytes=0-")[6:-1]):
            span = f"bytes {start}-{len(body) - 1}/{len(body)}"
            self.answer(206, body[start:], {"Content-Range": span}, most)
        else:
            self.answer(200, body, most=most)

    def trickle(self, headers):
        """Send a space at a time, for as long as the client listens."""
        self.send_response(200)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.drip(b"")

    def drip(self, start=b"HTTP/1.1 200 OK\r\nSlow:"):
        with suppress(OSError):
            self.wfile.write(start)
            while not self.server.has_stopped.wait(0.01):
                self.wfile.write(b" ")

    def answer(self, status, body=b"", headers=None, most=None):
        """Send a response, breaking off after `most` bytes of it."""
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:most])

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, *arguments):
        self.has_stopped = threading.Event()
        super().__init__(*arguments)

    def server_close(self):
        self.has_stopped.set()
        super().server_close()


class Site(Server):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.listing = f"{self.url}/files/{LISTING}"
        self.entries, self.files, self.requests, self.posts = [], {}, [], []
        self.faults = defaultdict(list)  # By file name: a function(handler, body) for each request.
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def publish(self, name, lines):
        self.files[name] = gzip.compress(text(lines))
        stamp = "2026-03-01 11:17:38 -0400"
        self.entries.append(
            {
                "filename": name,
                "full": "full" in name,
                "size": len(self.files[name]),
                "created": stamp,
                "modified": stamp,
                "url": f"{self.url}/files/{name}",
            }
        )

    def fetched(self):
        return [name for name, _ in self.requests if name != LISTING]

    def handle_error(self, *_):
        pass  # Clients hang up on purpose.
