"""Listening sockets, TLS, and the websocket server's options."""

import asyncio
import errno
import os
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets import PayloadTooBig, Request, Response, Subprotocol
from websockets.asyncio.server import Server, ServerConnection, serve

from rollbook_events import frames, wire
from rollbook_events.limits import FRAME_BYTES
from rollbook_server import limits
from rollbook_server.net.connection_caps import ConnectionCaps
from rollbook_server.net.frame_writer import CLOSE_TIMEOUT_S, encode_message
from rollbook_server.settings import CannotServe, Settings

_BACKLOG = 1024
_TLS_SHUTDOWN_S = 3600.0  # never reached: a reply and a websocket each have a deadline of their own

Sockets = Sequence[socket.socket]  # one for each address family that the host name resolves to


def cannot_listen(host: str, port: int, fault: OSError | UnicodeError) -> CannotServe:
    number = getattr(fault, "errno", None) or 0
    cause = os.strerror(number) if number > 0 else "that is not an address of this machine"
    return CannotServe(f"Cannot listen on {host}, port {port}: {cause}.")


def _listen(host: str, port: int, *, shared: bool, stack: ExitStack) -> Sockets:
    found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    lacking = OSError()
    for family, (address, _, *scope) in {each[0]: each[4] for each in reversed(found)}.items():
        try:
            listener = socket.create_server(
                (address, port_of(sockets) if sockets else port, *scope),
                family=family,
                backlog=_BACKLOG,
                reuse_port=shared,
                dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
            )
        except OSError as fault:
            if fault.errno not in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                raise
            lacking = fault  # `localhost` names ::1 even on a machine without IPv6
            continue
        sockets.append(stack.enter_context(listener))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if sys.platform == "linux":
            # Time out a client that stops reading: keepalive pings would only queue behind its unread data.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, limits.UNREAD_S * 1000)
    if not sockets:
        raise lacking
    return sockets


def port_of(sockets: Sockets) -> int:
    return int(sockets[0].getsockname()[1])


@contextmanager
def listening_sockets(settings: Settings) -> Iterator[list[Sockets]]:
    """Sockets for each worker. Linux balances connections between them; elsewhere they share one queue."""
    with ExitStack() as stack:
        try:
            # Bind without SO_REUSEPORT first, so that this fails if another server has the port.
            first = _listen(settings.host, settings.port, shared=False, stack=stack)
            shares = [first] * settings.workers
            if settings.workers > 1 and sys.platform == "linux":
                port = port_of(first)
                stack.close()
                shares = [_listen(settings.host, port, shared=True, stack=stack) for _ in shares]
        except (OSError, UnicodeError) as fault:
            raise cannot_listen(settings.host, settings.port, fault) from None
        yield shares


def tls_context(settings: Settings) -> ssl.SSLContext | None:
    if settings.tls_cert is None:
        if settings.tls_key:
            raise CannotServe("--tls-key needs --tls-cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    files = " and ".join(str(each) for each in (settings.tls_cert, settings.tls_key) if each)
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
    except ssl.SSLError:
        raise CannotServe(
            f"Cannot use {files} for TLS: it needs a certificate and its own key, in PEM with no password."
        ) from None
    except OSError as fault:
        raise CannotServe(f"Cannot read {files}: {fault.strerror}.") from None
    return context


class _Websocket(ServerConnection):
    _unread = 0  # bytes of the library's own replies, since the client last kept up

    def __init__(self, caps: ConnectionCaps, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._caps = caps

    async def handshake(self, process_request: Any = None, _: Any = None, server_header: Any = None) -> None:
        """websockets would give an HTTP reply only the time of a handshake and a close, whatever its size."""

        def before_reply(_: ServerConnection, request: Request, response: Response) -> None:
            if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                return
            if request.method == "HEAD":
                response.body = b""
            self.close_timeout = None
            allowed_s = CLOSE_TIMEOUT_S + len(response.body) / limits.SLOWEST_BYTES_PER_SECOND
            deadline.reschedule(self.loop.time() + allowed_s)

        with self._caps.before_websocket(self.transport.abort):
            async with asyncio.timeout(limits.REQUEST_S) as deadline:
                await super().handshake(process_request, before_reply, server_header)

    def send_data(self) -> None:
        """Send an error before the close that follows an oversized frame, and bound the backlog of pongs.

        websockets has no public hook for its own replies. Check this override before raising its version cap.
        """
        if isinstance(self.protocol.parser_exc, PayloadTooBig) and self.protocol.writes:
            error = frames.Error(
                type="error", code="limit", message=f"A frame may hold {FRAME_BYTES:,} bytes"
            )
            self.transport.write(encode_message(error, self.subprotocol or wire.JSON))
            asyncio.get_running_loop().call_later(CLOSE_TIMEOUT_S, self.transport.abort)
        else:
            self._unread = self._unread + sum(map(len, self.protocol.writes)) if self.paused else 0
            if self._unread > limits.BACKLOG_BYTES:
                self.transport.abort()
        super().send_data()


def _subprotocol(socket: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((each for each in offered if each in (wire.MSGPACK, wire.JSON)), None)


async def accept(
    settings: Settings,
    sockets: Sockets,
    respond: Callable[[Request], Awaitable[Response | None]],
    handle_connection: Callable[[ServerConnection], Awaitable[None]],
    caps: ConnectionCaps | None = None,
) -> list[Server]:
    """Serve on duplicates of the sockets, since a websockets server closes the one that it is given."""
    tls, caps = tls_context(settings), caps or ConnectionCaps(settings)
    return [
        await serve(
            handle_connection,
            sock=listener.dup(),
            ssl=tls,
            create_connection=partial(_Websocket, caps),  # type: ignore[arg-type]
            select_subprotocol=_subprotocol,
            process_request=lambda _, request: respond(request),
            compression=None,  # it would raise a connection's memory from 17 KiB to 67
            max_size=FRAME_BYTES,
            max_queue=4,
            open_timeout=None,  # see _Websocket.handshake
            close_timeout=CLOSE_TIMEOUT_S,
            ssl_handshake_timeout=limits.REQUEST_S if tls else None,
            ssl_shutdown_timeout=_TLS_SHUTDOWN_S if tls else None,
            server_header=None,
            backlog=_BACKLOG,
        )
        for listener in sockets
    ]
