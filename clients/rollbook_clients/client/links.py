"""Conversions between a server's websocket URL, its page's URL and a seat's link."""

import re
from ipaddress import ip_address
from urllib.parse import parse_qs, urlsplit

from rollbook_clients.client.errors import Disconnected

_SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


def socket_url(address: str) -> str:
    """From a websocket URL, a page's URL, a seat's link or a bare host and port. Drops any token."""
    address = address.strip().partition("#")[0]
    try:
        parts = urlsplit(address if "://" in address else f"ws://{address}")
        scheme = _SOCKET_SCHEMES[parts.scheme]
    except (KeyError, ValueError):
        raise Disconnected(f"{address} is not an address like ws://127.0.0.1:8765/ws") from None
    return f"{scheme}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/ws')}/ws"


def page_url(address: str) -> str:
    return "http" + socket_url(address).removeprefix("ws").removesuffix("/ws")


def seat_link(address: str, token: str) -> str:
    return f"{page_url(address)}/#token={token}"


def token_in(link: str) -> str | None:
    return parse_qs(link.strip().partition("#")[2]).get("token", [None])[0]


def is_local(address: str) -> bool:
    """Whether it is a loopback address, which works on this machine only."""
    host = (urlsplit(socket_url(address)).hostname or "").removesuffix(".")
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or re.fullmatch(r"127(\.\d+)+", host) is not None
