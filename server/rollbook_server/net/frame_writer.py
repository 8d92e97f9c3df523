"""Writing frames to one client without ever waiting for it."""

import struct

from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from rollbook_events import wire
from rollbook_server import limits


def encode_message(frame: object, subprotocol: str) -> bytes:
    """A whole websocket message. A server masks nothing, so the same bytes serve every client."""
    payload = wire.encode(frame, subprotocol)
    first, size = 0x82 if subprotocol == wire.MSGPACK else 0x81, len(payload)
    if size < 126:
        return struct.pack("!BB", first, size) + payload
    if size < 65536:
        return struct.pack("!BBH", first, 126, size) + payload
    return struct.pack("!BBQ", first, 127, size) + payload


class FrameWriter:
    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self.subprotocol: str = socket.subprotocol or wire.JSON
        self._held: bytes | None = None

    def encode(self, frame: object) -> bytes:
        return encode_message(frame, self.subprotocol)

    def hold(self) -> None:
        """Keep what is written until the next `send`, so that a commit and its ack cost one system call."""
        self._held = self._held or b""

    def write(self, message: bytes) -> None:
        if self._held is not None:
            self._held += message
        elif self._socket.protocol.state is State.OPEN and not self._socket.transport.is_closing():
            if self._socket.transport.get_write_buffer_size() > limits.BACKLOG_BYTES:
                self._socket.transport.abort()  # it has stopped reading, so a polite close would hang
            else:
                self._socket.transport.write(message)

    def send(self, frame: object) -> None:
        held, self._held = self._held or b"", None
        self.write(held + self.encode(frame))

    def close(self, code: int, reason: str) -> None:
        """Start the closing handshake, without waiting for it. Keepalive ends a client that never answers."""
        held, self._held = self._held, None
        if held:
            self.write(held)
        if self._socket.protocol.state is State.OPEN and not self._socket.transport.is_closing():
            self._socket.protocol.send_close(code, reason)
            self._socket.send_data()
            self._socket.loop.call_later(self._socket.close_timeout or 0, self._socket.transport.abort)
