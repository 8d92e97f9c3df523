"""The terminal takes its forms from the server that it talks to, by the same route as its websocket."""

import asyncio
import json
import socket
import subprocess
import urllib.request
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import pytest

from support.servers import HOST_KEY, ROLLBOOK, ServerProcess, rollbook, until


@asynccontextmanager
async def reverse_proxy(server):
    """Serves `server` under /games, but answers for the schema itself. Keeps the requests' heads."""
    schema = await asyncio.to_thread(lambda: json.load(urllib.request.urlopen(f"{server.http}/schema.json")))
    proxy = SimpleNamespace(schema=schema, status="200 OK", requests=[], writers=[])

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        proxy.requests.append(head.decode())
        proxy.writers.append(writer)
        if head.startswith(b"GET /games/ws "):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
            to_server.write(head.replace(b"/games", b"", 1))
            await asyncio.gather(copy(reader, to_server), copy(from_server, writer))
        else:
            status = proxy.status if head.startswith(b"GET /games/schema.json ") else "404 Not Found"
            writer.write(f"HTTP/1.0 {status}\r\n\r\n{json.dumps(proxy.schema)}".encode())
            writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listening:
        proxy.host = f"127.0.0.1:{listening.sockets[0].getsockname()[1]}"
        proxy.link = f"http://{proxy.host}/games/#token={await server.create(demo=True)}"
        yield proxy


@pytest.fixture
async def proxy(server):
    async with reverse_proxy(server) as running:
        yield running


async def play(link, lines, env=None):
    return await asyncio.to_thread(rollbook, "play", "--url", link, "--backlog", "0", stdin=lines, env=env)


def add_juggling(schema):
    schema["$defs"]["JuggleArgs"] = {"properties": {"balls": {"type": "integer"}}, "required": ["balls"]}
    call = {"name": "juggle", "args": {"$ref": "#/$defs/JuggleArgs"}, "roles": ["gm"]}
    schema["x-rollbook"]["commands"].append(call)


async def test_it_offers_exactly_what_the_server_under_a_path_prefix_lists(proxy):
    index = proxy.schema["x-rollbook"]
    index["commands"] = [each for each in index["commands"] if each["name"] not in ("heal", "attack")]
    add_juggling(proxy.schema)
    run = await play(proxy.link, "/help juggle\n/heal Vera 1\n/attack Thug 1\n/damage Vera 1\n")
    assert run.returncode == 0
    assert "/juggle BALLS" in run.stdout
    assert "takes 1 damage" in run.stdout
    assert "There is no command /heal" in run.stderr
    assert "This game has no attack command" in run.stderr


async def test_it_learns_new_commands_when_it_reconnects(proxy):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    playing = await asyncio.create_subprocess_exec(*ROLLBOOK, "play", "--url", proxy.link, **pipes)
    playing.stdin.write(b"/help juggle\n")
    assert b"There is no command /juggle" in await playing.stderr.readline()
    add_juggling(proxy.schema)
    proxy.writers[0].close()
    await playing.stderr.readuntil(b"Connected again")
    printed, _ = await playing.communicate(b"/help juggle\n")
    assert b"/juggle BALLS" in printed


async def test_a_reverse_proxys_password_goes_with_both_requests(proxy):
    assert (await play(proxy.link.replace("//", "//ann:secret@"), "")).returncode == 0
    assert ["Basic YW5uOnNlY3JldA==" in head for head in proxy.requests] == [True, True]


@pytest.mark.parametrize(
    ("status", "schema", "complaint"),
    [("404 Not Found", {}, "/games/schema.json: Not Found"), ("200 OK", [], "is not Rollbook's schema")],
)
async def test_a_missing_or_foreign_schema_is_one_message(proxy, status, schema, complaint):
    proxy.status, proxy.schema = status, schema
    run = await play(proxy.link, "hello\n")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert complaint in run.stderr


async def test_loopback_traffic_ignores_the_environments_proxy(server):
    with socket.socket() as refusing:  # bound but not listening
        refusing.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        env = {"http_proxy": url, "https_proxy": url, "no_proxy": "", "NO_PROXY": ""}
        run = await play(f"{server.http}/#token={await server.create()}", "/clock.advance 5\n", env)
    assert (run.returncode, run.stderr) == (0, "")


async def test_it_plays_over_tls(tmp_path, shared_redis):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    server = ServerProcess(tmp_path, "--tls-cert", cert, "--tls-key", key, "--redis", shared_redis.url)
    server.launch()
    try:
        await until(lambda: f"https://127.0.0.1:{server.port}/" in server.output, 120)
        url, trusting = f"wss://127.0.0.1:{server.port}/ws", {"SSL_CERT_FILE": str(cert)}
        link = rollbook("tables", "new", "T", "--url", url, "--key", HOST_KEY, env=trusting).stdout
        run = await play(link, "/clock.advance 5\n", trusting)
    finally:
        server.__exit__()
    assert (run.returncode, run.stderr, run.stdout[:2]) == (0, "", "#2")
