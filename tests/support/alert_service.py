"""A stand-in for Discord's webhooks and for ntfy, on loopback."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Post(NamedTuple):
    path: str
    body: dict
    at: float


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, answer = service.answers.pop(0) if service.answers else (200, {})
        service.posts.append(Post(self.path, body, time.monotonic()))
        service.answering.wait(60)
        data = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", len(data))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class AlertService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.posts, self.answers, self.answering = [], [], threading.Event()
        self.answering.set()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {"alerts": True, "discord_server": self.url, "ntfy_server": self.url}
        self.flags = ("--alerts", "--discord-server", self.url, "--ntfy-server", self.url)

    @property
    def texts(self):
        return [each.body.get("message") or each.body["content"] for each in self.posts]


@contextmanager
def alert_service():
    with AlertService() as service:
        threading.Thread(target=service.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield service
        finally:
            service.answering.set()
            service.shutdown()
