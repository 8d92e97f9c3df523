"""Two server processes on one Redis deployment, each through proxies of its own, and the faults."""

import asyncio
import tempfile
from contextlib import suppress

from rollbook_server.store import scripts
from rollbook_server.store.keys import keys_of
from support.proxy import Proxy
from support.servers import ServerProcess
from support.stores import DEPLOYMENTS, wait_until

PATIENCE_S = 180


class Rig:
    def __init__(self, kind, chance):
        self.kind, self.chance = kind, chance
        self.servers, self.redis_proxies, self.parties = [], [], []

    async def build(self, stack, program):
        self.redis = stack.enter_context(DEPLOYMENTS[self.kind]())
        for _ in range(2):
            url = await self._proxied_url(stack)
            flags = ["--redis", url, "--replicas", "1" if self.kind == "sentinel" else "0"]
            server = ServerProcess(stack.enter_context(tempfile.TemporaryDirectory()), *flags)
            server.program = program
            await asyncio.to_thread(server.start)  # it needs this loop's proxies
            stack.callback(server.kill)
            self.servers.append(server)
        return self

    async def _proxied_url(self, stack):
        """Sentinel and Cluster name their nodes in replies, where the proxies put their own ports instead."""
        proxies = {}

        def redirect(reply):
            if b"127.0.0.1\r\n" in reply:
                for port, proxy in proxies.items():
                    for form in (b"127.0.0.1\r\n:%d\r\n", b"127.0.0.1\r\n$5\r\n%d\r\n"):
                        reply = reply.replace(form % port, form % proxy.port)
            return reply

        url = self.redis.url
        for node in [*self.redis.nodes, *getattr(self.redis, "sentinels", ())]:
            proxies[node.port] = await stack.enter_async_context(Proxy(lambda n=node: n.port, redirect))
            url = url.replace(node.address, f"127.0.0.1:{proxies[node.port].port}")
        self.redis_proxies += proxies.values()
        return url

    @property
    def players(self):
        return [player for party in self.parties for player in party.players]

    def _a_primary(self):
        return self.redis.primary_for(self.chance.choice(self.parties).table)

    def _revive(self, node):
        node.start()
        if self.kind == "sentinel":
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
        await asyncio.to_thread(lambda: (server.kill(), server.start()))

    async def stop_server(self):
        server = self.chance.choice(self.servers)
        await asyncio.to_thread(lambda: (server.stop(), server.start()))

    async def kill_redis(self):
        """Under Sentinel, it stays down until a replica has taken its place."""
        node = self._a_primary()
        if self.kind == "sentinel":
            node = await asyncio.to_thread(self.redis.fail_over)
        node.kill()
        await asyncio.to_thread(self._revive, node)

    async def kill_servers_and_redis(self):
        for server in self.servers:
            server.kill()
        await self.kill_redis()
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in self.servers))

    async def freeze_redis(self):
        with self._a_primary().frozen():
            await asyncio.sleep(self.chance.uniform(0.1, 1))

    async def cut_redis(self):
        for proxy in self.redis_proxies:
            proxy.cut()

    async def cut_clients(self):
        for player in self.chance.sample(self.players, len(self.players) // 2):
            player.proxy.cut()

    async def drop_redis_reply(self):
        await self._drop(self.redis_proxies, scripts.APPEND)

    async def drop_client_reply(self):
        await self._drop([player.proxy for player in self.chance.choice(self.parties).players], b"")

    async def _drop(self, proxies, words):
        dropped = asyncio.Event()
        async with asyncio.timeout(PATIENCE_S):
            while not dropped.is_set():  # again, if another fault took the link before its reply came
                for proxy in proxies:
                    proxy.drop_reply_to(words, dropped)
                with suppress(TimeoutError):
                    await asyncio.wait_for(dropped.wait(), 1)

    async def damage_snapshots(self):
        """The newest of every table. Then a server is killed, so that it has to load them."""
        spoil = self.chance.choice([_flip_a_byte, lambda data: data[: len(data) // 2], lambda data: b"junk"])
        for party in self.parties:
            client, key = self.redis.primary_for(party.table).client, keys_of(party.table).snapshots
            for data, seq in client.zrange(key, -2, -1, withscores=True):
                client.pipeline().zrem(key, data).zadd(key, {spoil(data): seq}).execute()
        await self.kill_server()


def _flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


FAULTS = (
    Rig.kill_server,
    Rig.stop_server,
    Rig.kill_redis,
    Rig.kill_servers_and_redis,
    Rig.freeze_redis,
    Rig.cut_redis,
    Rig.cut_clients,
    Rig.drop_redis_reply,
    Rig.drop_client_reply,
    Rig.damage_snapshots,
)
