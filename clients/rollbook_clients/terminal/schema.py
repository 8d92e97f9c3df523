"""Fetching the server's schema. The server may be of another version, or have games that we lack."""

import asyncio
import json
from base64 import b64encode
from collections.abc import Mapping
from http.client import HTTPException
from urllib.parse import unquote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from rollbook_clients.client import Disconnected
from rollbook_clients.client.links import is_local, page_url
from rollbook_clients.terminal.forms import Form, forms_in

TIMEOUT_S = 20
MAX_SCHEMA_BYTES = 32 * 1024 * 1024


async def fetch_forms(address: str, system: str) -> Mapping[str, Form]:
    """`address` is the server's websocket URL, its page's URL or a seat's link."""
    request = _request(address)
    try:
        return forms_in(json.loads(await asyncio.to_thread(_download, request, is_local(address))), system)
    except (OSError, HTTPException) as fault:
        raise Disconnected(f"Cannot read {request.full_url}: {getattr(fault, 'reason', fault)}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Disconnected(f"{request.full_url} is not Rollbook's schema") from None


def _request(address: str) -> Request:
    """Beside the websocket: the same host, TLS, path prefix and, for a reverse proxy, user and password."""
    page = urlsplit(page_url(address))
    credentials, _, host = page.netloc.rpartition("@")
    request = Request(f"{page.scheme}://{host}{page.path}/schema.json", headers={"User-Agent": "rollbook"})
    if credentials:
        encoded = b64encode(unquote(credentials).encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {encoded}")
    return request


def _download(request: Request, local: bool) -> bytes:
    proxies = ProxyHandler({}) if local else ProxyHandler()  # none for loopback, else the environment's
    with build_opener(proxies).open(request, timeout=TIMEOUT_S) as response:
        return bytes(response.read(MAX_SCHEMA_BYTES))
