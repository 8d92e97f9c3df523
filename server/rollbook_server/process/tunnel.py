"""`--share`: runs a tunnel's program, and learns the public address that it gives this server."""

import asyncio
import logging
import os
import re
import shutil
import socket
import sys
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_network
from typing import NamedTuple

import httpx
from attrs import evolve

from rollbook_server import limits
from rollbook_server.settings import CannotServe, Settings, TunnelName

_LOOPBACK = "127.0.0.1"  # the only target that Funnel accepts
_ASK_EVERY_S = 0.25
_STOP_WAIT_S = 3.0
# The pipe on its stdin ends when we die, however we die. A tunnel left behind would publish whatever next
# took our port.
_WATCHED = """
exec 3<&0
(read -r _ <&3; kill -s TERM 0) >/dev/null 2>&1 &
exec "$@" 3<&- </dev/null
"""

log = logging.getLogger(__name__)


class _Program(NamedTuple):
    arguments: Sequence[str]  # with {target} and {status} to fill in
    address: re.Pattern[str]  # in its output
    has_ready_page: bool  # it prints its address before it connects
    patience_s: float
    how_to_get: str


_PROGRAMS: dict[TunnelName, _Program] = {
    "cloudflared": _Program(
        (
            *("tunnel", "--no-autoupdate", "--metrics", "{status}", "--url", "{target}"),
            *("--protocol", "http2"),  # with QUIC it retries for ever where UDP is blocked
            *("--config", os.devnull),  # a named tunnel's file would answer every request with 404
            *("--grace-period", "1s"),
        ),
        re.compile(r"https://(?!api\.)[\w-]+\.trycloudflare\.com"),
        True,
        limits.TUNNEL_S,
        "cloudflared needs no account: `brew install cloudflared`, `winget install Cloudflare.cloudflared`, "
        "or a package from https://github.com/cloudflare/cloudflared/releases",
    ),
    "tailscale": _Program(
        ("funnel", "{target}"),
        re.compile(r"https://[\w.-]+\.ts\.net"),
        False,
        10 * limits.TUNNEL_S,  # the first time, it waits for the host to allow Funnel in a browser
        "Tailscale needs a free account, and its address stays the same: https://tailscale.com/download, "
        "then --tunnel tailscale",
    ),
}
_APPROVAL = re.compile(r"https://login\.tailscale\.com/\S+")


def _check(settings: Settings, name: TunnelName) -> None:
    if settings.public_url or settings.tls_cert:
        flag = "--public-url" if settings.public_url else "--tls-cert"
        raise CannotServe(f"--share brings its own address and certificate: leave out {flag}.")
    if settings.host not in (_LOOPBACK, "localhost", "", "0.0.0.0", "::"):
        raise CannotServe(f"--share reaches this server at {_LOOPBACK}: leave out --host, or give 0.0.0.0.")
    if not shutil.which(name):
        if other := next((each for each in _PROGRAMS if shutil.which(each)), None):
            raise CannotServe(f"{name} is not on PATH, but {other} is: add --tunnel {other}.")
        ways = "".join(f"\n  {each.how_to_get}" for each in _PROGRAMS.values())
        raise CannotServe(f"--share needs a tunnel's program on PATH. Get one of these:{ways}")


def _free_address() -> str:
    with socket.create_server((_LOOPBACK, 0)) as probe:
        return f"{_LOOPBACK}:{probe.getsockname()[1]}"


@asynccontextmanager
async def _running(command: Sequence[str]) -> AsyncIterator[asyncio.StreamReader]:
    """Its output. It gets none of our settings, which may hold the host key and Redis's password."""
    process = await asyncio.create_subprocess_exec(
        *(() if sys.platform == "win32" else ("/bin/sh", "-c", _WATCHED, "rollbook-tunnel")),
        *command,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        env={name: value for name, value in os.environ.items() if not name.startswith("ROLLBOOK_")},
        start_new_session=True,  # Ctrl-C must not cut players off before their last answers reach them
    )
    assert process.stdin and process.stdout
    try:
        yield process.stdout
    finally:
        process.stdin.close()
        with suppress(ProcessLookupError):
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), _STOP_WAIT_S)
            except TimeoutError:
                process.kill()


class _Tunnel:
    def __init__(self, name: TunnelName, port: int) -> None:
        self._name, self._program = name, _PROGRAMS[name]
        self._status = _free_address()
        target = f"http://{_LOOPBACK}:{port}"
        self.command = [
            name,
            *(each.format(target=target, status=self._status) for each in self._program.arguments),
        ]
        self._address: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._last_lines: deque[str] = deque(maxlen=5)

    @property
    def last_words(self) -> str:
        return "".join(f"\n  {line}" for line in self._last_lines)

    async def read(self, output: asyncio.StreamReader) -> None:
        """Returns when the program ends."""
        async for raw in output:
            if line := raw.decode(errors="replace").strip():
                self._last_lines.append(line)
            if approval := _APPROVAL.search(line):
                log.warning("Tailscale is waiting for you to allow Funnel, at %s", approval[0])
            elif not self._address.done() and (address := self._program.address.search(line)):
                self._address.set_result(address[0])

    async def _working_address(self) -> str:
        """It is never tried from here: DNS would cache an early "no such name" for everyone nearby."""
        address = await self._address
        async with httpx.AsyncClient(trust_env=False) as client:
            while self._program.has_ready_page:
                with suppress(httpx.HTTPError):
                    if (await client.get(f"http://{self._status}/ready")).is_success:
                        break
                await asyncio.sleep(_ASK_EVERY_S)
        return address

    async def opened(self, reading: asyncio.Task[None]) -> str:
        opening, patience_s = asyncio.create_task(self._working_address()), self._program.patience_s
        try:
            await asyncio.wait((opening, reading), timeout=patience_s, return_when=asyncio.FIRST_COMPLETED)
            if reading.done():
                raise CannotServe(f"{self._name} stopped before the tunnel was open.{self.last_words}")
            if not opening.done():
                raise CannotServe(
                    f"{self._name} did not connect in {patience_s:.0f} seconds.{self.last_words}"
                )
            return opening.result()
        finally:
            opening.cancel()

    def report_closed(self, reading: asyncio.Task[None]) -> None:
        if not reading.cancelled():
            advice = "Nothing is lost. Start Rollbook again to let them back in."
            log.error(
                "%s has stopped, so friends elsewhere are cut off. %s%s", self._name, advice, self.last_words
            )


@asynccontextmanager
async def shared(settings: Settings, port: int) -> AsyncIterator[Settings]:
    """The settings, with the tunnel as their public address and their proxy. With no tunnel, as they are."""
    if settings.tunnel is None:
        yield settings
        return
    _check(settings, settings.tunnel)
    log.info("Opening a tunnel with %s", settings.tunnel)
    tunnel = _Tunnel(settings.tunnel, port)
    async with _running(tunnel.command) as output:
        reading = asyncio.create_task(tunnel.read(output))
        try:
            address = await tunnel.opened(reading)
            reading.add_done_callback(tunnel.report_closed)
            proxies = (*settings.trusted_proxies, ip_network(_LOOPBACK))
            yield evolve(settings, public_url=address, trusted_proxies=proxies)
        finally:
            reading.cancel()
