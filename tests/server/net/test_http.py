"""Plain HTTP on the websocket's port."""

import asyncio
import mimetypes
import socket
import ssl
import subprocess
import time
from http import HTTPStatus
from pathlib import Path

import pytest

from rollbook_server import limits
from rollbook_server.net import http, sockets
from rollbook_server.settings import Settings


def fetch(port, request, *, pause_s=0.0, tls=None):
    """The head and the body, through a small window. The reader can pause after the first byte."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    link.connect(("127.0.0.1", port))
    with tls.wrap_socket(link, server_hostname="127.0.0.1") if tls else link as link:
        link.sendall(f"{request} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        answer = link.recv(1)
        time.sleep(pause_s)
        answer += b"".join(iter(lambda: link.recv(65536), b""))
    head, _, body = answer.partition(b"\r\n\r\n")
    return head.decode(), body


async def serve_bytes(listener, body, settings):
    async def respond(_):
        return http.reply(HTTPStatus.OK, body)

    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    [server] = await sockets.accept(settings, [listener], respond, None)
    return server


@pytest.mark.parametrize("secure", [False, True])
async def test_a_slow_reader_gets_the_whole_reply(monkeypatch, tmp_path, secure):
    monkeypatch.setattr(sockets, "CLOSE_TIMEOUT_S", 0.01)
    settings, tls, body = Settings(), None, b"x" * 30_000
    if secure:
        cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([*make.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
        settings, tls = Settings(tls_cert=cert, tls_key=key), ssl.create_default_context(cafile=cert)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with await serve_bytes(listener, body, settings):
            _, got = await asyncio.to_thread(fetch, listener.getsockname()[1], "GET /", pause_s=0.3, tls=tls)
    assert len(got) == len(body)


@pytest.mark.parametrize("request_sent", [b"", b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"])
async def test_a_client_that_never_asks_or_never_reads_is_dropped(monkeypatch, request_sent):
    monkeypatch.setattr(sockets, "CLOSE_TIMEOUT_S", 0.01)
    monkeypatch.setattr(limits, "REQUEST_S", 3600 if request_sent else 0.1)
    monkeypatch.setattr(limits, "SLOWEST_BYTES_PER_SECOND", 10**7)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with await serve_bytes(listener, b"x" * 10**6, Settings()) as server:
            with socket.create_connection(listener.getsockname()) as link:
                link.sendall(request_sent)
                while not server.handler_tasks:
                    await asyncio.sleep(0)
                _, pending = await asyncio.wait(server.handler_tasks, timeout=30)
                assert not pending


@pytest.mark.parametrize("path", ["/schema.json", "/healthz", "/absent"])
async def test_head_gives_the_headers_of_get_and_no_body(server, path):
    head, body = await asyncio.to_thread(fetch, server.port, f"GET {path}")
    assert body
    assert await asyncio.to_thread(fetch, server.port, f"HEAD {path}") == (head, b"")


@pytest.fixture
def script(monkeypatch, tmp_path):
    monkeypatch.setattr(http, "PAGE_FOLDER", tmp_path)
    (tmp_path / "app.js").write_text("play()")
    return tmp_path / "app.js"


async def test_the_pages_folder_is_searched_once(server, script, monkeypatch):
    searches, search = [], Path.rglob
    monkeypatch.setattr(Path, "rglob", lambda *given: searches.append(given[0]) or search(*given))
    assert (await asyncio.to_thread(fetch, server.port, "GET /app.js"))[1] == b"play()"
    script.unlink()
    for path in ("/app.js", "/absent"):
        assert " 404 " in (await asyncio.to_thread(fetch, server.port, f"GET {path}"))[0]
    assert searches == [script.parent]


async def test_a_script_is_a_script_whatever_the_machine_calls_it(server, script, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    head, _ = await asyncio.to_thread(fetch, server.port, "GET /app.js")
    assert "Content-Type: text/javascript; charset=utf-8" in head


async def test_every_file_of_the_built_page_has_a_known_type(server):
    paths = [file.relative_to(http.PAGE_FOLDER).as_posix() for file in http.PAGE_FOLDER.rglob("*.*")]
    heads = {path: (await asyncio.to_thread(fetch, server.port, f"HEAD /{path}"))[0] for path in paths}
    assert "app.js" in heads
    assert [path for path, head in heads.items() if "octet-stream" in head or " 200 " not in head] == []
