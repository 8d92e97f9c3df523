"""For each command and query at its worst legal input, the longest wait at another table."""

import asyncio
import io
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from statistics import median

from machine import durable_redis
from neighbour import neighbour
from websockets.asyncio.client import connect as dial
from workload import seat_tables
from worst_inputs import HUGE_ROLL, CrowdedTable

from rollbook_clients.cli.transfers import download, upload
from rollbook_clients.client import Client, Host, Refused
from rollbook_domain.engine.commands import LogQuery
from rollbook_events import wire
from rollbook_events.limits import FRAME_BYTES
from rollbook_server import limits
from rollbook_server.handlers.files import RereadableFile
from rollbook_server.handlers.provisioning import Fixed, StagedTable
from rollbook_server.store import connect
from rollbook_server.tables.tokens import Claim
from support.servers import HOST_KEY, ServerProcess

SYSTEMS = ("fallout", "higher-power")
FLOOD_S = 8
_SHOWN = 12


async def _store(url, table):
    store = await connect(url)
    staged = StagedTable(store, table.system, Fixed(table.system.id[:6], b"secret 0", 0))
    for start in range(0, table.seq, 50):
        await staged.extend(table.commits[start : start + 50])
    await staged.publish(await staged.load())
    await store.close()
    seats = (table.state.table.seats[each.seat] for each in (table.gm, table.player))
    return [Claim(staged.id, seat.id, seat.issued).token(table.keyring) for seat in seats]


def _cases(table):
    """Each is a label, whether it is a command, a name, and arguments."""
    cases, refused = [], []
    for name, cls in (*table.system.commands.items(), *table.system.queries.items()):
        args, accepted = table.worst(cls)
        if "seat" in args:
            args["seat"] = table.spare.seat  # so that no seat in use is revoked
        refused += [] if accepted else [name]
        cases.append((name, cls.NOUN == "command", name, args))
        if cls.NOUN == "command":
            cases.append(
                (f"preview of {name}", False, "preview", {"name": name, "args": args, "anyway": True})
            )
        elif not issubclass(cls, LogQuery) and name != "as_of":
            cases.append(
                (f"{name} in the past", False, "as_of", {"before": table.seq, "name": name, "args": args})
            )
    cases.append(("log, searched", False, "log", {"search": "zeppelin"}))
    return cases, refused


def _in_a_row(table):
    """Commands that are at their worst only after another."""
    everyone = {"characters": table.everyone}
    yield [("encounter.end", {}), ("encounter.start", everyone), ("turn.end", {})]
    if "poison" in table.system.commands:
        yield [("poison", {**everyone, "poison": "Poison D"}), ("clock.advance", {"minutes": 500_000})]


async def _ask(seat, is_command, name, args):
    with suppress(Refused):
        await (seat.send(name, args, anyway=seat.role == "gm") if is_command else seat.query(name, args))


async def _join(url, token):
    async with Client(url, token):
        pass


async def _flood(url, token, *request):
    """On every connection that a seat may have, as fast as its rates allow."""

    async def keep_asking(seat):
        while time.monotonic() < end:
            await _ask(seat, *request)
            await asyncio.sleep(0.02)

    async with AsyncExitStack() as stack:
        tabs = range(limits.CONNECTIONS_PER_SEAT - 1)
        seats = [await stack.enter_async_context(Client(url, token)) for _ in tabs]
        end = time.monotonic() + FLOOD_S
        await asyncio.gather(*map(keep_asking, seats))


async def _largest_frames(url):
    async with dial(url, subprotocols=[wire.MSGPACK], proxy=None) as socket:
        for filling in ([], 0):
            junk = {
                "type": "query",
                "id": "1",
                "name": "view",
                "args": {"at": [filling] * (FRAME_BYTES - 100)},
            }
            await socket.send(wire.pack(junk))
            await socket.recv()


async def _transfers(url, token, measure):
    for kind in ("html", "markdown", "csv", "jsonl"):
        file = io.BytesIO()
        await measure(f"export as {kind}", download(url, token, {"format": kind}, file, lambda _: None))
    await measure("import", upload(url, HOST_KEY, None, RereadableFile(file), lambda _: None))


async def _one_system(redis, system):
    table = CrowdedTable(system)
    (cases, refused), waits = _cases(table), {}
    gm_token, player_token = await _store(redis.url, table)
    (other,) = await seat_tables(redis.url, 1)
    default_rates = {"ROLLBOOK_COMMANDS_PER_SECOND": str(limits.COMMANDS_PER_SECOND)}
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--redis", redis.url, env=default_rates) as server,
    ):
        async with neighbour(server.url, other["tokens"][0]) as next_door, Host(server.url, HOST_KEY) as host:

            async def measure(label, work):
                waits[label] = await next_door.waits_ms(work)

            await measure("nothing", asyncio.sleep(5))
            await measure("a cold join", _join(server.url, gm_token))
            await measure("a warm join", _join(server.url, gm_token))
            await measure("a new demo", host.create("Demo", system, demo=True))
            await measure("the largest frames", _largest_frames(server.url))
            await _transfers(server.url, gm_token, measure)
            preview = {"name": "say", "args": {"text": "Hello"}}
            await measure("a flood of previews", _flood(server.url, player_token, False, "preview", preview))
            async with Client(server.url, gm_token) as gm, Client(server.url, player_token):
                start = gm.seq
                for label, is_command, name, args in cases:
                    head = gm.seq
                    await measure(label, _ask(gm, is_command, name, args))
                    if gm.seq > head:
                        await measure(f"rewinding {label}", _ask(gm, True, "rewind", {"to": start}))
                for steps in _in_a_row(table):
                    for name, args in steps:
                        await measure(f"{name}, among {len(steps)} in a row", _ask(gm, True, name, args))
                    await measure(f"rewinding {len(steps)} in a row", _ask(gm, True, "rewind", {"to": start}))
                await measure(
                    "a flood of huge rolls",
                    _flood(server.url, player_token, True, "roll", {"dice": HUGE_ROLL}),
                )
    return waits, refused


async def _measure(systems):
    for system in systems:
        with durable_redis() as redis:
            waits, refused = await _one_system(redis, system)
        worst = sorted(waits, key=lambda label: -max(waits[label]))
        over = sum(max(each) > 100 for each in waits.values())
        print(f"{system}: {len(waits)} cases, of which {over} pass 100 ms.")
        print(f"No arguments were found that these accept: {', '.join(refused)}.\n")
        print("| Case | Another table's longest wait, ms | Its median |\n|---|--:|--:|")
        for label in dict.fromkeys(
            [*worst[:_SHOWN], *(each for each in waits if "flood" in each), "nothing"]
        ):
            print(f"| {label} | {max(waits[label]):.0f} | {median(waits[label]):.0f} |")
        print()


def bad_neighbours(systems=SYSTEMS):
    asyncio.run(_measure(systems))
