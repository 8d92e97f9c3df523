"""Starting and stopping one server process."""

import asyncio
import gc
import logging
import os
import signal
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from websockets import Subprotocol
from websockets.asyncio.server import ServerConnection, serve

from rollbook_events import limits, wire
from rollbook_server import web
from rollbook_server.addresses import addresses_for_others, own_address
from rollbook_server.connection import Connection
from rollbook_server.host_key import settle_key
from rollbook_server.lobby import Lobby
from rollbook_server.settings import Settings
from rollbook_server.store import StoreUnavailable, connect
from rollbook_server.store.embedded import EmbeddedStore, EmbeddedStoreError

CLOSE_TIMEOUT_S = 2.0

log = logging.getLogger(__name__)


class CannotServe(Exception):
    """The message is written for the host."""


class Serving(NamedTuple):
    lobby: Lobby
    port: int
    host_key: str


def _subprotocol(socket: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((each for each in offered if each in (wire.MSGPACK, wire.JSON)), None)


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Serving]:
    async with AsyncExitStack() as stack:
        try:
            url = settings.redis or (await stack.enter_async_context(EmbeddedStore(settings.data))).url
            store = await connect(url)
            stack.push_async_callback(store.close)
            for warning in await store.durability_warnings():
                log.warning("%s", warning)
            host_key = await settle_key(settings, store)
        except (EmbeddedStoreError, StoreUnavailable, ValueError) as fault:
            raise CannotServe(str(fault)) from None
        lobby = Lobby(store, settings, host_key)
        try:
            server = await serve(
                lambda socket: Connection(lobby, socket).run(),
                settings.host,
                settings.port,
                select_subprotocol=_subprotocol,
                process_request=lambda _, request: web.respond(lobby, request),
                compression=None,  # it would take a connection from 17 KiB to 67
                max_size=limits.FRAME_BYTES,
                max_queue=4,
                close_timeout=CLOSE_TIMEOUT_S,
                server_header=None,
                backlog=1024,
            )
        except OSError as fault:
            cause = os.strerror(fault.errno) if fault.errno and fault.errno > 0 else str(fault)
            raise CannotServe(f"Cannot listen on {settings.host}, port {settings.port}: {cause}.") from None
        await stack.enter_async_context(server)
        port = next(iter(server.sockets)).getsockname()[1]
        lobby.addresses = addresses_for_others(settings, port)
        stack.callback(asyncio.create_task(lobby.keep_house()).cancel)
        stack.callback(lobby.close)
        yield Serving(lobby, port, host_key)


def greeting(settings: Settings, served: Serving) -> str:
    own = own_address(settings, served.port)
    lines = ["Rollbook is ready.", ""]
    if settings.host_key:
        lines += [f"  Open {own}/ and give the host key to make a table."]
    else:
        lines += ["  Your link as the host (keep it to yourself):", f"  {own}/#key={served.host_key}"]
    lines += ["", f"  Games are kept in {'Redis' if settings.redis else settings.data}."]
    if served.lobby.addresses:
        lines += [
            f"  Friends can reach it at {', '.join(served.lobby.addresses)}: invite them from the table."
        ]
    else:
        lines += ["  Only this machine can reach it. To let friends on your network in, add --host 0.0.0.0"]
    return "\n".join([*lines, ""])


async def serve_until_stopped(settings: Settings, announce: Callable[[str], None]) -> None:
    stop = asyncio.Event()
    if os.name == "posix":
        for each in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(each, stop.set)
    async with serving(settings) as served:
        gc.collect()
        gc.freeze()  # what is loaded by now lives for ever, and need not be traced again
        announce(greeting(settings, served))
        await stop.wait()


def run(settings: Settings, announce: Callable[[str], None]) -> None:
    try:
        from uvloop import new_event_loop
    except ImportError:
        from asyncio import new_event_loop  # type: ignore[assignment]
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(serve_until_stopped(settings, announce))
