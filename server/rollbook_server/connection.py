"""One websocket: reading its frames, one at a time, and answering each."""

import logging
from contextlib import suppress

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from rollbook_domain.audit.queries import ContinueExport
from rollbook_domain.engine.commands import query
from rollbook_domain.systems import system_named
from rollbook_events import frames, limits, wire
from rollbook_events.plain import JsonMap, check_plain
from rollbook_events.refusal import Refusal
from rollbook_server import exporting, importing  # noqa: F401 - they register their calls
from rollbook_server.aftermath import result_of
from rollbook_server.answers import Asking, answer
from rollbook_server.founding import create_table
from rollbook_server.gallery import Sitter
from rollbook_server.hosting import read_call
from rollbook_server.lobby import Lobby
from rollbook_server.outlet import Outlet
from rollbook_server.pace import Pace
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
        self._commands = Pace(rate, 4 * rate, "commands")
        self._queries = Pace(2 * rate, 8 * rate, "queries")
        self._transfer = Transfer()
        self._turned_away = False

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while True:
                    message = await self._socket.recv()
                    if not self._turned_away:
                        await self._receive(message)
        finally:
            if self._place:
                self._place[0].leave(self._place[1])
            await self._transfer.close()

    async def _receive(self, message: str | bytes) -> None:
        plain: JsonMap = {}
        try:
            plain = wire.decode(message, self._outlet.subprotocol)
            check_plain(plain)
            await self._answer(frames.read_frame(plain))
        except Refusal as refusal:
            self._refuse(plain, refusal)
        except (StoreUnavailable, Diverged):
            self._refuse(plain, Refusal("unavailable", "The store is not answering: send it again"))
        except Exception:
            log.exception("A frame could not be handled")
            self._refuse(
                plain, Refusal("internal", "Rollbook has a fault here. The server's log has the details")
            )

    async def _answer(self, frame: frames.ClientFrame) -> None:
        lobby, send = self._lobby, self._outlet.send
        match frame:
            case frames.Command():
                runner, sitter = self._seated()
                self._commands.take()
                commit = await runner.submit(sitter.seat.id, frame, sitter)
                result = await result_of(lobby, runner, commit)
                send({"type": "ack", "id": frame.id, "seq": commit.seq, "result": result})
            case frames.Query():
                runner, sitter = self._seated()
                if frame.name != ContinueExport.NAME:  # a long export is not a flood
                    self._queries.take()
                question = query.read(runner.system, sitter.seat.role, frame.name, frame.args)
                result = await answer(Asking(lobby, runner, sitter.seat, self._transfer), question)
                self._seated()  # it may have been revoked meanwhile
                send({"type": "result", "id": frame.id, "result": result})
            case frames.Hello():
                if self._place:
                    raise Refusal("invalid", "This connection has a seat already")
                self._place = await lobby.join(frame, self._outlet)
            case frames.Create():
                lobby.check_key(frame.key)
                self._commands.take()
                send(await create_table(lobby.store, system_named(frame.system), frame.name, demo=frame.demo))
            case frames.Host():
                lobby.check_key(frame.key)
                result = await read_call(frame).answer(lobby, self._transfer)
                send({"type": "result", "id": frame.id, "result": result})

    def _seated(self) -> tuple[Runner, Sitter]:
        if self._place is None:
            raise NotSeated("unauthorized", "Send hello with a seat's token first")
        if not self._place[1].seated:
            raise Refusal("unavailable", "This connection is closing: connect again")
        return self._place

    def _refuse(self, plain: JsonMap, refusal: Refusal) -> None:
        error: frames.Error = {"type": "error", "code": refusal.code, "message": refusal.message}
        frame_id = plain.get("id")
        if isinstance(frame_id, str) and len(frame_id) <= 4 * limits.ID_LENGTH:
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
        self._outlet.send(error)
        if refusal.code == "unauthorized" and not isinstance(refusal, NotSeated):
            self._turned_away = True
            self._outlet.close(CloseCode.POLICY_VIOLATION, "unauthorized")


class NotSeated(Refusal):
    """Unlike a bad token or key, this leaves the connection open."""
