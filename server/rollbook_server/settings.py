"""The server's settings."""

from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Literal

from attrs import field, frozen
from platformdirs import user_data_path

from rollbook_server import limits

LogFormat = Literal["plain", "json"]
LogLevel = Literal["debug", "info", "warning", "error"]
TunnelName = Literal["cloudflared", "tailscale"]


class CannotServe(Exception):
    """The server cannot start. The message is written for the host."""


def default_data_folder() -> Path:
    return user_data_path("rollbook", appauthor=False)


@frozen(kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8765
    workers: int = 1
    data: Path = field(factory=default_data_folder)
    redis: str | None = field(default=None, repr=False)
    redis_wait_s: int = 30
    replicas: int = 0
    host_key: str | None = field(default=None, repr=False)
    public_url: str | None = None
    tunnel: TunnelName | None = None  # once it is open, its address is `public_url`
    tls_cert: Path | None = None
    tls_key: Path | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    origins: tuple[str, ...] = ()
    frame_origins: tuple[str, ...] = ("https://www.owlbear.rodeo", "https://owlbear.rodeo")
    commands_per_second: int = limits.COMMANDS_PER_SECOND  # 0 lifts every rate limit
    alerts: bool = True
    discord_server: str = "https://discord.com"
    ntfy_server: str = "https://ntfy.sh"
    log_format: LogFormat = "plain"
    log_level: LogLevel = "info"
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
