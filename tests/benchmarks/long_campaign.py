"""What a campaign's length costs: the same work at 1,000 commits and at 100,000."""

import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from machine import cpu_us, durable_redis
from workload import GUNNER, attack_of, seat_tables, summarized

from rollbook_clients.client import Client
from rollbook_domain.assemble import SYSTEMS
from rollbook_events.commit import unpack_record
from rollbook_server.store import connect
from rollbook_server.store.keys import keys_of
from rollbook_server.tables.table_log import TableLog
from support.servers import ServerProcess

SHORT = 1_000
BLOCKS, A_BLOCK = 10, 25


async def warm_costs(server, redis, tables):
    """CPU of server and Redis, in blocks that alternate between the tables."""
    pids, costs = (server.process.pid, redis.nodes[0].process.pid), defaultdict(lambda: defaultdict(list))

    async def timed(work, size, name):
        before = cpu_us(*pids)
        await work
        costs[name][size].append(cpu_us(*pids) - before)

    async def join(token):
        async with Client(server.url, token):
            pass

    async with AsyncExitStack() as stack:
        seated = {
            size: [await stack.enter_async_context(Client(server.url, token)) for token in table["tokens"]]
            for size, table in tables.items()
        }
        for _ in range(BLOCKS):
            for size, seats in seated.items():
                for number in range(A_BLOCK):
                    attacker, attack = seats[GUNNER], attack_of(tables[size], number)
                    await timed(attacker.send("attack", attack, seen=seats[0].seq), size, "A command")
                    await timed(seats[0].send("undo", seen=2**40), size, "An undo of the last attack")
                    await timed(join(tables[size]["tokens"][1]), size, "A join")
    return costs


async def cold_openings(url, tables):
    """The time to a welcome, from a server that has already served another table."""
    (other,), waits = await seat_tables(url, 1), defaultdict(list)
    for attempt in range(7):
        with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, "--redis", url) as server:
            async with Client(server.url, other["tokens"][0]):
                for size in sorted(tables, reverse=attempt % 2):
                    start = time.perf_counter()
                    async with Client(server.url, tables[size]["tokens"][0]):
                        waits[size].append((time.perf_counter() - start) * 1e6)
    return waits


async def events_in(url, table):
    store = await connect(url)
    head, _ = await store.probe(table)
    pages = TableLog(store, table, SYSTEMS["fallout"]).stored(0, head.seq)
    events = sum([len(unpack_record(each)["events"]) async for page in pages for each in page])
    await store.close()
    return events


async def replay_seconds(redis, table):
    """The time to a welcome when every snapshot is gone, which includes writing them again."""
    assert redis.nodes[0].client.delete(keys_of(table["table"]).snapshots)
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, "--redis", redis.url) as server:
        start = time.perf_counter()
        async with Client(server.url, table["tokens"][0]):
            return time.perf_counter() - start


async def first_screen_seconds(gm, wanted, **narrowing):
    """As the page asks: backwards from the head, until it has enough or the log ends."""
    start, found, page = time.perf_counter(), 0, {"next": gm.seq + 1}
    while "next" in page and found < wanted:
        page = await gm.query("log", {**narrowing, "before": page["next"], "limit": wanted})
        found += len(page["commits"])
    assert found
    return time.perf_counter() - start


async def reading_back(server, redis, table):
    """The marks and the word are at the very start of the log, so all of it has to be looked through."""
    store, summaries = redis.nodes[0].client, keys_of(table["table"]).summaries
    asked = {
        "The timeline's marks": (500, {"kinds": ["SessionStarted", "EncounterStarted", "RoundStarted"]}),
        "A search": (25, {"search": "steady"}),
    }
    start, cpu = time.perf_counter(), cpu_us(server.process.pid)
    async with Client(server.url, table["tokens"][0]) as gm:
        await summarized(redis, gm)
        took, cpu = time.perf_counter() - start, (cpu_us(server.process.pid) - cpu) / gm.seq
        size = store.memory_usage(summaries, samples=0) / gm.seq
        print(f"Summarizing the log: {took:.0f} s, {cpu:.0f} µs and {size:.0f} bytes a commit.")
        kept = store.dump(summaries)
        for name, (wanted, narrowing) in asked.items():
            quick = median([await first_screen_seconds(gm, wanted, **narrowing) for _ in range(3)])
            store.delete(summaries)
            slow = await first_screen_seconds(gm, wanted, **narrowing)
            store.restore(summaries, 0, kept)
            print(f"{name}: {quick:.2f} s, or {slow:.1f} s until the summaries are made.")


class Party(Aggregate):
    def __init__(self):
        self.health = [1_000_000] * 12

    @event("HitPointsLost")
    def lose(self, target, amount):
        self.health[target] -= amount


def eventsourcing_rate(count=100_000):
    with tempfile.TemporaryDirectory() as folder:
        app = Application(
            env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/events.db"}
        )
        party = Party()
        for number in range(count):
            party.lose(number % 12, 1 + number % 8)
        app.save(party)
        start = time.perf_counter()
        replayed = app.repository.get(party.id)
        rate = count / (time.perf_counter() - start)
    assert replayed.health == party.health
    return rate


async def measure(long):
    with durable_redis() as redis, tempfile.TemporaryDirectory() as folder:
        tables, memory = {}, {}
        for size in (SHORT, long):
            (tables[size],) = await seat_tables(redis.url, 1, size)
            memory[size] = redis.nodes[0].client.info("memory")["used_memory"]
        with ServerProcess(folder, "--redis", redis.url) as server:
            await reading_back(server, redis, tables[long])
            costs = await warm_costs(server, redis, tables)
            server.kill()
        costs["Opening the table cold (elapsed)"] = await cold_openings(redis.url, tables)
        print(f"| µs, median | At {SHORT:,} commits | At {long:,} | Ratio |\n|---|--:|--:|--:|")
        for name, by_size in costs.items():
            short_us, long_us = median(by_size[SHORT]), median(by_size[long])
            print(f"| {name} | {short_us:,.0f} | {long_us:,.0f} | {long_us / short_us:.2f} |")
        an_attack = (memory[long] - memory[SHORT]) / long
        print(f"\nRedis memory an attack, snapshots included: {an_attack:,.0f} bytes.")
        events = await events_in(redis.url, tables[long]["table"])
        rates = [(events / await replay_seconds(redis, tables[long]), eventsourcing_rate()) for _ in range(3)]
        ours, theirs = map(median, zip(*rates, strict=True))
        print(f"Events replayed a second: {ours:,.0f}; by eventsourcing on SQLite, {theirs:,.0f}.")
        print(f"That is {ours / theirs:.1f} times as many.")


def long_campaign(commits):
    asyncio.run(measure(commits))
