"""The entry point of `rollbook serve`: runs one process or a worker pool, and prints the start-up message."""

import logging
import platform
from collections.abc import Callable

from attrs import evolve

from rollbook_domain.assemble import INSTALLED
from rollbook_server.process.addresses import addresses_for_others, own_address
from rollbook_server.process.logs import start_logging
from rollbook_server.process.server import RunningServer, run_process, single_process_server, until_stopped
from rollbook_server.process.workers import WorkerPool, worker_pool
from rollbook_server.settings import Settings

log = logging.getLogger(__name__)


def startup_message(settings: Settings, port: int, host_key: str) -> str:
    # A tunnel's address may change, and the host's browser keeps its seats by address.
    lasting_url = None if settings.tunnel else settings.public_url
    own = (lasting_url or own_address(settings, port)).rstrip("/")
    lines = ["Rollbook is ready.", ""]
    if settings.host_key:
        lines += [f"  Open {own}/ and give the host key to make a table."]
    else:
        lines += ["  Your link as the host (keep it to yourself):", f"  {own}/#key={host_key}"]
    lines += ["", f"  Games are kept in {'Redis' if settings.redis else settings.data}."]
    if others := addresses_for_others(settings, port):
        lines += [f"  Friends can reach it at {', '.join(others)}: invite them from the table."]
        if settings.tunnel == "cloudflared":
            lines += [
                "  That address is new each run. Players keep their seats: send them the new address.",
                "  Cloudflare offers these tunnels for testing only, with no promise of uptime.",
            ]
        if "WSL2" in platform.release() and not settings.public_url:
            lines += [
                "  Under WSL2 that takes mirrored networking. Otherwise forward the port from Windows,",
                "  and give Windows' address as --public-url. See WSL2 in docs/operations.md.",
            ]
    else:
        lines += [
            "  Only this machine can reach it. To let friends on your network in, add --host 0.0.0.0",
            "  For friends anywhere, add --share",
        ]
    return "\n".join([*lines, ""])


def run(settings: Settings, announce: Callable[[str], None]) -> None:
    """Raises CannotServe."""

    def ready(served: RunningServer | WorkerPool) -> None:
        if settings.log_format == "plain":
            announce(
                startup_message(evolve(settings, public_url=served.public_url), served.port, served.host_key)
            )
        else:  # JSON logs are usually collected elsewhere, so leave the key out.
            kept = "" if settings.host_key else f". The host key is in {settings.data / 'host-key'}"
            log.info("Rollbook is ready at %s%s", own_address(settings, served.port), kept)
            if settings.tunnel:
                log.info("Friends can reach it at %s", served.public_url)

    start_logging(settings)
    for fault in INSTALLED.faults:
        log.error("%s", fault)
    if settings.workers == 1:
        run_process(until_stopped(single_process_server(settings), ready))
    else:
        run_process(until_stopped(worker_pool(settings), ready))
