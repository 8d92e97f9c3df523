"""Reads a Redis URL. No error quotes any part of it, since a mistyped password can land in any part."""

import re
import ssl
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from attrs import field, frozen

Kind = Literal["single", "sentinel", "cluster"]

_KINDS: dict[str, Kind] = {
    "unix": "single",
    "redis": "single",
    "rediss": "single",
    "redis+sentinel": "sentinel",
    "rediss+sentinel": "sentinel",
    "redis+cluster": "cluster",
    "rediss+cluster": "cluster",
}
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_TLS_OPTIONS = (*_TLS_FILES, "ssl_check_hostname")
_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SENTINEL_OPTIONS = ("sentinel_username", "sentinel_password")
_HOST = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|((?:[\w-]{1,63}\.)*[\w-]{1,63}\.?))(?::(\d{1,5}))?", re.ASCII)
_ESCAPE = "In a password, write / as %2F, ? as %3F, # as %23 and & as %26."


class Address(NamedTuple):
    """A host and port, or with port 0 the path of a unix socket."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host


@frozen
class Login:
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    db: int = 0
    tls: dict[str, str | bool] | None = None


@frozen
class StoreUrl:
    kind: Kind
    addresses: tuple[Address, ...]
    login: Login
    service: str
    sentinel_login: Login


def parse_url(url: str) -> StoreUrl:
    scheme, separator, rest = url.strip().partition("://")
    scheme = scheme.lower()
    if not separator or scheme not in _KINDS:
        raise ValueError(f"A Redis URL starts with one of {', '.join(f'{name}://' for name in _KINDS)}.")
    kind = _KINDS[scheme]
    # urlsplit would take a list of IPv6 hosts for one bad host, so it gets only what follows them.
    authority = re.split(r"[/?#]", rest, maxsplit=1)[0]
    tail = urlsplit(f"//host{rest.removeprefix(authority)}")
    if "#" in rest or (scheme != "unix" and "@" in tail.path + tail.query.partition("=")[0]):
        raise ValueError(f"The Redis URL cannot be read. {_ESCAPE}")
    credentials, _, hosts = authority.rpartition("@")
    username, _, password = credentials.partition(":")
    options = _options(tail.query, scheme)
    path, service = unquote(tail.path), ""

    addresses: tuple[Address, ...]
    if scheme == "unix":
        if hosts or not path:
            raise ValueError("A unix:// URL needs the socket's full path, as in unix:///run/redis.sock.")
        addresses, path = (Address(path, 0),), ""
    else:
        addresses = tuple(_address(host, 26379 if kind == "sentinel" else 6379) for host in hosts.split(","))
    if kind == "single" and len(addresses) > 1:
        raise ValueError("A Redis URL with several hosts starts with redis+sentinel:// or redis+cluster://.")
    if kind == "sentinel":
        service, _, path = path.strip("/").partition("/")
        if not service:
            raise ValueError("A Sentinel URL ends with the service's name: redis+sentinel://host/rollbook.")

    db = _database(path.strip("/") or options.get("db", "0"), kind)
    tls = _tls(options) if scheme.startswith("rediss") else None
    login = Login(unquote(username) or None, unquote(password) or None, db, tls)
    sentinel_login = Login(options.get("sentinel_username"), options.get("sentinel_password"), 0, tls)
    return StoreUrl(kind, addresses, login, service, sentinel_login)


def _options(query: str, scheme: str) -> dict[str, str]:
    known = ["db"]
    if scheme.startswith("rediss"):
        known += _TLS_OPTIONS
    if scheme.endswith("sentinel"):
        known += _SENTINEL_OPTIONS
    options = dict(parse_qsl(query.replace("+", "%2B"), keep_blank_values=True))
    if not options.keys() <= set(known):
        raise ValueError(f"The Redis URL has an unknown option: {scheme}:// takes {', '.join(known)}.")
    return options


def _address(text: str, default_port: int) -> Address:
    match = _HOST.fullmatch(text)
    if not match or not 0 < (port := int(match[3] or default_port)) < 65536:
        raise ValueError("The Redis URL needs a host, with any port from 1 to 65535, as in localhost:6379.")
    return Address(match[1] or match[2], port)


def _database(text: str, kind: Kind) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ValueError("The database in a Redis URL is a number, as in redis://localhost/0.")
    if kind == "cluster" and int(text):
        raise ValueError("A Redis Cluster has only database 0.")
    return int(text)


def _tls(options: dict[str, str]) -> dict[str, str | bool]:
    """The TLS options. The files are loaded now, so that a bad path is not mistaken for an outage."""
    files = {name: options[name] for name in _TLS_FILES if name in options}
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if "ssl_ca_certs" in files:
            context.load_verify_locations(files["ssl_ca_certs"])
        if files.keys() - {"ssl_ca_certs"}:
            context.load_cert_chain(files.get("ssl_certfile", ""), files.get("ssl_keyfile"))
    except OSError as error:
        raise ValueError(f"The Redis URL's {' or '.join(files)} cannot be read: {error.strerror}.") from None
    tls: dict[str, str | bool] = {**files}
    if (check := options.get("ssl_check_hostname")) is not None:
        if check.lower() not in _SWITCHES:
            raise ValueError("The Redis URL's ssl_check_hostname is true or false.")
        tls["ssl_check_hostname"] = _SWITCHES[check.lower()]
    return tls
