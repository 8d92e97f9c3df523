"""`rollbook serve` as an operator meets it: flags, TLS, origins, logs, metrics, starting and stopping."""

import asyncio
import json
import logging
import os
import re
import ssl
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest
import typer
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect

from rollbook_clients.cli import serve
from rollbook_clients.cli.app import app
from rollbook_clients.client import Client, Refused
from rollbook_server.process import main
from rollbook_server.process.logs import Formatter
from rollbook_server.settings import CannotServe, Settings
from support.servers import HOST_KEY, RawSocket, ServerProcess, rollbook, running_server, scrape, until
from support.stores import free_port, single_redis

MANUAL = Path(__file__).parents[3] / "docs" / "operations.md"
SWITCHES = {"share": "--share", "alerts": "--no-alerts"}
FLAGS = {
    "tunnel": "tailscale",
    "ntfy-server": "http://127.0.0.1:1",
    "discord-server": "http://127.0.0.1:2",
    "host": "0.0.0.0",
    "port": "1234",
    "workers": "3",
    "data": "/games",
    "redis": "redis://store",
    "redis-wait": "5",
    "replicas": "1",
    "public-url": "https://games.example.org",
    "tls-cert": "cert.pem",
    "tls-key": "key.pem",
    "trusted-proxy": "10.0.0.0/8, ::1",
    "allow-origin": "https://a.example.org,https://B.example.org:443/",
    "frame-origin": "https://c.example.org",
    "commands-per-second": "7",
    "log-format": "json",
    "log-level": "DEBUG",
    "metrics-port": "9100",
    "metrics-host": "::",
}


def test_every_flag_is_in_the_manual_and_is_also_an_environment_variable(monkeypatch):
    alone, given = typer.Typer(add_completion=False), []
    alone.registered_commands = [each for each in app.registered_commands if each.callback is serve.serve]
    command = typer.main.get_command(alone)
    flags = {each.opts[0] for each in command.params}
    assert flags == {f"--{flag}" for flag in (*FLAGS, *SWITCHES)}
    assert flags == set(re.findall(r"^\| `(--[a-z-]+)", MANUAL.read_text(), re.MULTILINE))

    monkeypatch.setattr(main, "run", lambda settings, _: given.append(settings))
    words = [*(f"--{flag}={value}" for flag, value in FLAGS.items()), *SWITCHES.values()]
    command.main(words, standalone_mode=False)
    for flag, value in (FLAGS | {"share": "1", "alerts": "0"}).items():
        monkeypatch.setenv(f"ROLLBOOK_{flag.upper().replace('-', '_')}", value)
    command.main([], standalone_mode=False)
    assert given[0] == given[1] != Settings()
    assert given[1].origins == ("https://a.example.org", "https://b.example.org")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"replicas": 1}, "--replicas needs --redis"),
        ({"tls_key": Path("key.pem")}, "--tls-key needs --tls-cert"),
        ({"tls_cert": Path("absent.pem")}, "Cannot read absent.pem"),
        ({"tls_cert": Path(__file__)}, "in PEM"),
        ({"redis": "localhost"}, "A Redis URL starts with"),
        ({"host": "a" * 70}, "Cannot listen on"),
    ],
)
async def test_a_mistake_in_the_settings_is_named(settings, words):
    with pytest.raises(CannotServe, match=words):
        await running_server(**settings).__aenter__()


def test_a_mistake_in_a_list_is_named_without_a_traceback():
    refused = rollbook("serve", "--allow-origin", "example.org")
    assert refused.returncode == 1
    assert refused.stderr.endswith("https://games.example.org, not example.org\n")


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        (None, 101),
        ("http://127.0.0.1:{port}", 101),
        ("https://127.0.0.1:{port}", 101),
        ("https://games.example.org", 101),
        ("https://overlay.example.org", 101),
        ("http://overlay.example.org", 403),
        ("https://games.example.org.example.net", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
        ("http://[", 403),
    ],
)
async def test_only_our_own_pages_and_those_of_named_origins_may_connect(shared_redis, origin, status):
    settings = {"origins": ("https://overlay.example.org",), "public_url": "https://games.example.org/"}
    async with running_server(redis=shared_redis.url, **settings) as server:
        try:
            response = (
                await server.socket(origin=origin and origin.format(port=server.port))
            ).socket.response
        except InvalidStatus as refusal:
            response = refusal.response
    assert response.status_code == status


@pytest.mark.parametrize("workers", ["1", "2"])
async def test_it_serves_tls_itself(tmp_path, shared_redis, workers):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-out", cert, "-keyout", key], check=True, capture_output=True
    )
    flags = ["--tls-cert", cert, "--tls-key", key, "--workers", workers, "--redis", shared_redis.url]
    server, trusting = ServerProcess(tmp_path, *flags), ssl.create_default_context(cafile=cert)
    server.launch()
    try:
        await until(lambda: f"https://127.0.0.1:{server.port}/" in server.output, 120)
        assert status_of(f"https://127.0.0.1:{server.port}/healthz", context=trusting) == 200
        env = os.environ | {"ROLLBOOK_PORT": str(server.port), "ROLLBOOK_TLS_CERT": str(cert)}
        assert subprocess.call([sys.executable, "-m", "rollbook_server.health"], env=env) == 0
        async with connect(f"wss://127.0.0.1:{server.port}/ws", ssl=trusting) as socket:
            raw = RawSocket(socket)
            created = await raw.ask(
                {"type": "create", "key": HOST_KEY, "name": "T", "system": "higher-power"}
            )
            assert (await raw.ask({"type": "hello", "token": created["token"]}))["role"] == "gm"
        assert status_of(f"{server.http}/healthz") is None
    finally:
        server.__exit__()


def status_of(url, **options):
    try:
        with urllib.request.urlopen(url, timeout=30, **options) as response:
            return response.status
    except urllib.error.HTTPError as response:
        return response.code
    except OSError:
        return None


async def test_it_waits_for_redis_and_is_healthy_only_while_redis_answers(tmp_path):
    with single_redis() as redis:
        redis.nodes[0].kill()
        server = ServerProcess(tmp_path, "--redis", redis.url, "--redis-wait", "120")
        server.launch()
        try:
            await until(lambda: "Waiting up to 120 seconds for Redis" in server.output, 120)
            assert status_of(f"{server.http}/healthz") == 503
            redis.nodes[0].start()
            await until(lambda: status_of(f"{server.http}/healthz") == 200)
            await server.create()
            redis.nodes[0].kill()
            assert status_of(f"{server.http}/healthz") == 503

            server.stop()
            server.launch()
            await until(lambda: server.output.count("Waiting up to") == 2, 120)
            server.stop()
            assert server.process.returncode == 0
            assert "Traceback" not in server.output
        finally:
            server.__exit__()


async def test_it_gives_up_on_a_wrong_password_at_once_and_on_silence_in_time():
    with single_redis("hunter2") as redis, pytest.raises(CannotServe, match="password") as refusal:
        await running_server(redis=redis.url.replace("hunter2", "hunter3"), redis_wait_s=3600).__aenter__()
    assert "hunter" not in str(refusal.value)
    with pytest.raises(CannotServe, match="is unavailable"):
        await running_server(redis=redis.url, redis_wait_s=0).__aenter__()


async def test_a_stop_answers_the_command_in_flight_and_then_tells_clients_to_come_back(tmp_path):
    with single_redis() as redis, ServerProcess(tmp_path, "--redis", redis.url) as server:
        node, hello = redis.nodes[0], {"type": "hello", "token": await server.create()}
        async with connect(server.url) as busy, connect(server.url) as idle:
            for socket in (busy, idle):
                await RawSocket(socket).ask(hello)
            node.client.client_pause(60_000, all=False)
            await RawSocket(busy).send({"type": "command", "id": "1", "name": "say", "args": {"text": "Bye"}})
            await (await busy.ping())
            await (await busy.ping())  # by the second pong, the command has been begun
            server.process.terminate()
            await asyncio.wait_for(idle.wait_closed(), 30)
            assert status_of(f"{server.http}/healthz") is None
            node.client.client_unpause()
            assert [(await RawSocket(busy).receive())["type"] for _ in range(2)] == ["commit", "ack"]
            with pytest.raises(ConnectionClosed):
                await RawSocket(busy).receive()
            assert busy.close_code == idle.close_code == 1012
        assert server.process.wait(30) == 0


WITH_A_BUG = (
    "from rollbook_domain.table.talk import Say; Say.decide = lambda self, scene: {}[self.text]\n"
    "from rollbook_clients.cli import main; main()"
)


async def test_the_json_log_names_a_fault_and_holds_no_secret_or_game_text(tmp_path):
    with single_redis("hunter2") as redis:
        flags = ["--redis", redis.url, "--log-format", "json", "--log-level", "debug"]
        server = ServerProcess(tmp_path, *flags, env={"ROLLBOOK_HOST_KEY": ""})
        server.program = [sys.executable, "-c", WITH_A_BUG]
        with server:
            await until(lambda: "is ready" in server.output)
            key = (tmp_path / "host-key").read_text().strip()
            async with connect(server.url) as socket:
                create = {"type": "create", "key": key, "name": "Zq table", "system": "higher-power"}
                token = (await RawSocket(socket).ask(create))["token"]
                await RawSocket(socket).ask({"type": "hello", "token": token[:-1] + "Zq"})
            async with Client(server.url, token) as gm:
                with pytest.raises(Refused):
                    await gm.command("say", {"text": "Zq whisper"})
                redis.nodes[0].kill()
                rolling = asyncio.create_task(gm.command("roll", {"dice": "1d6 Zq label"}))
                await until(lambda: "is unavailable" in server.output)
                rolling.cancel()
            server.stop()
            output = server.output
    assert not [each for each in (key, token.rpartition(".")[2][:20], "hunter2", "Zq") if each in output]
    entries = [json.loads(line) for line in output.splitlines()]
    (fault,) = (each for each in entries if "trace" in each)
    assert (fault["level"], fault["table"], fault["command"]) == ("error", gm.table, "say")
    assert fault["trace"].startswith("KeyError")
    assert [each["address"] for each in entries if "wrong token" in each["message"]] == ["127.0.0.1"]


def test_the_plain_log_quotes_no_exception_either():
    secret = "Zq"
    try:
        try:
            int(secret)
        except ValueError as fault:
            raise KeyError(secret) from fault
    except KeyError:
        record = logging.LogRecord("asyncio", 40, "", 0, f"Lost\nfuture: {secret}", (), sys.exc_info())
    text = Formatter(as_json=False).format(record)
    assert "ERROR Lost\nKeyError" in text and "ValueError" in text
    assert secret not in text


async def test_metrics_count_what_happened_on_a_port_of_their_own(shared_redis):
    async with running_server(redis=shared_redis.url, metrics_port=(port := free_port())) as server:
        gm = await server.table()
        for _ in range(3):
            await gm.command("roll", {"dice": "1d6"})
        with pytest.raises(Refused):
            await gm.command("roll", {"dice": "1d0"})
        metrics = scrape(port)
        assert await asyncio.to_thread(status_of, f"{server.http}/metrics") == 404
    names = ("command_seconds_count", "errors_total", "connections", "tables", "workers")
    assert [sum(metrics[f"rollbook_{name}"]) for name in names] == [3, 1, 1, 1, 1]
    assert (Settings().metrics_port, Settings().metrics_host) == (None, "127.0.0.1")
