"""Writing frames to one client without ever waiting for it.

Messages go straight to the transport, because `ServerConnection.send` would frame a commit again for each
client and wait for slow ones. This is correct only while compression is off.
"""

import asyncio

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from rollbook_events import wire
from rollbook_server import limits

CLOSE_TIMEOUT_S = 2.0


def encode_message(frame: object, subprotocol: str) -> bytes:
    """A complete websocket message. Server frames are unmasked, so the same bytes suit every client."""
    opcode = Opcode.BINARY if subprotocol == wire.MSGPACK else Opcode.TEXT
    return Frame(opcode, wire.encode(frame, subprotocol)).serialize(mask=False)


class FrameWriter:
    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self.subprotocol: str = socket.subprotocol or wire.JSON
        self._held: bytes | None = None
        self._closing: asyncio.Task[None] | None = None

    def encode(self, frame: object) -> bytes:
        return encode_message(frame, self.subprotocol)

    def hold(self) -> None:
        """Buffer writes until the next `send`, so that a commit and its ack cost one system call."""
        self._held = self._held or b""

    def write(self, message: bytes) -> None:
        if self._held is not None:
            self._held += message
        elif self._is_open():
            if self._socket.transport.get_write_buffer_size() > limits.BACKLOG_BYTES:
                self._socket.transport.abort()  # the client is not reading, so a close frame would not arrive
            else:
                self._socket.transport.write(message)

    def send(self, frame: object) -> None:
        held, self._held = self._held or b"", None
        self.write(held + self.encode(frame))

    def close(self, code: int, reason: str) -> None:
        """Start the closing handshake without waiting for it. Later writes are dropped."""
        held, self._held = self._held, None
        if held:
            self.write(held)
        if self._is_open():
            self._closing = asyncio.create_task(self._socket.close(code, reason))
            # The library's own timeout starts only once the write buffer has drained.
            asyncio.get_running_loop().call_later(CLOSE_TIMEOUT_S, self._socket.transport.abort)

    def _is_open(self) -> bool:
        socket = self._socket
        return self._closing is None and socket.state is State.OPEN and not socket.transport.is_closing()
