"""One connection to one Redis server, which batches concurrent commands (group commit)."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

import hiredis
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, UnixDomainSocketConnection
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from rollbook_server.store.interface import LoginRefused, StoreUnavailable
from rollbook_server.store.url import Address, Login

REPLY_TIMEOUT_S = 5.0
REPLICA_TIMEOUT_MS = 2000
_CERTIFICATE_ADVICE = (
    " Have Redis announce the name on its certificate, or add ssl_check_hostname=false to the URL."
)

Command = tuple[str | bytes | int, ...]
pack = cast("Callable[[Command], bytes]", hiredis.pack_command)


class ReplicasBehind(StoreUnavailable):
    """The primary answered `reply`, but too few replicas confirmed it."""

    def __init__(self, confirmed: int, wanted: int, reply: Any) -> None:
        super().__init__(f"Only {confirmed} of {wanted} Redis replicas confirmed the write in time.")
        self.reply = reply


def new_connection(address: Address, login: Login) -> AbstractConnection:
    """A bare connection never retries, unlike redis-py's clients, which could send a write twice."""
    options: dict[str, Any] = {
        "username": login.username,
        "password": login.password,
        "db": login.db,
        "protocol": 2,
        "driver_info": None,
        "socket_timeout": None,  # One timer for a whole pipeline is cheaper than one for each reply.
        "socket_connect_timeout": REPLY_TIMEOUT_S,
    }
    if not address.port:
        return UnixDomainSocketConnection(path=address.host, **options)
    options |= {"host": address.host, "port": address.port, **(login.tls or {})}
    return Connection(**options) if login.tls is None else SSLConnection(**options)


class Pipeline:
    """One batch is in flight at a time. Commands that arrive meanwhile form the next, and share an fsync."""

    def __init__(
        self, address: Address, login: Login, replicas: int = 0, on_connect: Callable[[], None] = lambda: None
    ) -> None:
        self._address = address
        self._connection = new_connection(address, login)
        self._replicas = replicas
        self._on_connect = on_connect
        self._loop = asyncio.get_running_loop()
        self._commands: list[bytes] = []
        self._callers: list[asyncio.Future[Any]] = []
        self._arrived = asyncio.Event()
        self._stale = False
        self._sender = asyncio.create_task(self._send_forever())

    def call(self, command: Command) -> asyncio.Future[Any]:
        """The reply. Raises ResponseError if Redis refused, and StoreUnavailable if it did not answer."""
        self._commands.append(pack(command))
        caller = self._loop.create_future()
        self._callers.append(caller)
        self._arrived.set()
        return caller

    def send(self, command: Command) -> None:
        """Like `call`, but the reply or the failure is ignored."""
        self.call(command).cancel()

    def reconnect(self) -> None:
        """Send the next batch on a new connection. The one in flight still gets its replies."""
        self._stale = True

    async def close(self) -> None:
        self._sender.cancel()
        await asyncio.wait([self._sender])
        _fail(self._callers, "The store is closed.")
        await self._connection.disconnect(nowait=True)

    async def _send_forever(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            commands, callers = self._commands, self._callers
            self._commands, self._callers = [], []
            try:
                async with asyncio.timeout(REPLY_TIMEOUT_S):
                    replies = await self._exchange(commands)
            except asyncio.CancelledError:
                _fail(callers, "The store is closed.")
                raise
            except Exception as error:  # After any error, replies can no longer be matched with callers.
                reason = f"Redis at {self._address} is unavailable: {str(error) or 'it timed out.'}"
                if "IP address mismatch" in reason:
                    reason += _CERTIFICATE_ADVICE
                _fail(callers, reason, login=isinstance(error, AuthenticationError))
                await self._connection.disconnect(nowait=True)
                continue
            for caller, reply in zip(callers, replies, strict=True):
                if caller.done():
                    continue
                if isinstance(reply, Exception):
                    caller.set_exception(reply)
                else:
                    caller.set_result(reply)

    async def _exchange(self, commands: list[bytes]) -> list[Any]:
        connection = self._connection
        await self._drop_if_closed()
        pipeline, connecting = b"".join(commands), not connection.is_connected
        if self._replicas:  # WAIT covers only the writes of its own connection.
            pipeline += pack(("WAIT", self._replicas, REPLICA_TIMEOUT_MS))
        await connection.send_packed_command(pipeline, check_health=False)
        if connecting:
            self._on_connect()
        replies = []
        for _ in commands:
            try:
                replies.append(await connection.read_response())
            except ResponseError as refusal:
                replies.append(refusal)
        if self._replicas and (confirmed := await connection.read_response()) < self._replicas:
            return [
                reply if isinstance(reply, Exception) else ReplicasBehind(confirmed, self._replicas, reply)
                for reply in replies
            ]
        return replies

    async def _drop_if_closed(self) -> None:
        """Drop a connection that is stale, or that Redis closed while it was idle.

        Nothing is sent yet, so reconnecting is safe.
        """
        try:
            closed = self._connection.is_connected and await self._connection.can_read()
        except (RedisError, OSError):
            closed = True
        if closed or self._stale:
            self._stale = False
            await self._connection.disconnect(nowait=True)


def _fail(callers: list[asyncio.Future[Any]], reason: str, *, login: bool = False) -> None:
    for caller in callers:
        if not caller.done():
            caller.set_exception(LoginRefused(reason) if login else StoreUnavailable(reason))
