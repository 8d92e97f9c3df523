"""What a revision costs by how far back it reaches, and how long another table waits meanwhile."""

import asyncio
import tempfile
import time
from contextlib import AsyncExitStack
from statistics import median

from machine import cpu_us, durable_redis
from neighbour import neighbour
from workload import GUNNER, attack_of, seat_tables, summarized

from rollbook_clients.client import Client
from support.servers import ServerProcess

ROUNDS = {100: 5, 1_000: 3, 10_000: 1}  # by reach
ATTACKS = 200


def _edit(table, before, *, every):
    """A condition that changes every later attack's odds, or the odds against one raider in eight."""
    attack = table["attacks"][0]
    who, target = (attack["character"], "attacks") if every else (attack["target"], "armor_class")
    args = {"character": who, "name": "Revised", "effects": [{"target": target, "value": 1}]}
    return {"op": "insert", "before": before, "name": "condition.add", "args": args}


async def _row(redis, server, other, reach, every):
    pids, costs = (server.process.pid, redis.nodes[0].process.pid), []
    for number in range(ROUNDS[reach] + 1):
        (table,) = await seat_tables(redis.url, 1, max(reach, 500) + 37 * number)
        async with AsyncExitStack() as stack:
            seats = [await stack.enter_async_context(Client(server.url, token)) for token in table["tokens"]]
            await summarized(redis, seats[0])
            before = cpu_us(*pids)
            for shot in range(ATTACKS):
                await seats[GUNNER].send("attack", attack_of(table, shot))
            an_attack = (cpu_us(*pids) - before) / ATTACKS
            edit = _edit(table, seats[GUNNER].seq - reach + 1, every=every)
            revising, before, start = (
                seats[0].send("revise", {"edits": [edit]}),
                cpu_us(*pids),
                time.monotonic(),
            )
            if number == ROUNDS[reach]:
                async with neighbour(server.url, other["tokens"][0]) as next_door:
                    wait_ms = max(await next_door.waits_ms(revising, then_s=1))
            else:
                changed = len((await revising).result["changed"])
                costs.append(
                    ((cpu_us(*pids) - before) / an_attack, an_attack, time.monotonic() - start, changed)
                )
    attacks, an_attack, seconds, changed = map(median, zip(*costs, strict=True))
    print(f"| {reach:,} | {changed:,} | {attacks:,.0f} | {an_attack:,.0f} | {seconds:.2f} | {wait_ms:.0f} |")


async def _measure(reaches):
    with (
        durable_redis() as redis,
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--redis", redis.url) as server,
    ):
        (other,) = await seat_tables(redis.url, 1)
        print("| Reach | Changed | CPU, in attacks | An attack, µs | Seconds | Another table waits, ms |")
        print("|--:|--:|--:|--:|--:|--:|")
        for reach in reaches:
            for every in (False, True):
                await _row(redis, server, other, reach, every)


def revisions(reaches=tuple(ROUNDS)):
    asyncio.run(_measure(reaches))
