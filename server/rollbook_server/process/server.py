"""One process that serves tables, from its first connection to a graceful stop."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple, TypeVar

from websockets.asyncio.server import Server, ServerConnection

from rollbook_domain.assemble import SYSTEMS
from rollbook_server.handlers.services import Services
from rollbook_server.net import http
from rollbook_server.net.auth_throttle import Logins
from rollbook_server.net.connection import Connection
from rollbook_server.net.connection_caps import ConnectionCaps
from rollbook_server.net.sockets import Sockets, accept, listening_sockets, port_of
from rollbook_server.process.addresses import addresses_for_others
from rollbook_server.process.metrics_endpoint import metrics_endpoint
from rollbook_server.process.store_startup import opened_store
from rollbook_server.process.tunnel import shared
from rollbook_server.settings import Settings
from rollbook_server.store import Store
from rollbook_server.tables.cache_versions import state_version, wording_version
from rollbook_server.tables.gc_tuning import collect_forever, collect_only_new_objects

T = TypeVar("T")

GRACE_S = 8.0  # for commands in flight; Docker kills after 10 seconds
_SWITCH_INTERVAL_S = 0.0005  # the longest that a busy thread keeps the GIL from the event loop


class RunningServer(NamedTuple):
    services: Services
    port: int
    host_key: str
    public_url: str | None


@asynccontextmanager
async def accepting_clients(
    settings: Settings, store: Store, host_key: str, sockets: Sockets
) -> AsyncIterator[Services]:
    services = Services(store, settings, addresses_for_others(settings, port_of(sockets)))
    for system in SYSTEMS.values():  # now, while the files on disk are the code that is running
        state_version(system)
        wording_version(system)
    logins, caps = Logins(settings, host_key), ConnectionCaps(settings)
    connections: set[Connection] = set()
    services.metrics.connections.set_function(lambda: len(connections))

    async def handle_connection(socket: ServerConnection) -> None:
        connections.add(connection := Connection(services, logins, caps, socket))
        try:
            await connection.run()
        finally:
            connections.remove(connection)

    servers = await accept(settings, sockets, partial(http.respond, services), handle_connection, caps)
    sweeper = asyncio.create_task(services.tables.sweep_forever())
    try:
        yield services
    finally:
        sweeper.cancel()
        await _drain(servers, connections)
        services.tables.close()
        await services.alerts.close()


async def _drain(servers: list[Server], connections: set[Connection]) -> None:
    """Stop accepting, finish the frames in progress, and tell each client to reconnect."""
    for server in servers:
        server.close(close_connections=False)
    with suppress(TimeoutError):
        async with asyncio.timeout(GRACE_S):
            while True:
                await asyncio.sleep(0.01)  # lets a connection that has just finished its handshake register
                if not connections:
                    break
                for connection in connections:
                    connection.drain()
    if unfinished := [task for server in servers for task in server.handler_tasks]:
        for task in unfinished:
            task.cancel()
        await asyncio.wait(unfinished)


@asynccontextmanager
async def single_process_server(settings: Settings) -> AsyncIterator[RunningServer]:
    """A whole server in this process."""
    async with AsyncExitStack() as stack:
        sockets = stack.enter_context(listening_sockets(settings))[0]
        _, store, key = await stack.enter_async_context(opened_store(settings, sockets))
        settings = await stack.enter_async_context(shared(settings, port_of(sockets)))
        services = await stack.enter_async_context(accepting_clients(settings, store, key, sockets))
        stack.enter_context(metrics_endpoint(settings, lambda: {0: services.metrics.read()}))
        port = port_of(sockets)
        for each in sockets:
            each.close()  # the server holds a duplicate; close ours, so that shutdown refuses new connections
        yield RunningServer(services, port, key, settings.public_url)


async def until_stopped(service: AbstractAsyncContextManager[T], ready: Callable[[T], object]) -> None:
    """Run until SIGINT or SIGTERM, which also cuts a start-up short."""
    task, stop, started = asyncio.current_task(), asyncio.Event(), False

    def on_signal() -> None:
        if task and not started and not stop.is_set():
            task.cancel()
        stop.set()

    if sys.platform != "win32":
        for each in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(each, on_signal)
    with suppress(asyncio.CancelledError):
        async with service as served:
            started = True
            collect_only_new_objects()
            collector = asyncio.create_task(collect_forever())
            ready(served)
            await stop.wait()
            collector.cancel()


def run_process(main: Coroutine[object, object, None]) -> None:
    try:
        from uvloop import new_event_loop
    except ImportError:
        from asyncio import new_event_loop  # type: ignore[assignment]
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    if sys.platform != "win32":
        import resource

        # Raise the limit on open files: each connection needs one, and the default is often 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main)
