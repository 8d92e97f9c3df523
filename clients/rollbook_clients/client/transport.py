"""One websocket to a server: connecting, and encoding and decoding frames."""

from typing import Any, Literal

from websockets import InvalidProxy, Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from rollbook_clients.client.errors import Disconnected, refused, refused_locally
from rollbook_clients.client.links import is_local, socket_url
from rollbook_events import limits, wire
from rollbook_events.refusal import Refusal

Encoding = Literal["msgpack", "json"]


class Transport:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._subprotocol = socket.subprotocol or wire.JSON

    @classmethod
    async def open(cls, url: str, encoding: Encoding) -> "Transport":
        url = socket_url(url)
        offered = Subprotocol(wire.MSGPACK if encoding == "msgpack" else wire.JSON)
        try:
            # A proxy's loopback is not this machine's.
            proxy = None if is_local(url) else get_proxy(parse_uri(url))
            return cls(
                await connect(url, subprotocols=[offered], compression=None, max_size=None, proxy=proxy)
            )
        except ImportError:
            raise Disconnected(
                f"Cannot reach {url} through a SOCKS proxy: install python-socks[asyncio], "
                "or name the server in no_proxy"
            ) from None
        except InvalidProxy as fault:  # Its own message would quote the proxy's password.
            raise Disconnected(f"Cannot reach {url} through the environment's proxy: {fault.msg}") from None
        except ConnectionRefusedError:
            if proxy:
                raise Disconnected(f"Cannot reach {url}: its proxy is not listening") from None
            raise Disconnected(
                f"Cannot reach {url}: nothing is listening there. Is the server running?"
            ) from None
        except (OSError, ValueError, WebSocketException) as fault:
            raise Disconnected(f"Cannot reach {url}: {str(fault) or 'it did not answer in time'}") from None

    def encode(self, frame: object) -> bytes:
        """Refuses a frame that the server could not answer by its id: its caller would wait for ever."""
        try:
            data = wire.encode(frame, self._subprotocol)
            wire.decode(data, self._subprotocol)
        except (TypeError, ValueError, OverflowError, Refusal):
            message = "Only lists, maps with text keys, text, whole numbers, true, false and null can be sent"
            raise refused_locally("invalid", message) from None
        if len(data) > limits.FRAME_BYTES:
            raise refused_locally(
                "limit", f"A frame may hold {limits.FRAME_BYTES:,} bytes, not {len(data):,}"
            )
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
        """Send a frame and return the next one. Only for use before `hello`, when nothing is pushed."""
        await self.send(self.encode(frame))
        answer = await self.receive()
        if answer["type"] == "error":
            raise refused(answer)
        return answer

    async def close(self) -> None:
        await self._socket.close()
