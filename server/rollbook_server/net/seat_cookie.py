"""A spare copy of what the page keeps about its seats, in a cookie.

Safari erases all that a script has stored after a week without a visit, but not a cookie that a server has
set. The server only hands the text back: it never reads it, and no request is authorized by it.
"""

import re
from http import HTTPStatus

from websockets import Request

from rollbook_server import limits

PATH = "/seats"  # no other request carries the cookie
# Another site's page cannot send this header, since the server answers no CORS preflight.
_HEADER = "Rollbook-Seats"
_READ = "?"
_LIFETIME_S = 400 * 24 * 60 * 60  # the most that browsers allow
_TEXT = re.compile(rf"[A-Za-z0-9+/=]{{0,{limits.SEAT_COOKIE_BYTES}}}")


def _name(request: Request) -> str:
    """Cookies ignore ports, and one machine may run two servers."""
    port = re.search(r":([0-9]{1,5})$", "".join(request.headers.get_all("Host")))
    return f"rollbook-seats-{port[1]}" if port else "rollbook-seats"


def answer(request: Request) -> tuple[HTTPStatus, bytes, dict[str, str]]:
    """The header holds `?` to read the text, base64 to keep that, or nothing to forget it."""
    sent, headers, name = request.headers.get_all(_HEADER), {"Cache-Control": "no-store"}, _name(request)
    if sent == [_READ]:
        kept = re.search(rf"(?:^|; ){name}=({_TEXT.pattern})", "; ".join(request.headers.get_all("Cookie")))
        return HTTPStatus.OK, kept[1].encode() if kept else b"", headers
    if len(sent) != 1 or not _TEXT.fullmatch(sent[0]):
        why = f"Send a {_HEADER} header with {_READ}, or up to {limits.SEAT_COOKIE_BYTES} bytes of base64\n"
        return HTTPStatus.BAD_REQUEST, why.encode(), headers
    # Behind a proxy, only the page knows whether it came over TLS.
    secure = "; Secure" if request.path.endswith("?https") else ""
    lifetime_s = _LIFETIME_S if sent[0] else 0
    cookie = f"{name}={sent[0]}; Path={PATH}; Max-Age={lifetime_s}; HttpOnly; SameSite=Strict{secure}"
    return HTTPStatus.OK, b"", headers | {"Set-Cookie": cookie}
