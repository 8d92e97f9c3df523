"""Which server is the primary for a key: the only one, the one that Sentinel names, or a Cluster's."""

import asyncio
from contextlib import suppress
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import RedisError

from rollbook_server.store.interface import StoreUnavailable
from rollbook_server.store.pipeline import Command, new_connection
from rollbook_server.store.url import Address, Login, StoreUrl

REFRESH_EVERY_S = 1.0
ASK_TIMEOUT_S = 2.0


class Topology:
    """A single server. Subclasses follow a Sentinel or a Cluster."""

    def __init__(self, url: StoreUrl) -> None:
        self.primaries = [url.addresses[0]]

    def primary_for(self, key: bytes) -> Address:
        return self.primaries[0]

    async def refresh(self) -> None:
        """Learn where the primaries are now."""

    async def close(self) -> None:
        """Stop tracking the primaries."""


class _Polled(Topology):
    """Polls every second, since a demoted primary accepts writes for a while and then loses them."""

    def __init__(self, url: StoreUrl, login: Login) -> None:
        super().__init__(url)
        self._url = url
        self._login = login
        self._seeds = list(url.addresses)
        self._connections: dict[Address, AbstractConnection] = {}
        self._request: asyncio.Task[str] | None = None
        self._follower = asyncio.create_task(self._follow())

    async def refresh(self) -> None:
        if self._request is None or self._request.done():
            self._request = asyncio.create_task(self._ask_each_seed())
        if failures := await asyncio.shield(self._request):
            raise StoreUnavailable(f"No Redis primary was found. {failures}")

    async def close(self) -> None:
        self._follower.cancel()
        await asyncio.wait([self._follower, self._request or self._follower])
        for connection in self._connections.values():
            await connection.disconnect(nowait=True)

    async def _learn_from(self, seed: Address) -> None:
        raise NotImplementedError

    async def _ask(self, seed: Address, command: Command) -> Any:
        if seed not in self._connections:
            self._connections[seed] = new_connection(seed, self._login)
        async with asyncio.timeout(ASK_TIMEOUT_S):
            await self._connections[seed].send_command(*command)
            return await self._connections[seed].read_response()

    async def _ask_each_seed(self) -> str:
        """Try the seed nodes in turn. Returns "" at the first answer, or else every node's error."""
        failures = []
        for seed in list(self._seeds):
            try:
                await self._learn_from(seed)
            except (RedisError, OSError) as error:
                failures.append(f"{seed}: {str(error) or 'it timed out.'}")
                self._seeds.remove(seed)
                self._seeds.append(seed)
            else:
                return ""
        return " ".join(failures)

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_EVERY_S)
            with suppress(StoreUnavailable):
                await self.refresh()


class _Sentinel(_Polled):
    async def _learn_from(self, seed: Address) -> None:
        primary = await self._ask(seed, ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.service))
        if primary is None:
            raise RedisError(f"this Sentinel does not know the service {self._url.service!r}.")
        self.primaries = [Address(primary[0].decode(), int(primary[1]))]


class _Cluster(_Polled):
    def __init__(self, url: StoreUrl) -> None:
        super().__init__(url, url.login)
        self._by_slot = self.primaries * REDIS_CLUSTER_HASH_SLOTS

    def primary_for(self, key: bytes) -> Address:
        return self._by_slot[key_slot(key)]

    async def _learn_from(self, seed: Address) -> None:
        ranges = await self._ask(seed, ("CLUSTER", "SLOTS"))
        if not ranges:
            raise RedisError("this Cluster has no slots assigned.")
        primaries = set()
        for first, last, *nodes in ranges:
            # An empty host means the host that we asked.
            addresses = [Address(host.decode() if host else seed.host, port) for host, port, *_ in nodes]
            primaries.add(addresses[0])
            self._by_slot[first : last + 1] = addresses[:1] * (last + 1 - first)
            self._seeds += [address for address in addresses if address not in self._seeds]
        self.primaries = sorted(primaries)


def topology_of(url: StoreUrl) -> Topology:
    if url.kind == "sentinel":
        return _Sentinel(url, url.sentinel_login)
    return _Cluster(url) if url.kind == "cluster" else Topology(url)
