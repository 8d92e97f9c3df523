"""Which server is the primary for a key: the only one, the one that Sentinel names, or a Cluster's."""

import asyncio
from contextlib import suppress
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import RedisError

from rollbook_server.store.line import Command, new_connection
from rollbook_server.store.url import Address, Login, StoreUrl
from rollbook_server.store.values import StoreUnavailable

REFRESH_EVERY_S = 1.0
ASK_TIMEOUT_S = 2.0


class Topology:
    """A single server, which never moves."""

    def __init__(self, url: StoreUrl) -> None:
        self.primaries = [url.addresses[0]]

    def primary_for(self, key: bytes) -> Address:
        return self.primaries[0]

    async def refresh(self) -> None:
        """Learn where the primaries are now."""

    async def close(self) -> None:
        """Stop following them."""


class _Moving(Topology):
    """Asks every second, since a deposed primary takes writes for a while without error, and loses them."""

    def __init__(self, url: StoreUrl, login: Login) -> None:
        super().__init__(url)
        self._url = url
        self._login = login
        self._guides = list(url.addresses)
        self._connections: dict[Address, AbstractConnection] = {}
        self._asking: asyncio.Task[str] | None = None
        self._follower = asyncio.create_task(self._follow())

    async def refresh(self) -> None:
        if self._asking is None or self._asking.done():
            self._asking = asyncio.create_task(self._ask_each_guide())
        if failures := await asyncio.shield(self._asking):
            raise StoreUnavailable(f"No Redis primary was found. {failures}")

    async def close(self) -> None:
        self._follower.cancel()
        await asyncio.wait([self._follower, self._asking or self._follower])
        for connection in self._connections.values():
            await connection.disconnect(nowait=True)

    async def _learn_from(self, guide: Address) -> None:
        raise NotImplementedError

    async def _ask(self, guide: Address, command: Command) -> Any:
        if guide not in self._connections:
            self._connections[guide] = new_connection(guide, self._login)
        async with asyncio.timeout(ASK_TIMEOUT_S):
            await self._connections[guide].send_command(*command)
            return await self._connections[guide].read_response()

    async def _ask_each_guide(self) -> str:
        """Stop at the first that knows. If none does, say what went wrong with each."""
        failures = []
        for guide in list(self._guides):
            try:
                await self._learn_from(guide)
            except (RedisError, OSError) as error:
                failures.append(f"{guide}: {str(error) or 'it timed out.'}")
                self._guides.remove(guide)
                self._guides.append(guide)
            else:
                return ""
        return " ".join(failures)

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_EVERY_S)
            with suppress(StoreUnavailable):
                await self.refresh()


class _Sentinel(_Moving):
    async def _learn_from(self, guide: Address) -> None:
        primary = await self._ask(guide, ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.service))
        if primary is None:
            raise RedisError(f"this Sentinel does not know the service {self._url.service!r}.")
        self.primaries = [Address(primary[0].decode(), int(primary[1]))]


class _Cluster(_Moving):
    def __init__(self, url: StoreUrl) -> None:
        super().__init__(url, url.login)
        self._by_slot = self.primaries * REDIS_CLUSTER_HASH_SLOTS

    def primary_for(self, key: bytes) -> Address:
        return self._by_slot[key_slot(key)]

    async def _learn_from(self, guide: Address) -> None:
        ranges = await self._ask(guide, ("CLUSTER", "SLOTS"))
        if not ranges:
            raise RedisError("this Cluster has no slots assigned.")
        primaries = set()
        for first, last, *nodes in ranges:
            # A node that gives no host means the one by which it was reached.
            addresses = [Address(host.decode() if host else guide.host, port) for host, port, *_ in nodes]
            primaries.add(addresses[0])
            self._by_slot[first : last + 1] = addresses[:1] * (last + 1 - first)
            self._guides += [address for address in addresses if address not in self._guides]
        self.primaries = sorted(primaries)


def topology_of(url: StoreUrl) -> Topology:
    if url.kind == "sentinel":
        return _Sentinel(url, url.sentinel_login)
    return _Cluster(url) if url.kind == "cluster" else Topology(url)
