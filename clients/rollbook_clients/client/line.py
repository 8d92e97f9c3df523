"""One websocket to a server, carrying frames."""

from typing import Any, Literal

from websockets import Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from rollbook_clients.client.errors import Disconnected, refused, unsendable
from rollbook_clients.client.links import socket_url
from rollbook_events import limits, wire
from rollbook_events.refusal import Refusal

Encoding = Literal["msgpack", "json"]


class Line:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._subprotocol = socket.subprotocol or wire.JSON

    @classmethod
    async def open(cls, url: str, encoding: Encoding) -> "Line":
        url = socket_url(url)
        offered = Subprotocol(wire.MSGPACK if encoding == "msgpack" else wire.JSON)
        try:
            return cls(await connect(url, subprotocols=[offered], compression=None, max_size=None))
        except ConnectionRefusedError:
            raise Disconnected(
                f"Cannot reach {url}: nothing is listening there. Is the server running?"
            ) from None
        except (OSError, ValueError, WebSocketException) as fault:
            raise Disconnected(f"Cannot reach {url}: {str(fault) or 'it did not answer in time'}") from None

    def encode(self, frame: object) -> bytes:
        """Refuses what the server would answer without its id, or by hanging up: that would wait for ever."""
        try:
            data = wire.encode(frame, self._subprotocol)
            wire.decode(data, self._subprotocol)
        except (TypeError, ValueError, OverflowError, Refusal):
            message = "Only lists, maps with text keys, text, whole numbers, true, false and null can be sent"
            raise unsendable("invalid", message) from None
        if len(data) > limits.FRAME_BYTES:
            raise unsendable("limit", f"A frame may hold {limits.FRAME_BYTES:,} bytes, not {len(data):,}")
        return data

    async def send(self, data: bytes) -> None:
        try:
            await self._socket.send(data, text=self._subprotocol == wire.JSON)
        except WebSocketException as fault:
            raise Disconnected(f"The connection was lost: {fault}") from None

    async def receive(self) -> Any:
        try:
            return wire.decode(await self._socket.recv(), self._subprotocol)
        except WebSocketException as fault:
            raise Disconnected(f"The connection was lost: {fault}") from None
        except Refusal:
            raise Disconnected("What answers at that address is not Rollbook") from None

    async def exchange(self, frame: object) -> Any:
        """For a line on which nothing arrives unasked."""
        await self.send(self.encode(frame))
        answer = await self.receive()
        if answer["type"] == "error":
            raise refused(answer)
        return answer

    async def close(self) -> None:
        await self._socket.close()
