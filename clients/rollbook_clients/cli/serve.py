"""`rollbook serve`."""

import os
from collections.abc import Callable, Sequence
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Option

from rollbook_clients.cli.errors import CommandError
from rollbook_server.settings import CannotServe, LogFormat, LogLevel, Settings, TunnelName

T = TypeVar("T")

_DEFAULTS = Settings()


def _parse_list(
    flag: str, given: Sequence[str] | None, read: Callable[[str], T | None], like: str
) -> tuple[T, ...]:
    """A repeatable flag also takes a list with commas, as people write one in the environment."""
    values = []
    for word in " ".join(given or ()).replace(",", " ").split():
        try:
            value = read(word)
        except ValueError:
            value = None
        if value is None:
            raise CommandError(f"{flag} takes {like}, not {word}")
        values.append(value)
    return tuple(values)


def serve(
    host: Annotated[str, Option(help="The address to listen on; 0.0.0.0 lets others in.")] = _DEFAULTS.host,
    port: Annotated[int, Option(min=0, max=65535, help="The port to listen on.")] = _DEFAULTS.port,
    workers: Annotated[int, Option(min=1, max=256, help="Processes on that port.")] = _DEFAULTS.workers,
    data: Annotated[Path, Option(help="The folder for games, backups and the host key.")] = _DEFAULTS.data,
    redis: Annotated[str | None, Option(help="A Redis URL, in place of the embedded store.")] = None,
    redis_wait: Annotated[
        int, Option(min=0, help="Seconds to wait for that Redis at start-up.")
    ] = _DEFAULTS.redis_wait_s,
    replicas: Annotated[
        int, Option(min=0, help="Acknowledge a command only once this many Redis replicas hold it.")
    ] = _DEFAULTS.replicas,
    public_url: Annotated[str | None, Option(help="The address in invitations, behind a proxy.")] = None,
    tls_cert: Annotated[Path | None, Option(help="Serve HTTPS with this PEM certificate chain.")] = None,
    tls_key: Annotated[Path | None, Option(help="Its private key, if that is in another file.")] = None,
    trusted_proxy: Annotated[
        list[str] | None, Option(help="An address or network whose X-Forwarded-For is believed. Repeatable.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(help="Another origin whose pages may connect, or * for any. Repeatable.")
    ] = None,
    frame_origin: Annotated[
        list[str] | None, Option(help="An origin that may frame the Owlbear Rodeo extension. Repeatable.")
    ] = None,
    commands_per_second: Annotated[
        int, Option(min=0, help="The limit for each connection; 0 lifts every rate limit.")
    ] = _DEFAULTS.commands_per_second,
    log_format: Annotated[LogFormat, Option(help="How the log is written.")] = _DEFAULTS.log_format,
    log_level: Annotated[LogLevel, Option(case_sensitive=False, help="How much.")] = _DEFAULTS.log_level,
    metrics_port: Annotated[
        int | None, Option(min=1, max=65535, help="Serve Prometheus metrics on this port.")
    ] = None,
    metrics_host: Annotated[str, Option(help="The address for metrics.")] = _DEFAULTS.metrics_host,
    share: Annotated[bool, Option("--share", help="Open a tunnel, for friends anywhere.")] = False,
    tunnel: Annotated[
        TunnelName | None, Option(help="Share through this program; by default cloudflared.")
    ] = None,
    alerts: Annotated[bool, Option(help="Let seats set up Discord or ntfy alerts.")] = _DEFAULTS.alerts,
    ntfy_server: Annotated[str, Option(help="Where ntfy alerts go.")] = _DEFAULTS.ntfy_server,
    discord_server: Annotated[str, Option(help="Where Discord alerts go.")] = _DEFAULTS.discord_server,
) -> None:
    """Run the server. ROLLBOOK_HOST_KEY sets the host key; without it, one is made and kept."""
    # Slow to import, and only this command needs them.
    from rollbook_server.net.origins import origin_of
    from rollbook_server.process.main import run

    def origin(text: str) -> str | None:
        return text if text == "*" else origin_of(text)

    an_origin = "an address like https://games.example.org"
    _parse_list("--public-url", [public_url or ""], origin_of, an_origin)

    def server(flag: str, url: str) -> str:
        if not (origin_of(url) or "").startswith(("http://", "https://")):
            raise CommandError(
                f"{flag} takes an address like https://ntfy.example.org, with no password in it"
            )
        return url.strip().rstrip("/")

    settings = Settings(
        host=host,
        port=port,
        workers=workers,
        data=data.expanduser(),
        redis=redis,
        redis_wait_s=redis_wait,
        replicas=replicas,
        host_key=os.environ.get("ROLLBOOK_HOST_KEY", "").strip() or None,
        public_url=public_url and public_url.strip(),
        tunnel=tunnel or ("cloudflared" if share else None),
        tls_cert=tls_cert and tls_cert.expanduser(),
        tls_key=tls_key and tls_key.expanduser(),
        trusted_proxies=_parse_list(
            "--trusted-proxy", trusted_proxy, lambda text: ip_network(text, False), "10.0.0.1 or 10.0.0.0/8"
        ),
        origins=_parse_list("--allow-origin", allow_origin, origin, an_origin),
        frame_origins=_parse_list("--frame-origin", frame_origin, origin, an_origin)
        or _DEFAULTS.frame_origins,
        commands_per_second=commands_per_second,
        alerts=alerts,
        ntfy_server=server("--ntfy-server", ntfy_server),
        discord_server=server("--discord-server", discord_server),
        log_format=log_format,
        log_level=log_level,
        metrics_host=metrics_host,
        metrics_port=metrics_port,
    )
    try:
        run(settings, lambda text: print(text, flush=True))
    except CannotServe as fault:
        raise CommandError(str(fault)) from None
