"""What a campaign's past costs: the same play after 30 game sessions, and after 300."""

import asyncio
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

from machine import cpu_us, durable_redis
from workload import GUNNER, attack_of, seat_table, set_up, summarized

from rollbook_clients.client import Client
from rollbook_domain.engine.demo_script import Step
from rollbook_server.store import connect
from rollbook_server.store.keys import keys_of
from support.servers import ServerProcess

SESSIONS = (30, 300)
COMMITS_A_SESSION, NPCS_A_SESSION, HOMEBREW_IN_30 = 333, 10, 200
BLOCKS, A_BLOCK = 12, 20


def _campaign(sessions, plan):
    """Each game session brings homebrew and a fight, whose NPCs are then retired."""
    yield from set_up(plan)
    yield Step("encounter.end", {})
    gunner = plan.attacks[0]["character"]
    for number in range(sessions):
        yield Step("session.start", {"title": f"Night {number + 1}"})
        first, last = (each * HOMEBREW_IN_30 // 30 for each in (number, number + 1))
        items = [
            {"name": f"Relic {n}", "text": "Found in the wastes."} for n in range(first, min(last, 1999))
        ]
        yield Step("pack.load", {"pack": {"items": items}})
        yield Step("item.correct", plan.reload)
        foes = (yield Step("npc.add", {"opponent": "Raider", "count": NPCS_A_SESSION, "health": 10**6}))[
            "characters"
        ]
        yield Step("encounter.start", {"characters": [gunner, *foes], "first": gunner})
        for line in range(COMMITS_A_SESSION - NPCS_A_SESSION - 7):
            if line % 3:
                attack = {"character": gunner, "target": foes[line % len(foes)], "distance": 12}
                yield Step("attack", attack, plan.seats[0])
            else:
                yield Step("say", {"text": "Keep your heads down."}, plan.seats[1])
        yield Step("encounter.end", {})
        for foe in foes:
            yield Step("character.retire", {"character": foe})
        yield Step("session.end", {})
    yield Step("item.correct", plan.reload)
    yield Step(
        "encounter.start",
        {"characters": [gunner, *(each["target"] for each in plan.attacks)], "first": gunner},
    )


async def _join(url, token):
    async with Client(url, token):
        pass


async def _costs(server, pids, tables, seated):
    """CPU of server and Redis, in blocks that alternate between the tables."""
    costs = defaultdict(lambda: defaultdict(list))
    for _ in range(BLOCKS):
        for size, table in tables.items():
            gm, gunner = seated[size][0], seated[size][GUNNER]
            for number in range(A_BLOCK):
                attack = attack_of(table, number)
                damage = {"name": "damage", "args": {"character": attack["target"], "amount": 1}}
                for name, work in (
                    ("An attack", partial(gunner.send, "attack", attack)),
                    ("A preview", partial(gm.query, "preview", damage)),
                    ("A warm join", partial(_join, server.url, table["tokens"][GUNNER])),
                ):
                    before = cpu_us(*pids)
                    await work()
                    costs[name][size].append(cpu_us(*pids) - before)
    return costs


def _print(costs, npcs):
    for name, by_size in costs.items():
        usual, large = map(median, by_size.values())
        print(f"| {name}, old NPCs {npcs} | {usual:,.0f} | {large:,.0f} | {large / usual:.2f} |")


async def _measure(sizes):
    with durable_redis() as redis, tempfile.TemporaryDirectory() as folder:
        store = await connect(redis.url)
        tables = {size: await seat_table(store, partial(_campaign, size)) for size in sizes}
        await store.close()
        with ServerProcess(folder, "--redis", redis.url) as server:
            pids = server.process.pid, redis.nodes[0].process.pid
            async with AsyncExitStack() as stack:
                seated = {
                    size: [
                        await stack.enter_async_context(Client(server.url, each)) for each in table["tokens"]
                    ]
                    for size, table in tables.items()
                }
                for gm, *_ in seated.values():
                    await summarized(redis, gm)
                print(f"| CPU µs, median | After {sizes[0]} sessions | After {sizes[1]} | Ratio |")
                print("|---|--:|--:|--:|")
                _print(await _costs(server, pids, tables, seated), "retired")
                for gm, *_ in seated.values():
                    retired = [key for key, each in gm.view["characters"].items() if each["retired"]]
                    await gm.send("character.archive", {"characters": retired})
                _print(await _costs(server, pids, tables, seated), "archived")
        used = partial(redis.nodes[0].client.memory_usage, samples=0)
        for size, table in tables.items():
            keys = keys_of(table["table"])
            share = used(keys.snapshots) / used(keys.log)
            print(f"\nAfter {size} sessions, snapshots take {share:.0%} of what the log does.")


def realistic_campaign(sizes=SESSIONS):
    asyncio.run(_measure(sizes))
