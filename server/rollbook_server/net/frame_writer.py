"""Writing frames to one client without ever waiting for it.

Messages go straight to the transport, because `ServerConnection.send` would frame a commit again for each
client and wait for slow ones. This is correct only while compression is off.
"""

import asyncio
import logging
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from rollbook_events import wire
from rollbook_events.in_parts import FEW, encode_in_parts
from rollbook_server import limits

CLOSE_TIMEOUT_S = 2.0

log = logging.getLogger(__name__)


def encode_frame(frame: Any, subprotocol: str) -> bytes:
    small = frame["type"] == "commit" and len(frame["events"]) + len(frame["patch"]) <= FEW
    return wire.encode(frame, subprotocol) if small else encode_in_parts(frame, subprotocol)


def encode_message(frame: object, subprotocol: str) -> bytes:
    """A complete websocket message. Server frames are unmasked, so the same bytes suit every client."""
    opcode = Opcode.BINARY if subprotocol == wire.MSGPACK else Opcode.TEXT
    return Frame(opcode, encode_frame(frame, subprotocol)).serialize(mask=False)


class FrameWriter:
    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self.subprotocol: str = socket.subprotocol or wire.JSON
        self._held: bytes | None = None
        self._largest = 0  # of the messages that may still be waiting
        self._closing: asyncio.Task[None] | None = None

    def encode(self, frame: object) -> bytes:
        return encode_message(frame, self.subprotocol)

    def hold(self) -> None:
        """Buffer writes until the next answer, so that a commit and its ack cost one system call."""
        self._held = self._held or b""

    def write(self, message: bytes) -> None:
        if self._held is not None:
            self._held += message
        elif self._is_open():
            waiting = self._socket.transport.get_write_buffer_size()
            # One message is not counted, so that a view of any size can be taken in.
            if waiting > limits.BACKLOG_BYTES + self._largest:
                log.warning("A client that was not reading was dropped, with %d bytes waiting", waiting)
                self._socket.transport.abort()  # a close frame would not arrive
            else:
                self._largest = max(min(self._largest, waiting), len(message))
                self._socket.transport.write(message)

    def send(self, frame: object) -> None:
        self.release(self.encode(frame))

    def release(self, message: bytes) -> None:
        held, self._held = self._held or b"", None
        self.write(held + message)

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
