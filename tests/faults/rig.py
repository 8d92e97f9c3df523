"""Two server processes on one Redis deployment, each through proxies of its own, and the faults."""

import asyncio
import random
import tempfile
import time
from contextlib import suppress

from faults.forked_server import ForkedServer
from faults.one_address import one_address_redis
from rollbook_server.store import scripts
from rollbook_server.store.keys import TABLES, keys_of
from support.migration import Migration
from support.proxy import Proxy
from support.stores import DEPLOYMENTS, wait_until

PATIENCE_S = 180
SETUPS = DEPLOYMENTS | {"one-address": one_address_redis}


class Rig:
    def __init__(self, kind, chance):
        self.kind, self.chance = kind, chance
        self.servers, self.redis_proxies, self.parties = [], [], []
        self.fails_over = kind in ("sentinel", "one-address")
        self.target = None  # the party that the next fault is aimed at
        self.copying = None  # its fork or import, if it is making one
        self._on_reply = lambda reply: None

    async def build(self, stack, sabotage):
        self.redis = stack.enter_context(SETUPS[self.kind]())
        for _ in range(2):
            url = await self._proxied_url(stack)
            flags = ["--redis", url, "--replicas", "1" if self.fails_over else "0"]
            server = ForkedServer(stack.enter_context(tempfile.TemporaryDirectory()), *flags)
            server.sabotage = sabotage
            self.servers.append(server)
            stack.callback(server.close)
        await self._start_servers()
        return self

    async def _start_servers(self):
        """On threads, since they need this loop's proxies."""
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in self.servers))

    async def _proxied_url(self, stack):
        """Sentinel and Cluster name their nodes in replies, where the proxies put their own ports instead."""
        proxies = {}

        def redirect(reply):
            self._on_reply(reply)
            if b"127.0.0.1\r\n" in reply:
                for port, proxy in proxies.items():
                    for form in (b"127.0.0.1\r\n:%d\r\n", b"127.0.0.1\r\n$5\r\n%d\r\n"):
                        reply = reply.replace(form % port, form % proxy.port)
            return reply

        url = self.redis.url
        for node in [*self.redis.nodes, *getattr(self.redis, "sentinels", ())]:
            proxies[node.port] = await stack.enter_async_context(
                Proxy(lambda n=node: self._behind(n), redirect)
            )
            url = url.replace(node.address, f"127.0.0.1:{proxies[node.port].port}")
        self.redis_proxies += proxies.values()
        return url

    def _behind(self, node):
        return (self.redis.addressed if self.kind == "one-address" else node).port

    async def redis_replies(self, count, holding=b""):
        """Wait for so many. Unlike a delay, this reaches the same steps on a slow machine as on a fast."""
        seen = asyncio.Semaphore(0)
        self._on_reply = lambda reply: holding in reply and seen.release()
        for _ in range(count):
            await seen.acquire()

    @property
    def players(self):
        return [player for party in self.parties for player in party.players]

    def _a_primary(self):
        return self.redis.primary_for(self.target.table)

    def _revive(self, node):
        node.start()
        if self.fails_over:
            # Sentinel would do this too, ten seconds later.
            def in_line():
                primary = self.redis.primary_for()
                for each in self.redis.nodes:
                    if each is not primary and each.client.info("replication")["role"] == "master":
                        each.client.replicaof("127.0.0.1", primary.port)
                return True

            wait_until(in_line, "the old primary to follow the new")
        self.redis.wait_until_healthy()

    # The faults. Each returns once what it broke is running again.

    async def kill_server(self):
        server = self.chance.choice(self.servers)
        server.process.kill()
        await asyncio.sleep(self.chance.uniform(0, 0.4))  # while its seats go to the other
        await asyncio.to_thread(lambda: (server.kill(), server.start()))

    async def stop_server(self):
        server = self.chance.choice(self.servers)
        await asyncio.to_thread(lambda: (server.stop(), server.start_afresh()))

    async def kill_redis(self):
        """Where it has a replica, it stays down until that has taken its place."""
        node = self._a_primary()
        if self.fails_over:
            node = await asyncio.to_thread(self.redis.fail_over)
        node.kill()
        await asyncio.to_thread(self._revive, node)

    async def kill_servers_and_redis(self):
        for server in self.servers:
            server.kill()
        await self.kill_redis()
        await self._start_servers()

    async def move_address(self):
        """A failover with both nodes up. Open connections stay on the old one, as it takes writes in vain."""
        old, new = self.redis.addressed, self.redis.standby
        steps = [
            lambda: old.client.replicaof("127.0.0.1", new.port),
            lambda: setattr(self.redis, "addressed", new),
        ]
        new.client.replicaof("NO", "ONE")
        for step in self.chance.sample(steps, 2):
            await asyncio.sleep(self.chance.uniform(0, 0.5))
            step()
        await asyncio.to_thread(self.redis.wait_until_healthy)

    async def reshard(self):
        """Move the slots of any copy being staged, of the party's table and of the list of tables."""
        await asyncio.to_thread(self._reshard, random.Random(self.chance.random()))

    def _reshard(self, chance):
        logs = [(key, node) for node in self.redis.nodes for key in node.client.keys(keys_of("*").log)]
        staged = [(lifetime, key) for key, node in logs if (lifetime := node.client.pttl(key)) > 0]
        for name in [*([max(staged)[1].decode()] if staged else []), self.target.table, TABLES.decode()]:
            with Migration(self.redis, name, chance.choice) as migration:
                while keys := migration.keys_left():
                    time.sleep(chance.uniform(0, 0.1))
                    migration.move(chance.choice(sorted(keys)))
                time.sleep(chance.uniform(0, 0.3))

    async def freeze_redis(self):
        with self._a_primary().frozen():
            await asyncio.sleep(self.chance.uniform(0.1, 1))

    async def cut_redis(self):
        for proxy in self.redis_proxies:
            proxy.cut()

    async def cut_clients(self):
        proxies = [proxy for party in self.parties for proxy in party.proxies]
        for proxy in self.chance.sample(proxies, len(proxies) // 2):
            proxy.cut()

    async def drop_redis_reply(self):
        """The one that publishes a copy, if that is still to come."""
        if not (self.copying and await self._drop(self.redis_proxies, scripts.PUBLISH, self.copying.done)):
            await self._drop(self.redis_proxies, scripts.APPEND)

    async def drop_client_reply(self):
        await self._drop(self.target.proxies, b"")

    async def _drop(self, proxies, words, too_late=lambda: False):
        dropped = asyncio.Event()
        async with asyncio.timeout(PATIENCE_S):
            while not (dropped.is_set() or too_late()):  # again, if the link was lost before its reply came
                for proxy in proxies:
                    proxy.drop_reply_to(words, dropped)
                with suppress(TimeoutError):
                    await asyncio.wait_for(dropped.wait(), 0.2)
        sprung = dropped.is_set()
        dropped.set()  # which disarms the other proxies
        return sprung

    async def damage_snapshots(self):
        """The newest of every table. Then a server is killed, so that it has to load them."""
        client = self._a_primary().client
        while not client.exists(keys_of(self.target.table).snapshots):
            self.target.pace.rush(10)
            await asyncio.sleep(0.1)
        spoil = self.chance.choice([_flip_a_byte, lambda data: data[: len(data) // 2], lambda data: b"junk"])
        for party in self.parties:
            client, key = self.redis.primary_for(party.table).client, keys_of(party.table).snapshots
            for data, seq in client.zrange(key, -2, -1, withscores=True):
                client.pipeline().zrem(key, data).zadd(key, {spoil(data): seq}).execute()
        await self.kill_server()


def _flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


_OF_REDIS = (
    Rig.kill_redis,
    Rig.kill_servers_and_redis,
    Rig.freeze_redis,
    Rig.cut_redis,
    Rig.drop_redis_reply,
)
_OF_THE_REST = (
    Rig.kill_server,
    Rig.stop_server,
    Rig.cut_clients,
    Rig.drop_client_reply,
    Rig.damage_snapshots,
)
_OF_ONE_SETUP = {"cluster": (Rig.reshard,), "one-address": (Rig.move_address,)}


def redis_faults_on(kind):
    return (*_OF_REDIS, *_OF_ONE_SETUP.get(kind, ()))


def faults_on(kind):
    return (*redis_faults_on(kind), *_OF_THE_REST)
