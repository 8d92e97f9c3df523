"""A stand-in for cloudflared and tailscale, on loopback. It prints what they print, and opens no tunnel.

Run as `tunnel_program.py FOLDER NAME ARGS`. It writes its pid, arguments and environment to FOLDER/started,
is ready once FOLDER/connected exists, and fails as the real one does if FOLDER/broken does.
"""

import json
import os
import signal
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

folder, name, *arguments = Path(sys.argv[1]), *sys.argv[2:]
connected = folder / "connected"


class Status(BaseHTTPRequestHandler):
    def do_GET(self):
        ready = self.path == "/ready" and connected.exists()
        self.send_response(200 if ready else 503)
        self.end_headers()
        (folder / "asked").touch()

    def log_message(self, *_):
        pass


def cloudflared():
    def say(text):
        print(f"2026-01-01T00:00:00Z INF {text}", file=sys.stderr, flush=True)

    say("Terms of use: https://www.cloudflare.com/website-terms/")
    say("Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "broken").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    say("|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    say("|  https://four-odd-words-here.trycloudflare.com                                             |")
    host, port = arguments[arguments.index("--metrics") + 1].split(":")
    HTTPServer((host, int(port)), Status).serve_forever()


def tailscale():
    if not connected.exists():
        print("Funnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print("         https://login.tailscale.com/f/funnel?node=n1\n", flush=True)
    while not connected.exists():
        time.sleep(0.05)
    print(f"Available on the internet:\n\nhttps://laptop.tail1234.ts.net/\n|-- proxy {arguments[-1]}\n")
    print("Press Ctrl+C to exit.", flush=True)
    signal.pause()


signal.alarm(120)
(folder / "starting").write_text(
    json.dumps({"pid": os.getpid(), "arguments": arguments, "env": dict(os.environ)})
)
(folder / "starting").rename(folder / "started")
{"cloudflared": cloudflared, "tailscale": tailscale}[name]()
