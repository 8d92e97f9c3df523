"""`--share` against stand-ins for the tunnels' programs, and the Caddyfile under a real Caddy."""

import json
import os
import re
import shlex
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.asyncio.client import connect

from rollbook_clients.client import Client
from rollbook_server.process import tunnel
from rollbook_server.settings import CannotServe, Settings
from support.caddy import behind_caddy
from support.servers import RawSocket, ServerProcess, rollbook, until

PROGRAM = Path(__file__).parents[2] / "support" / "tunnel_program.py"
CLOUDFLARE, FUNNEL = "https://four-odd-words-here.trycloudflare.com", "https://laptop.tail1234.ts.net"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts stand-ins on a PATH that has nothing else, so that a real tunnel can never be opened."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(*names):
        for name in names:
            command = shlex.join([sys.executable, str(PROGRAM), str(tmp_path), name])
            (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            (folder / name).chmod(0o755)

    return install


@contextmanager
def launched(redis, folder, *flags):
    server = ServerProcess(folder / "data", "--redis", redis.url, *flags)
    server.launch()
    try:
        yield server
    finally:
        server.__exit__()


def started(folder):
    return json.loads((folder / "started").read_text())


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


async def address_counted(server, url, **options):
    """The address against which a wrong token is counted."""
    async with connect(url, proxy=None, **options) as socket:
        assert (await RawSocket(socket).ask({"type": "hello", "token": "wrong"}))["code"] == "unauthorized"
    return re.findall(r"wrong token.*?(\d+\.\d+\.\d+\.\d+)", server.output)[-1]


@pytest.mark.parametrize("workers", ["1", "2"])
async def test_the_link_is_printed_only_once_cloudflared_has_connected(
    shared_redis, tmp_path, install, workers
):
    install("cloudflared", "tailscale")
    with launched(shared_redis, tmp_path, "--share", "--workers", workers) as server:
        await until((tmp_path / "asked").exists, 90)
        assert "trycloudflare" not in server.output
        (tmp_path / "connected").touch()
        await until(lambda: "Rollbook is ready" in server.output, 90)
        assert f"Friends can reach it at {CLOUDFLARE}" in server.output
        assert "new each run" in server.output
        assert "testing only" in server.output
        assert f"Open {server.http}/" in server.output  # the host's own browser keeps its seats by address

        program = started(tmp_path)
        assert f"--url {server.http} --protocol http2" in " ".join(program["arguments"])
        assert not [name for name in program["env"] if name.startswith("ROLLBOOK_")]
        async with Client(server.url, await server.create()) as gm:
            assert await gm.query("addresses") == {"urls": [CLOUDFLARE]}
        forwarded = {"X-Forwarded-For": "198.51.100.1, 203.0.113.7", "Origin": CLOUDFLARE}
        assert await address_counted(server, server.url, additional_headers=forwarded) == "203.0.113.7"
        server.stop()
        assert "has stopped" not in server.output
    await until(lambda: has_ended(program["pid"]))


async def test_funnel_says_where_to_allow_it_and_does_not_outlive_kill_9(shared_redis, tmp_path, install):
    install("cloudflared", "tailscale")
    with launched(shared_redis, tmp_path, "--tunnel", "tailscale") as server:
        await until(
            lambda: "allow Funnel, at https://login.tailscale.com/f/funnel?node=n1" in server.output, 90
        )
        (tmp_path / "connected").touch()
        await until(lambda: f"Friends can reach it at {FUNNEL}:" in server.output)
        assert started(tmp_path)["arguments"] == ["funnel", server.http]
        assert "new each run" not in server.output
        server.kill()
    await until(lambda: has_ended(started(tmp_path)["pid"]))


async def test_play_goes_on_here_when_the_tunnel_stops(shared_redis, tmp_path, install):
    install("cloudflared")
    (tmp_path / "connected").touch()
    with launched(shared_redis, tmp_path, "--share") as server:
        await until(lambda: "Rollbook is ready" in server.output, 90)
        os.kill(started(tmp_path)["pid"], signal.SIGKILL)
        await until(lambda: "cloudflared has stopped" in server.output)
        assert await server.create()


@pytest.mark.parametrize(
    ("installed", "settings", "said"),
    [
        ((), {}, "(?s)brew install cloudflared.*tailscale.com/download"),
        (("tailscale",), {}, "add --tunnel tailscale"),
        (("cloudflared",), {"public_url": "https://games.example.org"}, "leave out --public-url"),
        (("cloudflared",), {"tls_cert": Path("chain.pem")}, "leave out --tls-cert"),
        (("cloudflared",), {"host": "192.0.2.1"}, "leave out --host"),
    ],
)
async def test_sharing_says_what_it_needs(tmp_path, install, installed, settings, said):
    install(*installed)
    with pytest.raises(CannotServe, match=said):
        async with tunnel.shared(Settings(tunnel="cloudflared", **settings), 8765):
            pass
    assert not (tmp_path / "started").exists()


def test_a_tunnel_that_fails_gives_its_own_words_and_no_link(shared_redis, tmp_path, install):
    install("cloudflared")
    (tmp_path / "broken").touch()
    ran = rollbook("serve", "--share", "--port", 0, "--data", tmp_path / "data", "--redis", shared_redis.url)
    assert ran.returncode == 1
    assert "no such host" in ran.stderr
    assert not ran.stdout


async def test_a_tunnel_that_never_connects_is_given_up(tmp_path, install, monkeypatch):
    install("cloudflared")
    impatient = tunnel._PROGRAMS["cloudflared"]._replace(patience_s=1)
    monkeypatch.setitem(tunnel._PROGRAMS, "cloudflared", impatient)
    with pytest.raises(CannotServe, match="did not connect"):
        async with tunnel.shared(Settings(tunnel="cloudflared"), 8765):
            pass


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127.0.0.0/8")
async def test_behind_caddy_a_client_counts_as_its_own_address_whatever_it_claims(shared_redis, tmp_path):
    with (
        ServerProcess(tmp_path, "--redis", shared_redis.url, "--trusted-proxy", "127.0.0.1") as server,
        behind_caddy(server, tmp_path) as proxy,
    ):
        claims = {"X-Forwarded-For": "203.0.113.7", "Origin": proxy.http}
        options = {"ssl": proxy.tls, "local_addr": ("127.0.0.9", 0), "additional_headers": claims}
        assert await address_counted(server, proxy.url, **options) == "127.0.0.9"
