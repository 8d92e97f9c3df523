"""The wait for the end of a game session, and the disk that backups take, at two lengths of log.

PYTHONPATH=tests .venv/bin/python tests/benchmarks/backups.py [COMMITS...]
"""

import asyncio
import statistics
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import orjson

from rollbook_domain.assemble import REGISTRY, SYSTEMS
from rollbook_events.commit import read_commit
from rollbook_events.table import TableCopied
from rollbook_server.handlers.provisioning import StagedTable
from support.long_exports import write_long_export
from support.servers import running_server

SESSIONS, SESSION_COMMITS = 5, 300


async def long_table(server, file, commits):
    """Like an import, without the verifying."""
    with write_long_export(file, commits).open("rb") as lines:
        table = StagedTable(server.services.store, SYSTEMS[orjson.loads(next(lines))["system"]])
        records = map(orjson.loads, islice(lines, commits))
        while page := [read_commit(each, REGISTRY.events) for each in islice(records, 250)]:
            await table.extend(page)
    return await server.join(await table.finish(await table.load(), TableCopied("Long", "import"), None))


async def ending(gm):
    """Seconds by the clock, and of this process's CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    assert "backup" in await gm.command("session.end")
    return time.perf_counter() - clock, time.process_time() - cpu


async def measure(commits, folder):
    async with running_server(data=folder) as server:
        gm = await long_table(server, folder / "in.jsonl", commits)
        first, later = await ending(gm), []
        for _ in range(SESSIONS):
            await gm.command("session.start", {"title": "Tonight"})
            for _ in range(SESSION_COMMITS):
                await gm.command("roll", {"dice": "4d6kh3"})
            later.append(await ending(gm))
    times = [first, map(statistics.median, zip(*later, strict=True))]
    size = sum(each.stat().st_size for each in (folder / "backups").iterdir())
    return [*("{:.2f} s ({:.2f} s of CPU)".format(*each) for each in times), f"{size / 2**20:.0f} MiB"]


if __name__ == "__main__":
    print("| Commits | The first backup | A later one | The folder |\n|--:|--:|--:|--:|")
    for commits in map(int, sys.argv[1:] or (10_000, 100_000)):
        with tempfile.TemporaryDirectory() as folder:
            print(f"| {commits:,} | {' | '.join(asyncio.run(measure(commits, Path(folder))))} |", flush=True)
