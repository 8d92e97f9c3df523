"""The URLs at which this server can be reached."""

from ipaddress import ip_address

import ifaddr

from rollbook_server.settings import Settings

_EVERYWHERE = ("", "0.0.0.0", "::")


def _url(settings: Settings, host: str, port: int) -> str:
    scheme = "https" if settings.tls_cert else "http"
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_address(settings: Settings, port: int) -> str:
    return _url(settings, "127.0.0.1" if settings.host in _EVERYWHERE else settings.host, port)


def addresses_for_others(settings: Settings, port: int) -> list[str]:
    if settings.public_url:
        return [settings.public_url.rstrip("/")]
    hosts = [settings.host]
    if settings.host in _EVERYWHERE:
        hosts = [
            each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)
        ]
        hosts = [host for host in hosts if not ip_address(host).is_link_local]
    return [_url(settings, host, port) for host in hosts if not _is_loopback(host)]
