"""Calls that need the host key: creating, listing, linking, importing and deleting tables."""

from typing import Any, Self

from rollbook_clients.client.transport import Encoding, Transport
from rollbook_events.frames import Created
from rollbook_events.plain import JsonMap


class Host:
    """`async with Host(url, key) as host`. One call at a time; it does not reconnect."""

    def __init__(self, url: str, key: str, *, encoding: Encoding = "msgpack") -> None:
        self._url, self._key, self._encoding = url, key, encoding

    async def __aenter__(self) -> Self:
        self._transport = await Transport.open(self._url, self._encoding)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._transport.close()

    async def create(self, name: str, system: str, *, demo: bool = False) -> Created:
        frame = {"type": "create", "key": self._key, "name": name, "system": system, "demo": demo}
        created: Created = await self._transport.exchange(frame)
        return created

    async def call(self, name: str, args: JsonMap | None = None) -> Any:
        frame = {"type": "host", "id": "call", "key": self._key, "name": name, "args": args or {}}
        return (await self._transport.exchange(frame))["result"]
