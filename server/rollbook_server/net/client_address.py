"""A client's IP address, as seen through any trusted proxies."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from websockets.asyncio.server import ServerConnection

from rollbook_server.settings import Settings


def _address(text: str) -> IPv4Address | IPv6Address:
    """Parse an IP address, dropping the port that some proxies add."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def client_address(settings: Settings, socket: ServerConnection) -> str:
    """The nearest hop that is not a trusted proxy. Hops beyond it could be forged by the client."""
    if not socket.remote_address or socket.request is None:
        return "unknown"  # already disconnected
    address = _address(socket.remote_address[0])
    hops = ",".join(socket.request.headers.get_all("X-Forwarded-For")).split(",")
    with suppress(ValueError):
        while hops and any(address in proxies for proxies in settings.trusted_proxies):
            address = _address(hops.pop())
    # Group IPv6 addresses by /64, since one client can use any address in its own.
    return str(address if address.version == 4 else IPv6Network((int(address) >> 64 << 64, 64)))
