"""Origin checks: which web pages may open a websocket."""

from contextlib import suppress
from urllib.parse import urlsplit

from websockets import Headers

from rollbook_server.settings import Settings

_USUAL_PORTS = {"http": ":80", "https": ":443"}


def origin_of(url: str) -> str | None:
    """The URL's origin, as a browser sends it: `https://Example.org:443/play` gives `https://example.org`."""
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme and parts.hostname and parts.port != 0 and "@" not in parts.netloc:
            return f"{parts.scheme}://{parts.netloc.removesuffix(_USUAL_PORTS.get(parts.scheme, ''))}"
    return None


def origin_allowed(settings: Settings, headers: Headers) -> bool:
    """A request with no Origin passes: it is not from a browser, so no other site's page can have made it."""
    sent = headers.get_all("Origin")
    if not sent or "*" in settings.origins:
        return True
    # Allow either scheme, since a proxy may terminate TLS.
    own = [f"{scheme}://{host}" for host in headers.get_all("Host") for scheme in _USUAL_PORTS]
    allowed = {origin_of(each) for each in (*own, *settings.origins, settings.public_url or "")} - {None}
    return all(origin_of(each) in allowed for each in sent)
