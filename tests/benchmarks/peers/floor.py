"""The floor: the least that our stack can do for a command, with no rules, seats or views.

websockets, msgpack, two HMAC dice, three events, a hash link, and a group-committed append with fsync.
"""

import asyncio
import collections
import os
from contextlib import suppress

import msgpack
import uvloop
from floor_game import Game
from redis.asyncio import Redis
from websockets import ConnectionClosed
from websockets.asyncio.server import broadcast, serve

APPEND = """
if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
redis.call('XADD', KEYS[1], (ARGV[1] + 1) .. '-0', 'd', ARGV[2])
return 1
"""


class Store:
    """One pipeline in flight; whatever arrives meanwhile forms the next one."""

    def __init__(self):
        self.waiting, self.flusher = [], None

    async def connect(self):
        self.redis = Redis.from_url(os.environ["REDIS_URL"])
        self.sha = await self.redis.script_load(APPEND)

    def append(self, key, expected, data):
        future = asyncio.get_running_loop().create_future()
        self.waiting.append((future, key, expected, data))
        self.flusher = self.flusher or asyncio.create_task(self.flush())
        return future

    async def flush(self):
        while self.waiting:
            batch, self.waiting = self.waiting, []
            pipeline = self.redis.pipeline(transaction=False)
            for _, *args in batch:
                pipeline.evalsha(self.sha, 1, *args)
            for (future, *_), reply in zip(batch, await pipeline.execute(), strict=True):
                future.set_result(reply)
        self.flusher = None


games, seats, store = collections.defaultdict(Game), collections.defaultdict(set), Store()


async def handle(table, raw):
    game, message = games[table], msgpack.unpackb(raw)
    events, link = game.decide(message)
    update = msgpack.packb({"seq": message["seq"] + 1, "events": events, "link": link})
    if not await store.append(f"table:{table}", message["seq"], update):
        raise RuntimeError("stale command")
    game.commit(events, link)
    return update


async def seat(socket):
    table = socket.request.path[1:]
    seats[table].add(socket)
    with suppress(ConnectionClosed):
        async for raw in socket:
            broadcast(seats[table], await handle(table, raw))
    seats[table].discard(socket)


async def main():
    await store.connect()
    server = await serve(seat, "127.0.0.1", int(os.environ["PORT"]), compression=None)
    await server.serve_forever()


uvloop.run(main())
