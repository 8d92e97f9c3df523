"""One websocket to a server, carrying frames."""

from typing import Any, Literal

from websockets import Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from rollbook_clients.client.errors import Disconnected, Refused
from rollbook_events import limits, wire

Encoding = Literal["msgpack", "json"]


class Line:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._subprotocol = socket.subprotocol or wire.JSON

    @classmethod
    async def open(cls, url: str, encoding: Encoding) -> "Line":
        offered = Subprotocol(wire.MSGPACK if encoding == "msgpack" else wire.JSON)
        try:
            return cls(await connect(url, subprotocols=[offered], compression=None, max_size=None))
        except (OSError, ValueError, WebSocketException) as fault:
            raise Disconnected(f"Cannot reach {url}: {fault or 'it did not answer in time'}") from None

    def encode(self, frame: object) -> bytes:
        """An oversized frame is refused here: the server would hang up, and it would be resent for ever."""
        data = wire.encode(frame, self._subprotocol)
        if len(data) > limits.FRAME_BYTES:
            message = f"A frame may hold {limits.FRAME_BYTES:,} bytes, not {len(data):,}"
            raise Refused({"type": "error", "code": "limit", "message": message})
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

    async def exchange(self, frame: object) -> Any:
        """For a line on which nothing arrives unasked."""
        await self.send(self.encode(frame))
        answer = await self.receive()
        if answer["type"] == "error":
            raise Refused(answer)
        return answer

    async def close(self) -> None:
        await self._socket.close()
