"""The project's Caddyfile under a real Caddy, on loopback, with a certificate from Caddy's own authority."""

import os
import shutil
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest

from support.stores import free_port

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
_ON_LOOPBACK = """{{
	admin off
	default_bind 127.0.0.1
	auto_https disable_redirects
	local_certs
	skip_install_trust
	https_port {port}
}}
import {caddyfile}
"""


class Proxy(NamedTuple):
    http: str
    url: str
    tls: ssl.SSLContext


@contextmanager
def behind_caddy(server, folder, port=None):
    if not shutil.which("caddy") and not os.environ.get("CI"):
        pytest.skip("Caddy is not installed")
    port, folder = port or free_port(), folder / "caddy"
    folder.mkdir()
    (folder / "Caddyfile").write_text(_ON_LOOPBACK.format(port=port, caddyfile=CADDYFILE))
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)) | {
        "PATH": os.environ["PATH"],
        "ROLLBOOK_DOMAIN": "localhost",
        "ROLLBOOK_UPSTREAM": f"127.0.0.1:{server.port}",
    }
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=env, stdout=output, stderr=output)
    try:
        yield _once_serving(process, folder, port)
    finally:
        process.kill()
        process.wait()


def _once_serving(process, folder, port):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, httpx.HTTPError):
            tls = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            httpx.get(f"https://localhost:{port}/healthz", verify=tls, trust_env=False).raise_for_status()
            return Proxy(f"https://localhost:{port}", f"wss://localhost:{port}/ws", tls)
        time.sleep(0.1)
    raise RuntimeError(f"Caddy did not start:\n{(folder / 'output').read_text()}")
