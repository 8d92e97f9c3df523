"""Another table on the same server, rolling a die every 25 ms, to see how long it is kept waiting."""

import asyncio
import multiprocessing
import time
from contextlib import asynccontextmanager

from rollbook_clients.client import Client

LONGEST_S = 7200


def _keep_rolling(url, token, running, waits):
    """In a process of its own, so that it waits for the server alone."""

    async def roll():
        async with Client(url, token) as seat:
            end = time.monotonic() + LONGEST_S
            while running.is_set() and time.monotonic() < end:
                start = time.perf_counter()
                await seat.send("roll", {"dice": "1d20"})
                waits.put((time.perf_counter() - start) * 1000)
                await asyncio.sleep(0.025)

    asyncio.run(roll())
    waits.cancel_join_thread()


class Neighbour:
    def __init__(self, waits):
        self._waits = waits

    async def _so_far(self):
        """Ends with a roll that was not yet answered, so a stall that is still going on counts."""
        waits = []
        while not self._waits.empty():
            waits.append(self._waits.get())
        return [*waits, await asyncio.to_thread(self._waits.get, timeout=60)]

    async def waits_ms(self, work, then_s=0.1):
        """Each wait during `work`, and for a while after, since freeing its memory counts too."""
        await self._so_far()
        await work
        await asyncio.sleep(then_s)
        return await self._so_far()


@asynccontextmanager
async def neighbour(url, token):
    context = multiprocessing.get_context("spawn")
    running, waits = context.Event(), context.Queue()
    running.set()
    process = context.Process(target=_keep_rolling, args=(url, token, running, waits))
    process.start()
    try:
        next_door = Neighbour(waits)
        await next_door.waits_ms(asyncio.sleep(0.5))
        yield next_door
    finally:
        running.clear()
        await asyncio.to_thread(process.join)
