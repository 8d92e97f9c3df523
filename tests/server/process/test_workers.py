"""`--workers`: several processes on one port and one embedded store."""

import asyncio
import os
import re
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import pytest

from rollbook_clients.client import Client
from support.servers import ServerProcess, in_step, rollbook, scrape, until
from support.stores import free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads the list of processes from /proc.")


def workers_of(server):
    return [int(pid) for pid in re.findall(r"Process (\d+) is serving", server.output)]


def descendants(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for file in files for child in file.read_text().split()]
    return children + [each for child in children for each in descendants(child)]


def running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


async def test_workers_share_a_table_and_a_dead_one_is_replaced(tmp_path):
    port = free_port()
    with ServerProcess(tmp_path, "--workers", "2", "--metrics-port", str(port)) as server:
        await until(lambda: "is ready" in server.output, 120)
        token = await server.create()
        async with AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(Client(server.url, token)) for _ in range(24)]
            await asyncio.gather(*(each.command("roll", {"dice": "1d6"}) for each in clients))
            metrics = scrape(port)
            assert len(metrics["rollbook_connections"]) == 2 and all(metrics["rollbook_connections"])
            assert sum(metrics["rollbook_command_seconds_count"]) == 24

            os.kill(workers_of(server)[0], signal.SIGKILL)
            await asyncio.gather(*(each.command("roll", {"dice": "1d6"}) for each in clients))
            await in_step(*clients)
            assert {each.seq for each in clients} == {49}
            await until(lambda: len(workers_of(server)) == 3, 120)
            assert scrape(port)["rollbook_workers"] == [2]
            assert "A worker ended by signal 9" in server.output

        intruder = rollbook("serve", "--workers", 2, "--port", server.port, "--data", tmp_path / "other")
        assert "already in use" in intruder.stderr


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_nothing_outlives_the_parent_and_the_game_is_kept(tmp_path, how):
    with ServerProcess(tmp_path, "--workers", "2") as server:
        await until(lambda: "is ready" in server.output, 120)
        async with Client(server.url, await server.create()) as gm:
            await gm.command("say", {"text": "Before"})
            family = descendants(server.process.pid)
            assert len(family) > 2 and set(workers_of(server)) < set(family)
            server.process.send_signal(how)
            await until(lambda: not any(map(running, family)), 60)
            assert server.process.wait() == (0 if how == signal.SIGTERM else -how)
            await asyncio.to_thread(server.start)
            assert (await gm.send("say", {"text": "After"})).seq == 3
        assert "Traceback" not in server.output and "ERROR" not in server.output
