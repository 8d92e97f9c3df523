"""One websocket: reading its frames, one at a time, and answering each."""

import asyncio
import logging
import time
from contextlib import suppress

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from rollbook_domain.audit.queries import ContinueExport
from rollbook_domain.engine.commands import command, query
from rollbook_domain.systems import system_named
from rollbook_events import frames, wire
from rollbook_events.commit import Commit
from rollbook_events.event import UnreadableLog
from rollbook_events.limits import ID_LENGTH
from rollbook_events.plain import JsonMap, check_plain
from rollbook_events.refusal import Refusal
from rollbook_server import exporting, importing, limits  # noqa: F401 - the first two register their calls
from rollbook_server.aftermath import result_of
from rollbook_server.answers import Asking, answer
from rollbook_server.door import TurnedAway, caller
from rollbook_server.founding import create_table
from rollbook_server.gallery import Sitter
from rollbook_server.hosting import read_call
from rollbook_server.lobby import Lobby
from rollbook_server.outlet import Outlet
from rollbook_server.pace import TooFast, costly_command, costly_query, paced
from rollbook_server.runner import Runner
from rollbook_server.store import StoreUnavailable
from rollbook_server.timeline import Diverged
from rollbook_server.transfer import Transfer

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, lobby: Lobby, socket: ServerConnection) -> None:
        self._lobby, self._socket, self._outlet = lobby, socket, Outlet(socket)
        self._place: tuple[Runner, Sitter] | None = None
        rate = lobby.settings.commands_per_second
        self._commands = paced(limits.COMMANDS_PER_SECOND, rate, "commands")
        self._queries = paced(limits.QUERIES_PER_SECOND, rate, "queries")
        self._costly = paced(limits.COSTLY_PER_SECOND, rate, "costly commands and queries")
        self._transfer = Transfer()
        self._address = caller(lobby.settings, socket)
        self._patience = socket.loop.call_later(limits.HELLO_S, self._lose_patience)
        self._has_key = self._closing = self._busy = False

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while True:
                    message = await self._socket.recv()
                    if not self._closing:
                        self._busy = True
                        await self._receive(message)
                        self._busy = False
        finally:
            self._patience.cancel()
            if self._place:
                self._place[0].leave(self._place[1])
            await self._transfer.close()

    def wind_down(self) -> None:
        """Begin nothing more. Called again once the frame in hand is answered, it closes."""
        self._closing = True
        if not self._busy:
            self._outlet.close(CloseCode.SERVICE_RESTART, "the server is stopping")

    def _lose_patience(self) -> None:
        if self._place or self._has_key:
            return
        if self._busy:  # its table may be taking long to load
            self._patience = self._socket.loop.call_later(1, self._lose_patience)
        else:
            self._refuse({}, TurnedAway("limit", f"Send hello within {limits.HELLO_S} seconds of connecting"))

    async def _receive(self, message: str | bytes) -> None:
        plain: JsonMap = {}
        try:
            plain = wire.decode(message, self._outlet.subprotocol)
            check_plain(plain)
            await self._answer(frames.read_frame(plain), len(message) > limits.COSTLY_FRAME_BYTES)
            return
        except Refusal as refusal:
            self._refuse(plain, refusal)
        except UnreadableLog:
            log.error("A stored commit cannot be read", extra=self._about(plain))
            self._refuse(plain, Refusal("internal", "That part of the table's log cannot be read"))
        except (StoreUnavailable, Diverged) as fault:
            if isinstance(fault, StoreUnavailable):
                self._lobby.note_outage(fault)
            self._refuse(plain, Refusal("unavailable", "The store is not answering: send it again"))
        except Exception:
            log.exception("A frame could not be handled", extra=self._about(plain))
            self._refuse(
                plain, Refusal("internal", "Rollbook has a fault here. The server's log has the details")
            )
        # A refusal may not have waited for anything, and a flood of them must not keep others waiting.
        limited = self._lobby.settings.commands_per_second
        await asyncio.sleep(len(message) / limits.REFUSED_BYTES_PER_SECOND if limited else 0)

    def _about(self, plain: JsonMap) -> dict[str, object]:
        """For the log: the table, and the frame's name only if it is one of ours."""
        if self._place is None:
            return {}
        runner, name = self._place[0], str(plain.get("name"))
        ours = name in command.of(runner.system) or name in query.of(runner.system)
        return {"table": runner.id, "command": name if ours else None}

    async def _answer(self, frame: frames.ClientFrame, large: bool) -> None:
        lobby, send, began = self._lobby, self._outlet.send, time.monotonic()
        match frame:
            case frames.Command():
                runner, sitter = self._seated()
                commit = await self._submit(runner, sitter, frame, large)
                result = await result_of(lobby, runner, commit)
                send({"type": "ack", "id": frame.id, "seq": commit.seq, "result": result})
                lobby.metrics.commands.observe(time.monotonic() - began)
            case frames.Query():
                runner, sitter = self._seated()
                if frame.name != ContinueExport.NAME:  # a long export is not a flood
                    self._queries.take()
                question = query.read(runner.system, sitter.seat.role, frame.name, frame.args)
                if costly := large or costly_query(runner.system, question, frame.args):
                    self._costly.take()
                asking = Asking(lobby, runner, sitter.seat, self._transfer)
                result = await answer(asking, question, costly=costly)
                self._seated()  # it may have been revoked meanwhile
                send({"type": "result", "id": frame.id, "result": result})
                lobby.metrics.queries.observe(time.monotonic() - began)
                await asyncio.sleep(0)  # many are answered without waiting for anything
            case frames.Hello():
                if self._place:
                    raise Refusal("invalid", "This connection has a seat already")
                await self._join(frame)
            case frames.Create():
                self._check_key(frame.key)
                self._commands.take()
                send(await create_table(lobby.store, system_named(frame.system), frame.name, demo=frame.demo))
            case frames.Host():
                self._check_key(frame.key)
                result = await read_call(frame).answer(lobby, self._transfer)
                send({"type": "result", "id": frame.id, "result": result})

    async def _submit(self, runner: Runner, sitter: Sitter, frame: frames.Command, large: bool) -> Commit:
        try:
            self._commands.take()
            if costly := large or costly_command(runner.system, frame.name, frame.args):
                self._costly.take()
        except TooFast as too_fast:
            # Refusing a repeat would tell its sender that what is stored did not happen.
            if stored := await runner.stored(sitter.seat.id, frame):
                await asyncio.sleep(too_fast.wait_ms / 1000)
                return stored
            raise
        return await runner.submit(sitter.seat.id, frame, sitter, costly=costly)

    async def _join(self, hello: frames.Hello) -> None:
        """A sound token always passes, whatever others at its address have sent: none can be guessed."""
        try:
            self._place = await self._lobby.join(hello, self._outlet)
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                self._lobby.wrong_tokens.count(self._address)
            raise

    def _check_key(self, key: str) -> None:
        """A key that the host chose might be guessed, so past the limit it is not even compared."""
        if not self._has_key:
            self._lobby.wrong_keys.check(self._address)
        try:
            self._lobby.check_key(key)
        except Refusal:
            self._lobby.wrong_keys.count(self._address)
            raise
        self._has_key = True

    def _seated(self) -> tuple[Runner, Sitter]:
        if self._place is None:
            raise NotSeated("unauthorized", "Send hello with a seat's token first")
        if not self._place[1].seated:
            raise Refusal("unavailable", "This connection is closing: connect again")
        return self._place

    def _refuse(self, plain: JsonMap, refusal: Refusal) -> None:
        error: frames.Error = {"type": "error", "code": refusal.code, "message": refusal.message}
        frame_id = plain.get("id")
        if isinstance(frame_id, str) and len(frame_id) <= 4 * ID_LENGTH:
            error["id"] = frame_id.encode(errors="replace").decode()
        if refusal.seqs or refusal.code == "has_dependents":
            error["seqs"] = refusal.seqs
        if (
            refusal.code == "rule"
            and self._place
            and self._place[1].seat.role == "gm"
            and not plain.get("anyway")
        ):
            error["anyway"] = True
        if isinstance(refusal, TooFast):
            error["wait_ms"] = refusal.wait_ms
        self._outlet.send(error)
        self._lobby.metrics.errors.labels(refusal.code).inc()
        if isinstance(refusal, TurnedAway) or (
            refusal.code == "unauthorized" and not isinstance(refusal, NotSeated)
        ):
            self._closing = True
            self._outlet.close(CloseCode.POLICY_VIOLATION, refusal.code)


class NotSeated(Refusal):
    """Unlike a bad token or key, this leaves the connection open."""
