"""One websocket: reading its frames, one at a time, and answering each."""

import asyncio
import logging
import time
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from rollbook_domain.assemble import system_named
from rollbook_domain.audit.queries import ContinueExport
from rollbook_domain.engine.commands import LogQuery, Query, read_query
from rollbook_domain.tactics.odds import Simulate
from rollbook_events import frames, wire
from rollbook_events.commit import Commit
from rollbook_events.event import UnreadableLog
from rollbook_events.limits import ID_LENGTH
from rollbook_events.plain import JsonMap, check_plain
from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.handlers.picture_access import check_pictures
from rollbook_server.handlers.post_commit import ack_result
from rollbook_server.handlers.provisioning import create_table
from rollbook_server.handlers.queries import QueryContext
from rollbook_server.handlers.routes import answer_query, read_host_call
from rollbook_server.handlers.services import Services
from rollbook_server.handlers.transfer import Transfer
from rollbook_server.net.auth_throttle import ClosingRefusal, Logins
from rollbook_server.net.client_address import client_address
from rollbook_server.net.connection_caps import ConnectionCaps, Ticket
from rollbook_server.net.frame_writer import FrameWriter
from rollbook_server.net.rate_limit import RateLimited, connection_bucket
from rollbook_server.net.seat_share import SeatShare, share_of
from rollbook_server.store import StoreUnavailable
from rollbook_server.tables.lane import Lane
from rollbook_server.tables.progress import ProgressReporter
from rollbook_server.tables.runner import Runner
from rollbook_server.tables.subscribers import Subscriber
from rollbook_server.tables.table_log import Diverged

_SMALL_FRAME_BYTES = 1024  # too small to be slow to read
_LARGE_FRAME_BYTES = 32 * 1024  # too large to try on the loop: the decoders are C, and cannot be stopped

log = logging.getLogger(__name__)


class Connection:
    def __init__(
        self, services: Services, logins: Logins, caps: ConnectionCaps, socket: ServerConnection
    ) -> None:
        self._logins, self._caps = logins, caps
        self._services, self._socket, self._writer = services, socket, FrameWriter(socket)
        self._joined: tuple[Runner, Subscriber] | None = None
        rate = services.settings.commands_per_second
        self._commands = connection_bucket(limits.COMMANDS_PER_SECOND, rate, "commands")
        self._queries = connection_bucket(limits.QUERIES_PER_SECOND, rate, "queries")
        self._share: SeatShare | None = None  # a GM has none: they can crowd only their own table
        self._transfer = Transfer()
        self._simulations: set[asyncio.Task[None]] = set()
        self._stop = asyncio.Event()
        self._address = client_address(services.settings, socket)
        self._ticket = Ticket(self._address, partial(self._refuse, {}))
        self._hello_timer = asyncio.get_running_loop().call_later(limits.HELLO_S, self._on_hello_timeout)
        self._has_key = self._closing = self._busy = False

    async def run(self) -> None:
        self._caps.open(self._ticket)
        try:
            with suppress(ConnectionClosed):
                while True:
                    message = await self._socket.recv()
                    if not self._closing:
                        self._busy = True
                        await self._receive(message)
                        self._busy = False
        finally:
            self._hello_timer.cancel()
            self._caps.close(self._ticket)
            if self._joined:
                self._joined[0].leave(self._joined[1])
            for each in self._simulations:
                each.cancel()
            await asyncio.gather(*self._simulations, return_exceptions=True)
            await self._transfer.close()

    def drain(self) -> None:
        """Ignore further frames, and close if idle. The caller repeats this until the connection ends."""
        self._closing = True
        if not self._busy:
            self._writer.close(CloseCode.SERVICE_RESTART, "the server is stopping")

    def _on_hello_timeout(self) -> None:
        if self._joined or self._has_key:
            return
        if self._busy:  # a hello may be waiting for a slow table to load
            self._hello_timer = asyncio.get_running_loop().call_later(1, self._on_hello_timeout)
        else:
            self._refuse(
                {}, ClosingRefusal("limit", f"Send hello within {limits.HELLO_S} seconds of connecting")
            )

    async def _receive(self, message: str | bytes) -> None:
        plain: JsonMap = {}
        try:
            async with self._turn():
                if len(message) <= _SMALL_FRAME_BYTES:
                    plain = wire.decode(message, self._writer.subprotocol)
                    frame = _read_frame(plain)
                else:
                    run = self._lane.run if len(message) <= _LARGE_FRAME_BYTES else self._lane.in_thread
                    plain = await run(partial(wire.decode, message, self._writer.subprotocol))
                    frame = await self._lane.run(partial(_read_frame, plain))
                await self._answer(frame)
            return
        except Exception as fault:
            self._report(plain, fault)
        # Yield to the event loop, and pause in proportion to size, so that refused frames cannot starve
        # others.
        limited = self._services.settings.commands_per_second
        await asyncio.sleep(len(message) / limits.REFUSED_BYTES_PER_SECOND if limited else 0)

    def _report(self, plain: JsonMap, fault: Exception) -> None:
        """Answer a frame that failed."""
        if isinstance(fault, Refusal):
            refusal = fault
        elif isinstance(fault, UnreadableLog):
            log.error("A stored commit cannot be read", extra=self._log_fields(plain))
            refusal = Refusal("internal", "That part of the table's log cannot be read")
        elif isinstance(fault, StoreUnavailable | Diverged):
            if isinstance(fault, StoreUnavailable):
                self._services.log_outage(fault)
            refusal = Refusal("unavailable", "The store is not answering: send it again")
        else:
            log.error("A frame could not be handled", exc_info=fault, extra=self._log_fields(plain))
            refusal = Refusal("internal", "Rollbook has a fault here. The server's log has the details")
        self._refuse(plain, refusal)

    @property
    def _lane(self) -> Lane:
        return self._joined[0].lane if self._joined else self._services.unseated_lane

    def _turn(self) -> AbstractAsyncContextManager[object]:
        return self._share.turn if self._share else nullcontext()

    def _log_fields(self, plain: JsonMap) -> dict[str, object]:
        """The table, and the frame's name if it is a known one. Arbitrary client text is never logged."""
        if self._joined is None:
            return {}
        runner, name = self._joined[0], str(plain.get("name"))
        ours = name in runner.system.commands or name in runner.system.queries
        return {"table": runner.id, "command": name if ours else None}

    async def _answer(self, frame: frames.ClientFrame) -> None:
        services, send, began = self._services, self._writer.send, time.monotonic()
        match frame:
            case frames.Command():
                runner, subscriber = self._require_joined()
                commit = await self._submit(runner, subscriber, frame)
                result = await ack_result(services, runner, commit)
                send({"type": "ack", "id": frame.id, "seq": commit.seq, "result": result})
                services.metrics.commands.observe(time.monotonic() - began)
            case frames.Query():
                runner, subscriber = self._require_joined()
                if frame.name != ContinueExport.NAME:  # the pieces of an export are not rate-limited
                    self._queries.take()
                role, progress = subscriber.seat.role, ProgressReporter(self._writer, frame.id)
                question = await runner.lane.run(
                    lambda: read_query(runner.system, role, frame.name, frame.args)
                )
                if self._stop.is_set():
                    self._stop = asyncio.Event()
                context = QueryContext(
                    services, runner, subscriber.seat, self._transfer, progress, self._stop
                )
                if isinstance(question, Simulate):  # it takes seconds, so later frames do not wait for it
                    task = asyncio.create_task(self._answer_aside(frame, context, question))
                    self._simulations.add(task)
                    task.add_done_callback(self._simulations.discard)
                else:
                    await self._answer_query(frame, context, question)
                    services.metrics.queries.observe(time.monotonic() - began)
            case frames.Hello():
                if self._joined:
                    raise Refusal("invalid", "This connection has a seat already")
                await self._join(frame)
            case frames.Create():
                self._check_key(frame.key)
                self._commands.take()
                send(
                    await create_table(
                        services.store, system_named(frame.system), frame.name, demo=frame.demo
                    )
                )
            case frames.Host():
                self._check_key(frame.key)
                result = await read_host_call(frame).answer(services, self._transfer)
                send({"type": "result", "id": frame.id, "result": result})

    async def _answer_query(
        self, frame: frames.Query, context: QueryContext, question: Query | LogQuery
    ) -> None:
        answer = {"type": "result", "id": frame.id, "result": await answer_query(context, question)}
        message = await context.runner.lane.run(partial(self._writer.encode, answer))
        # Many queries never await. Let other connections in, and this one's progress out.
        await asyncio.sleep(0)
        self._require_joined()  # the seat may have been revoked meanwhile
        self._writer.release(message)

    async def _answer_aside(self, frame: frames.Query, context: QueryContext, question: LogQuery) -> None:
        try:
            await self._answer_query(frame, context, question)
        except Exception as fault:
            self._report({"id": frame.id, "name": frame.name}, fault)

    async def _submit(self, runner: Runner, subscriber: Subscriber, frame: frames.Command) -> Commit:
        try:
            self._commands.take()
            if self._share:
                self._share.check()
        except RateLimited as limited:
            # Acknowledge a repeat even over the limit: a refusal would imply that it was never stored.
            if stored := await runner.stored(subscriber.seat.id, frame):
                await asyncio.sleep(min(limited.wait_ms / 1000, 1))
                return stored
            raise
        await check_pictures(runner, subscriber.seat, frame)
        charge = self._share.charge if self._share else None
        return await runner.submit(subscriber.seat.id, frame, subscriber, charge)

    async def _join(self, hello: frames.Hello) -> None:
        """A valid token is accepted even from a throttled address, since tokens cannot be guessed."""
        try:
            admit = partial(self._caps.take_seat, self._ticket)
            self._joined = await self._services.tables.join(hello, self._writer, admit)
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                self._logins.wrong_tokens.count(self._address)
            raise
        runner, subscriber = self._joined
        if subscriber.seat.role != "gm":
            self._share = share_of(runner, subscriber.seat.id, self._services.settings)

    def _check_key(self, key: str) -> None:
        """A key that the host chose may be guessable, so a throttled address's key is not even compared."""
        if not self._has_key:
            self._logins.wrong_keys.check(self._address)
        try:
            self._logins.check_key(key)
        except Refusal:
            self._logins.wrong_keys.count(self._address)
            raise
        self._has_key = True
        self._caps.identified(self._ticket)

    def _require_joined(self) -> tuple[Runner, Subscriber]:
        if self._joined is None:
            raise NotJoined("unauthorized", "Send hello with a seat's token first")
        if not self._joined[1].seated:
            raise Refusal("unavailable", "This connection is closing: connect again")
        return self._joined

    def _refuse(self, plain: JsonMap, refusal: Refusal) -> None:
        error: frames.Error = {"type": "error", "code": refusal.code, "message": refusal.message}
        frame_id = plain.get("id")
        if isinstance(frame_id, str) and len(frame_id) <= 4 * ID_LENGTH:
            error["id"] = frame_id.encode(errors="replace").decode()
        if refusal.seqs or refusal.code == "has_dependents":
            error["seqs"] = refusal.seqs
        if (
            refusal.code == "rule"
            and self._joined
            and self._joined[1].seat.role == "gm"
            and not plain.get("anyway")
        ):
            error["anyway"] = True
        if isinstance(refusal, RateLimited):
            error["wait_ms"] = refusal.wait_ms
        self._writer.send(error)
        self._services.metrics.errors.labels(refusal.code).inc()
        if isinstance(refusal, ClosingRefusal) or (
            refusal.code == "unauthorized" and not isinstance(refusal, NotJoined)
        ):
            self._closing = True
            self._writer.close(CloseCode.POLICY_VIOLATION, refusal.code)


def _read_frame(plain: JsonMap) -> frames.ClientFrame:
    check_plain(plain)
    return frames.read_frame(plain)


class NotJoined(Refusal):
    """Unlike a bad token or key, this leaves the connection open."""
