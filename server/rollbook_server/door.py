"""Who may knock: pages of which origins, from which address, and how often with a wrong token or key."""

import logging
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from websockets import Headers
from websockets.asyncio.server import ServerConnection

from rollbook_events.refusal import Refusal
from rollbook_server.pace import Pace
from rollbook_server.settings import Settings

_ADDRESSES_REMEMBERED = 10_000
_USUAL_PORTS = {"http": ":80", "https": ":443"}

log = logging.getLogger(__name__)


class TurnedAway(Refusal):
    """A `limit` after which the connection is closed."""


def origin_of(url: str) -> str | None:
    """As a browser writes it: `https://Example.org:443/play` is `https://example.org`."""
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme and parts.hostname and parts.port != 0 and "@" not in parts.netloc:
            return f"{parts.scheme}://{parts.netloc.removesuffix(_USUAL_PORTS.get(parts.scheme, ''))}"
    return None


def origin_allowed(settings: Settings, headers: Headers) -> bool:
    """Only browsers send an Origin, and only they can be made to connect by someone else's page."""
    sent = headers.get_all("Origin")
    if not sent or "*" in settings.origins:
        return True
    # Either scheme, since a proxy may have taken TLS off.
    own = [f"{scheme}://{host}" for host in headers.get_all("Host") for scheme in _USUAL_PORTS]
    allowed = {origin_of(each) for each in (*own, *settings.origins, settings.public_url or "")} - {None}
    return all(origin_of(each) in allowed for each in sent)


def _address(text: str) -> IPv4Address | IPv6Address:
    """Some proxies add the port."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def caller(settings: Settings, socket: ServerConnection) -> str:
    """The nearest hop that is not a trusted proxy. What lies beyond it, the caller may have made up."""
    if not socket.remote_address or socket.request is None:
        return "unknown"  # it has hung up already
    address = _address(socket.remote_address[0])
    hops = ",".join(socket.request.headers.get_all("X-Forwarded-For")).split(",")
    with suppress(ValueError):
        while hops and any(address in proxies for proxies in settings.trusted_proxies):
            address = _address(hops.pop())
    # One IPv6 household has a whole /64 to choose from.
    return str(address if address.version == 4 else IPv6Network((int(address) >> 64 << 64, 64)))


class WrongGuesses:
    """Counts the wrong tokens, or the wrong keys, of each address. A limit of 0 lifts it."""

    def __init__(self, per_minute: int, what: str) -> None:
        self._per_minute, self._what = per_minute, what
        self._by_address: dict[str, Pace] = {}

    def check(self, address: str) -> None:
        if address in self._by_address and self._by_address[address].spent():
            raise TurnedAway(
                "limit",
                f"Too many wrong {self._what}s from this address: the limit is {self._per_minute} a minute",
            )

    def count(self, address: str) -> None:
        """Past the limit, this refuses and counts no further, so that the address recovers."""
        self.check(address)
        pace = self._by_address.pop(address, None) or Pace(self._per_minute / 60, self._per_minute, "")
        self._by_address[address] = pace
        if len(self._by_address) > _ADDRESSES_REMEMBERED:
            del self._by_address[next(iter(self._by_address))]
        pace.take()
        log.info("A wrong %s was refused", self._what, extra={"address": address})
