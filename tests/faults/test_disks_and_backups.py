"""The recoveries of docs/operations.md, on a real server. The commands are read from that page."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rollbook_clients.client import Client
from support.servers import HOST_KEY, ServerProcess, until
from support.stores import single_redis

MANUAL = Path(__file__).parents[2] / "docs" / "operations.md"


def follow(heading, folder, **variables):
    """Run the first block of commands under a heading, and return what it printed."""
    section = MANUAL.read_text().partition(f"### {heading}\n")[2]
    steps = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path} | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        ["sh", "-ec", steps], cwd=folder, env=env, check=True, stdout=subprocess.PIPE
    ).stdout


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=512k", "tmpfs", disk], capture_output=True
    ).returncode:
        pytest.skip("Mounting a small disk needs root on Linux.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


async def test_on_a_full_disk_nothing_is_acknowledged_and_play_goes_on_once_there_is_room(small_disk):
    ballast, said = small_disk / "holiday.mp4", []
    with ServerProcess(small_disk / "games") as server:
        async with Client(server.url, await server.create()) as gm:
            ballast.write_bytes(bytes(shutil.disk_usage(small_disk).free - 24 * 1024))

            async def talk():
                for number in range(30):
                    said.append(await gm.send("say", {"text": f"{number} {os.urandom(1900).hex()}"}))

            talking = asyncio.create_task(talk())
            await until(lambda: "is full, so the store has stopped" in server.output, 60)
            await asyncio.sleep(0.5)
            assert 0 < len(said) < 30
            ballast.unlink()
            await asyncio.wait_for(talking, 120)
            server.kill()
            await asyncio.to_thread(server.start)
            log = (await gm.query("log", {"after": 1}))["commits"]
    assert [each.seq for each in said] == [each["seq"] for each in log] == list(range(2, 32))
    assert [int(each["events"][0]["words"].split()[0]) for each in log] == list(range(30))


async def test_a_cut_short_file_is_named_and_a_backup_brings_back_what_it_lost(tmp_path):
    data = tmp_path / "games"
    with ServerProcess(data) as server:
        async with Client(server.url, await server.create(demo=True)) as gm:
            await gm.command("npc.add", {"name": "The last one", "health": 3})
            head, view = gm.seq, gm.view
            server.stop()
            follow("Back up everything", tmp_path, DATA=data)

            (file,) = data.rglob("*.incr.aof")
            os.truncate(file, file.read_bytes().rindex(b"The last one"))
            await asyncio.to_thread(server.start)
            assert "was cut short" in server.output
            await until(lambda: gm.resets == 1, 60)
            assert gm.seq == head - 1

            server.stop()
            follow("Restore everything", tmp_path, DATA=data)
            await asyncio.to_thread(server.start)
            assert await gm.query("view") == view
            assert (await gm.send("undo")).seq == head + 1


async def test_the_same_steps_back_up_and_restore_an_external_redis(tmp_path):
    with single_redis() as redis, ServerProcess(tmp_path / "games", "--redis", redis.url) as server:
        node = redis.nodes[0]
        async with Client(server.url, await server.create(demo=True)) as gm:
            view = gm.view
            node.kill()
            follow("Back up everything", tmp_path, DATA=node.folder)
            node.start()
            node.client.flushall()
            node.kill()
            follow("Restore everything", tmp_path, DATA=node.folder)
            node.start()
            assert await gm.query("view") == view


async def test_the_backup_of_a_game_session_restores_the_table_with_its_ties_in_order(tmp_path):
    with ServerProcess(tmp_path / "games") as server:
        async with Client(server.url, await server.create()) as gm:
            await gm.command("session.start", {"title": "One"})
            tied = (await gm.command("npc.add", {"opponent": "Thug", "count": 6}))["characters"]
            await gm.command("encounter.start", {"characters": tied})
            backup = server.data / (await gm.command("session.end"))["backup"]
            server.kill()
            await asyncio.to_thread(server.start)
            assert await gm.query("view") == gm.view

        variables = {"FILE": backup, "ROLLBOOK_URL": server.url, "ROLLBOOK_HOST_KEY": HOST_KEY}
        token = json.loads(follow("Restore one table", tmp_path, **variables))["token"]
        async with Client(server.url, token) as restored:
            assert restored.table != gm.table
            for panel in ("characters", "encounter", "seats"):
                assert restored.view[panel] == gm.view[panel]
