"""Plain HTTP on the websocket's port: the page, its cookie, the schema and the health check."""

import asyncio
import gzip
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

import orjson
from websockets import Headers, Request, Response

from rollbook_server.handlers.services import Services
from rollbook_server.net import seat_cookie
from rollbook_server.net.origins import origin_allowed
from rollbook_server.schema import served_schema
from rollbook_server.store import StoreUnavailable

PAGE_FOLDER = Path(__file__).parents[1] / "page"
HEALTH_TIMEOUT_S = 2.0
_EXTENSION = "/owlbear/"
_SEAT_QUERY = re.compile(r"seat=[a-z0-9]{1,32}\.[a-z0-9]{1,32}")
# Not `mimetypes`, which reads the machine's own table: Windows can call a script text/plain.
_KINDS = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}


class Document(NamedTuple):
    kind: str
    body: bytes
    gzipped: bytes
    tag: str

    @classmethod
    def of(cls, kind: str, body: bytes) -> "Document":
        return cls(kind, body, gzip.compress(body), f'W/"{sha256(body).hexdigest()[:20]}"')


@cache
def _schema() -> Document:
    return Document.of("application/json", orjson.dumps(served_schema()))


@lru_cache(maxsize=64)
def _read(file: Path, modified_ns: int) -> Document:
    return Document.of(_KINDS.get(file.suffix, "application/octet-stream"), file.read_bytes())


@cache
def _files_in(folder: Path) -> dict[str, Path]:
    return {f"/{file.relative_to(folder).as_posix()}": file for file in folder.rglob("*.*")}


def _document(path: str) -> Document | None:
    """Look the path up among the known files. It is never joined to a folder, so it cannot escape."""
    if path == "/schema.json":
        return _schema()
    file = _files_in(PAGE_FOLDER).get(path + "index.html" if path.endswith("/") else path)
    try:
        return _read(file, file.stat().st_mtime_ns) if file else None
    except FileNotFoundError:  # The page is being built again.
        return None


def _manifest_of_seat(manifest: Document, query: str) -> Document:
    """Each seat installs as an app of its own, which starts at that seat's address."""
    address = f"/?{query}"
    return Document.of(
        manifest.kind, orjson.dumps(orjson.loads(manifest.body) | {"id": address, "start_url": address})
    )


def _policy(request: Request, framed_by: Sequence[str]) -> str:
    # Older Safari does not count a websocket to the same host as 'self'.
    host = next(iter(request.headers.get_all("Host")), "")
    sockets = f" ws://{host} wss://{host}" if host and all(c.isalnum() or c in ".-:" for c in host) else ""
    return (
        f"default-src 'self'; connect-src 'self'{sockets}; img-src 'self' data: blob:; object-src 'none'; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors {' '.join(framed_by) or repr('none')}"
    )


def reply(status: HTTPStatus, body: bytes, headers: dict[str, str] | None = None) -> Response:
    always = {
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "Connection": "close",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(always | (headers or {})), body)


def no_store() -> Response:
    return reply(HTTPStatus.SERVICE_UNAVAILABLE, b"The store is not answering\n")


async def respond(services: Services, request: Request) -> Response | None:
    """None lets the websocket handshake go on."""
    path, _, query = request.path.partition("?")
    if path == "/ws":
        if origin_allowed(services.settings, request.headers):
            return None
        return reply(HTTPStatus.FORBIDDEN, b"Pages of this origin may not connect: see --allow-origin\n")
    if path == "/healthz":
        try:
            await asyncio.wait_for(services.store.ping(), HEALTH_TIMEOUT_S)
        except (StoreUnavailable, TimeoutError):
            return no_store()
        return reply(HTTPStatus.OK, b"ok\n")
    if path == seat_cookie.PATH:
        return reply(*seat_cookie.answer(request))
    document = _document(path)
    if document is None:
        return reply(HTTPStatus.NOT_FOUND, b"There is no such page\n")
    if path == "/manifest.json" and _SEAT_QUERY.fullmatch(query):
        document = _manifest_of_seat(document, query)
    extension = path.startswith(_EXTENSION)
    headers = {
        "Content-Type": document.kind,
        "Content-Security-Policy": _policy(request, services.settings.frame_origins if extension else ()),
        "ETag": document.tag,
        "Vary": "Accept-Encoding",
    }
    if extension or path == "/schema.json":
        headers["Access-Control-Allow-Origin"] = "*"
    if document.tag in request.headers.get_all("If-None-Match"):
        return reply(HTTPStatus.NOT_MODIFIED, b"", headers)
    if any("gzip" in each for each in request.headers.get_all("Accept-Encoding")):
        return reply(HTTPStatus.OK, document.gzipped, headers | {"Content-Encoding": "gzip"})
    return reply(HTTPStatus.OK, document.body, headers)
